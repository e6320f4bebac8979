import { parseJsonc } from '@keelson/workspace';

export type Table = Record<string, unknown>;

/** Empty wherever the way there leads to no table. */
export function tableOf(value: unknown, ...keys: string[]): Table {
  const found = keys.reduce((outer, key) => tableOf(outer)[key], value);
  return typeof found === 'object' && found !== null && !Array.isArray(found) ? (found as Table) : {};
}

/** Node's own reader is many times quicker, which a lockfile needs, but takes no comment. */
function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseJsonc(text, file);
  }
}

/** A text that does not parse has its own finding. */
export function parsed(text: string | undefined, parse: (text: string, file: string) => unknown = parseJson): Table {
  try {
    return tableOf(parse(text ?? '', ''));
  } catch {
    return {};
  }
}

export const tableAt = (json: string | undefined, ...keys: string[]): Table => tableOf(parsed(json), ...keys);

/** The tables of these names as one. */
export const merged = (value: unknown, keys: string[]): Table =>
  Object.assign({}, ...keys.map((key) => tableOf(value, key)));

export const LOCKED_FIELDS = ['dependencies', 'devDependencies', 'optionalDependencies'];
