// Which lines a search prints, and which a substitution changes.
import { has, parseFlags, valuesOf } from './flags.ts';
import { lists } from './program.ts';
import { findProgram } from './programs/index.ts';
import type { Invocation } from './types.ts';

export interface Search {
  lines: RegExp;
  /** Files, folders or globs, as they were given. */
  paths: string[];
}

/** In a basic expression, `(`, `|` and `+` are plain unless they are escaped. Undefined when JavaScript cannot read it. */
function regExpOf(pattern: string, syntax: 'basic' | 'extended' | 'fixed', flags = ''): RegExp | undefined {
  const escaped = (sign: string): string => `\\${sign}`;
  const bounded = pattern.replace(/\\[<>]|\[\[:[<>]:\]\]/g, '\\b');
  const source = {
    fixed: pattern.replace(/[^\w\s]/g, escaped),
    extended: bounded,
    basic: bounded.replace(/\\.|[(){}|+?]/g, (sign) => (sign[1] ? sign.replace(/\\([(){}|+?])/, '$1') : escaped(sign))),
  }[syntax];
  try {
    return pattern.length > 0 && pattern.length < 500 ? new RegExp(source, flags) : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined unless it prints the matching lines themselves. */
export function searchOf({ program, args }: Invocation): Search | undefined {
  const isGit = program === 'git' && args[0] === 'grep';
  if (!isGit && !lists('grep egrep fgrep ggrep rg ag ack', program)) return undefined;
  const parsed = parseFlags(args.slice(Number(isGit)), findProgram(isGit ? 'grep' : program) ?? {});
  const isGrep = isGit || program.endsWith('grep');
  if (has(parsed, '-l -L -c -q -v -o -f --files-with-matches --name-only --count --quiet --invert-match'))
    return undefined;
  const given = valuesOf(parsed, '-e --regexp');
  const [pattern = '', ...paths] = given.length > 0 ? [...given.slice(0, 1), ...parsed.operands] : parsed.operands;
  if (paths.length === 0 && !isGit && isGrep && !has(parsed, '-r -R --recursive')) return undefined;
  const isFixed = program === 'fgrep' || has(parsed, '-F --fixed-strings');
  const syntax = isFixed ? 'fixed' : !isGrep || program === 'egrep' || has(parsed, '-E -P') ? 'extended' : 'basic';
  const sources = [pattern, ...given.slice(1)].map((each) => regExpOf(each, syntax)?.source);
  if (sources.includes(undefined)) return undefined;
  const source = has(parsed, '-w --word-regexp') ? `\\b(?:${sources.join('|')})\\b` : sources.join('|');
  return {
    lines: new RegExp(source, has(parsed, '-i --ignore-case') ? 'i' : ''),
    paths: paths.length > 0 ? paths : ['.'],
  };
}

/** The patterns that it replaces. Undefined when it may change a line that none of them matches. */
export function substitutionsOf({ program, args }: Invocation): RegExp[] | undefined {
  const operands = args.filter((arg) => !/^(-|\.\w+$|$)/.test(arg));
  const given = args.filter((_, at) => /^(-\w*e|--expression)$/.test(args[at - 1] ?? ''));
  const script = given.length > 0 ? given.join(';') : (operands[0] ?? '');
  const isBasic = program.endsWith('sed') && !args.some((arg) => /^-[a-z]*[Er]/.test(arg));
  if (!lists('sed gsed perl sd', program) || args.some((arg) => /^-[a-z]*[nz0]/.test(arg))) return undefined;
  const substitution = /\s*s([^\w\s\\])((?:\\.|(?!\1)[^\\])+)\1(?:\\.|(?!\1)[^\\])*\1([gIi\d]*)\s*(?:;|$)/gy;
  const steps = [...script.matchAll(substitution)];
  const patterns =
    program === 'sd'
      ? [regExpOf(script, 'extended')]
      : steps.map(([, , pattern = '', flags = '']) =>
          regExpOf(pattern, isBasic ? 'basic' : 'extended', /i/i.test(flags) ? 'i' : ''),
        );
  const isWhole = program === 'sd' || (steps.length > 0 && steps.map(([text]) => text).join('') === script);
  return isWhole && patterns.every((pattern) => pattern !== undefined) ? patterns : undefined;
}
