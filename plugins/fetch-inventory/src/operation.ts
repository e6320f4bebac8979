import { CAPABILITY_KINDS, capabilitySchema, defineOperation, type Infer, searchLogSchema } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { withoutNeeds } from './entry.ts';
import { messages } from './messages.ts';
import type { Options } from './scan.ts';

const outputSchema = () =>
  z.object({
    capabilities: z.array(capabilitySchema()),
    searchLog: searchLogSchema(),
    warnings: z.array(z.string()),
    globalScan: z.enum(['cached', 'scanned', 'expired']),
  });
type Output = Infer<typeof outputSchema>;

const NAMES_SHOWN = 8;

function present({ capabilities, searchLog, warnings }: Output): string {
  const kinds = CAPABILITY_KINDS.flatMap((wanted) => {
    const names = capabilities.filter(({ kind }) => kind === wanted).map(({ name }) => name);
    const shown = [...names.slice(0, NAMES_SHOWN), ...(names.length > NAMES_SHOWN ? ['…'] : [])];
    return names.length > 0 ? `${wanted.padEnd(10)} ${String(names.length).padStart(4)}  ${shown.join(', ')}` : [];
  });
  const found = searchLog.filter(({ status }) => status === 'found').length;
  const total = messages.total({ count: capabilities.length, found, sources: searchLog.length });
  return [...kinds, ...warnings.map((why) => messages.warning({ why }).text), total.text].join('\n');
}

export const inventory = defineOperation<{ refresh?: boolean }, Output, Options>({
  name: 'inventory',
  summary: 'List the agents, skills, commands, hooks, MCP servers and scripts in the project and your home folder',
  input: () =>
    z.object({ refresh: z.optional(z.boolean()).check(z.describe('Read the home folder again, ignoring the cache')) }),
  output: outputSchema,
  async run({ refresh }, context) {
    const { scan } = await import('./scan.ts');
    const { capabilities, searchLog, warnings, globalScan } = await scan(context, refresh);
    return { capabilities: capabilities.map(withoutNeeds), searchLog, warnings, globalScan };
  },
  present,
});
