import { statSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, describeProblems, KeelsonError, MODES, type Mode, textOf, validate } from '@keelson/protocol';
import { lineOfPath, parseJsonc, readText } from '@keelson/workspace';
import * as z from 'zod/mini';
import { messages } from './messages.ts';

export const CONFIG_FILE = '.keelson/config.jsonc';
export const CONFIG_VERSION = 1;
const MAX_BYTES = 1024 * 1024;

export interface Config {
  mode?: Mode;
  language?: string;
  checks?: string[];
  /** By name or path: on, off, or on with these options. */
  plugins?: Record<string, boolean | Record<string, unknown>>;
}

const shape = () => ({
  $schema: z.optional(z.string()),
  version: z.optional(z.literal(CONFIG_VERSION, 'this Keelson reads version 1, so update Keelson')),
  mode: z.optional(z.pipe(z.string().check(z.trim(), z.toLowerCase()), z.enum(MODES))),
  language: z.optional(z.string()),
  checks: z.optional(z.array(z.string().check(z.trim(), z.minLength(1)))),
  plugins: z.optional(
    z.record(
      z.string(),
      z.union([z.boolean(), z.record(z.string(), z.unknown())], 'expected true, false or an object of options'),
    ),
  ),
});

/** Empty when there is no config. */
export function readConfigText(root: string): string {
  const path = join(root, CONFIG_FILE);
  try {
    const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
    if (size <= MAX_BYTES) return size === 0 ? '' : (readText(path) ?? '');
  } catch (error) {
    throw new KeelsonError(messages.unreadable({ file: CONFIG_FILE, cause: causeOf(error) }));
  }
  throw new KeelsonError(messages.tooLarge({ file: CONFIG_FILE, limit: '1 MB' }));
}

export async function parseConfig(text: string): Promise<Config> {
  const value = text === '' ? undefined : parseJsonc(text, CONFIG_FILE);
  if (value === undefined) return {};
  const refuse = (path: (string | number)[], problem: string): never => {
    throw new KeelsonError(messages.badConfig({ file: CONFIG_FILE, line: lineOfPath(text, path), problem }));
  };
  const settings = shape();
  const result = await validate(z.object(settings), value);
  if (!result.ok) return refuse(result.problems[0]?.path ?? [], describeProblems(result.problems.slice(0, 1)));
  const key = Object.keys(value as object).find((name) => !Object.hasOwn(settings, name));
  if (key === undefined) return result.value;
  return refuse([key], textOf(messages.unknownKey({ key, known: 'mode, language, checks and plugins' })));
}
