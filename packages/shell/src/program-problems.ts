// Checks rows that come from a project's config or a plugin.
import { lists } from './program.ts';
import { findProgram } from './programs/index.ts';

const ROLES = 'text show edit append create delete generate mode folder shell sql code script'.split(' ');
const READERS =
  'awk copy dd env eval find inline link move parallel patch remove rsync sed shell tar windows xargs'.split(' ');

/** As templates, so that a caller can translate them. `at` is the place in the row. */
export const PROGRAM_FAULTS = {
  row: 'a program must be an object',
  object: '{at} must be an object',
  choice: '{at} must be one of {choices}',
  count: '{at} must be a whole number, 0 or more',
  builtIn: '{at} must be a built-in program',
  string: '{at} must be a string',
  boolean: '{at} must be true or false',
  field: '{at} is not a field of a program; remove it',
  pattern: '{at}: the key must be a regular expression',
  flags: '{at}: the key must be flags, split by single spaces',
  deep: '{at} is nested more than 8 deep',
} as const;

export interface ProgramFault {
  kind: keyof typeof PROGRAM_FAULTS;
  at: string;
  choices: string;
}

const fault = (kind: ProgramFault['kind'], at: string, choices = ''): ProgramFault[] => [{ kind, at, choices }];

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function isPattern(source: string): boolean {
  try {
    return new RegExp(source) instanceof RegExp;
  } catch {
    return false;
  }
}

function fieldProblems(field: string, value: unknown, at: string, depth: number): ProgramFault[] {
  const must = (holds: boolean, kind: ProgramFault['kind']) => (holds ? [] : fault(kind, at));
  const oneOf = (choices: string[]) =>
    choices.includes(value as string) ? [] : fault('choice', at, choices.join(', '));
  if (field === 'effect') return oneOf(['read', 'write', 'unknown']);
  if (field === 'reader') return oneOf(READERS);
  if (field === 'wraps') return must(Number.isInteger(value) && (value as number) >= 0, 'count');
  if (field === 'like') return must(typeof value === 'string' && findProgram(value) !== undefined, 'builtIn');
  if (field === 'bare') return rowProblems(value, at, depth + 1);
  if (lists('first last each input', field)) return oneOf(ROLES);
  if (lists('loses makes valued', field)) return must(typeof value === 'string', 'string');
  if (lists('unlisted syncs opaque longFlags ordered helps joins remote', field)) {
    return must(typeof value === 'boolean', 'boolean');
  }
  if (!lists('options commands matching when', field)) return fault('field', at);
  if (!isTable(value)) return must(false, 'object');
  return Object.entries(value).flatMap(([key, entry]) => {
    const inner = `${at}["${key}"]`;
    if (field === 'matching' && !isPattern(key)) return fault('pattern', inner);
    if (lists('options when', field) && key.split(' ').some((flag) => flag[0] !== '-')) {
      return fault('flags', inner);
    }
    return field === 'options' ? fieldProblems('each', entry, inner, depth) : rowProblems(entry, inner, depth + 1);
  });
}

function rowProblems(row: unknown, at: string, depth: number): ProgramFault[] {
  if (!isTable(row)) return fault(at ? 'object' : 'row', at);
  if (depth > 8) return fault('deep', at);
  return Object.entries(row).flatMap(([field, value]) =>
    value === undefined ? [] : fieldProblems(field, value, at ? `${at}.${field}` : field, depth),
  );
}

/** What is wrong with a row that came from outside; empty when it is a valid `Program`. */
export const programFaults = (row: unknown): ProgramFault[] => rowProblems(row, '', 0);

/** The same, in English. */
export const programProblems = (row: unknown): string[] =>
  programFaults(row).map(({ kind, at, choices }) =>
    PROGRAM_FAULTS[kind].replace('{choices}', choices).replace('{at}', () => at),
  );
