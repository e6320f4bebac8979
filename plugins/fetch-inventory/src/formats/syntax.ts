// Parsers quote the text that they refuse, and it may hold a secret. So only the line number is passed on.
import { KeelsonError } from '@keelson/plugin-kit';
import { parseJsonc } from '@keelson/workspace';
import { messages } from '../messages.ts';

export type Table = Record<string, unknown>;

const isTable = (value: unknown): value is Table => typeof value === 'object' && !!value && !Array.isArray(value);

/** The object at a path of keys, or an empty one. */
export function tableAt(value: unknown, ...keys: string[]): Table {
  const found = keys.reduce((inner, key) => (isTable(inner) ? inner[key] : undefined), value);
  return isTable(found) ? found : {};
}

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function topLevel(value: unknown, file: string): Table {
  if (value === undefined || isTable(value)) return value ?? {};
  throw new KeelsonError(messages.notObject({ file }));
}

export function json(text: string, file: string): Table {
  let value: unknown;
  try {
    // Many times faster, and `~/.claude.json` grows to megabytes.
    value = JSON.parse(text);
  } catch {
    value = parseJsonc(text, file);
  }
  return topLevel(value, file);
}

export async function json5(text: string, file: string): Promise<Table> {
  const { parseJson5 } = await import('@keelson/workspace/json5');
  let value: unknown;
  try {
    value = parseJson5(text, file);
  } catch (error) {
    const { text: said } = error as KeelsonError;
    const line = Number(typeof said === 'object' && said.values?.line) || 1;
    throw new KeelsonError(messages.badSyntax({ file, line, format: 'JSON5' }));
  }
  return topLevel(value, file);
}

export async function toml(text: string, file: string): Promise<Table> {
  const { parse } = await import('smol-toml');
  try {
    return parse(text);
  } catch (error) {
    throw new KeelsonError(messages.badSyntax({ file, line: (error as { line?: number }).line ?? 1, format: 'TOML' }));
  }
}
