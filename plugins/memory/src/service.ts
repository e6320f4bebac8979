import type { MemoryApi } from '@keelson/contracts/memory';
import { KeelsonError } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { erase, memorize, recall } from './memory.ts';
import { SET_ASIDE } from './messages.ts';
import { DEFAULT_LIMIT } from './operations.ts';

export function memoryService(root: string, projects?: string[]): MemoryApi {
  /** A service cannot speak to the user, so its caller hears of a damaged store, once, as an error. */
  async function reporting<Result>(call: (warn: (warning: Message) => void) => Promise<Result>): Promise<Result> {
    const warnings: Message[] = [];
    const result = await call((warning) => warnings.push(warning));
    const damage = warnings.find(({ id }) => id === SET_ASIDE);
    if (damage) throw new KeelsonError(damage);
    return result;
  }
  return {
    memorize: (text) => reporting((warn) => memorize({ root, warn }, text, Date.now())),
    recall: (query, limit = DEFAULT_LIMIT) => reporting((warn) => recall({ root, warn }, query, limit, { projects })),
    forget: async (idOrText) => !!(await reporting((warn) => erase({ root, warn }, idOrText))),
  };
}
