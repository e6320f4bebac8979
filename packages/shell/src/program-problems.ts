// Checks rows that come from a project's config or a plugin.
import { lists } from './program.ts';
import { findProgram } from './programs/index.ts';

const ROLES = 'text show edit append create delete generate mode folder shell sql code script'.split(' ');
const READERS =
  'awk copy dd env eval find inline link move parallel patch remove rsync sed shell tar windows xargs'.split(' ');

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function isPattern(source: string): boolean {
  try {
    return new RegExp(source) instanceof RegExp;
  } catch {
    return false;
  }
}

function fieldProblems(field: string, value: unknown, at: string, depth: number): string[] {
  const must = (holds: boolean, what: string) => (holds ? [] : [`${at} must be ${what}`]);
  const oneOf = (choices: string[]) => must(choices.includes(value as string), `one of ${choices.join(', ')}`);
  if (field === 'effect') return oneOf(['read', 'write', 'unknown']);
  if (field === 'reader') return oneOf(READERS);
  if (field === 'wraps') return must(Number.isInteger(value) && (value as number) >= 0, 'a whole number, 0 or more');
  if (field === 'like')
    return must(typeof value === 'string' && findProgram(value) !== undefined, 'a built-in program');
  if (field === 'bare') return rowProblems(value, at, depth + 1);
  if (lists('first last each input', field)) return oneOf(ROLES);
  if (lists('loses makes valued', field)) return must(typeof value === 'string', 'a string');
  if (lists('unlisted syncs opaque longFlags ordered helps joins remote', field)) {
    return must(typeof value === 'boolean', 'true or false');
  }
  if (!lists('options commands matching when', field)) return [`${at} is not a field of a program; remove it`];
  if (!isTable(value)) return must(false, 'an object');
  return Object.entries(value).flatMap(([key, entry]) => {
    const inner = `${at}["${key}"]`;
    if (field === 'matching' && !isPattern(key)) return [`${inner}: the key must be a regular expression`];
    if (lists('options when', field) && key.split(' ').some((flag) => flag[0] !== '-')) {
      return [`${inner}: the key must be flags, split by single spaces`];
    }
    return field === 'options' ? fieldProblems('each', entry, inner, depth) : rowProblems(entry, inner, depth + 1);
  });
}

function rowProblems(row: unknown, at: string, depth: number): string[] {
  if (!isTable(row)) return [`${at || 'a program'} must be an object`];
  if (depth > 8) return [`${at} is nested more than 8 deep`];
  return Object.entries(row).flatMap(([field, value]) =>
    value === undefined ? [] : fieldProblems(field, value, at ? `${at}.${field}` : field, depth),
  );
}

/** What is wrong with a row that came from outside; empty when it is a valid `Program`. */
export const programProblems = (row: unknown): string[] => rowProblems(row, '', 0);
