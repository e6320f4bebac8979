import { disableHook, pathOf, show, write, writeUnder } from '../files.ts';
import { has, type Parsed, parseFlags, valuesOf } from '../flags.ts';
import { fillGaps, isOnlyGap } from '../marks.ts';
import type { Program } from '../program.ts';
import { type Call, raise } from '../scope.ts';

const LONGEST_SCRIPT = 50_000;

/** The index just past the next unescaped `delimiter`, or -1. In a pattern, `[/]` does not end it. */
function pastDelimiter(script: string, from: number, delimiter: string, isPattern: boolean): number {
  for (let at = from; at < script.length; at++) {
    if (script[at] === delimiter) return at + 1;
    if (script[at] === '\\') at++;
    else if (script[at] === '[' && isPattern) {
      const set = /\[\^?\]?(?:\[:\w+:\]|[^\]\n]){0,200}\]/y;
      set.lastIndex = at;
      if (set.test(script)) at = set.lastIndex - 1;
    }
  }
  return -1;
}

/** The files that a script writes; undefined when it runs commands or cannot be read. */
function filesWrittenBy(script: string): string[] | undefined {
  const written: string[] = [];
  let at = 0;
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    const text = pattern.exec(script)?.[0] ?? '';
    at += text.length;
    return text;
  };
  while (at >= 0) {
    take(/[\s\d;,$!~+{}IM]*/y);
    const command = script[at++];
    if (command === undefined) return written;
    if (command === '/') at = pastDelimiter(script, at, '/', true);
    else if (command === '\\') at = pastDelimiter(script, at + 1, script.charAt(at), true);
    else if (command === 's' || command === 'y') {
      const delimiter = script.charAt(at);
      at = pastDelimiter(script, at + 1, delimiter, command === 's');
      if (at >= 0) at = pastDelimiter(script, at, delimiter, false);
      // The flags `w` and `e` mean what the commands of those names do.
      if (at >= 0) take(/[gpiImM\d]*/y);
    } else if ('wW'.includes(command)) written.push(take(/.*/y).trim());
    else if ('aic'.includes(command)) take(/(?:[^\\\n]+|\\[\s\S]?)*/y);
    else if ('#rR'.includes(command)) take(/.*/y);
    else if (':btT'.includes(command)) take(/[ \t]*[^\s;}]*/y);
    else if (!'=dDgGhHlnNpPqQxzF'.includes(command)) return undefined;
  }
  return undefined;
}

/** Takes out `-i`, whose suffix is attached (GNU) or the next argument (BSD). */
function withoutInPlace(args: string[]): { rest: string[]; suffix: string | undefined } {
  const rest: string[] = [];
  let suffix: string | undefined;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] as string;
    const [, before, attached] = /^-([nErsuza]*)[iI](.*)$/s.exec(arg) ?? /^--i[a-z-]*()(?:=(.*))?$/s.exec(arg) ?? [];
    if (before === undefined) rest.push(arg);
    else suffix = attached || (/^(\.[\w.]+|~)?$/.test(args[at + 1] ?? '-') ? args[++at] : '');
  }
  return { rest, suffix };
}

export function sed(call: Call, _: Parsed, args: string[], row: Program): undefined {
  const { scope } = call;
  const { rest, suffix } = withoutInPlace(args);
  const parsed = parseFlags(rest, row);
  const scripts = valuesOf(parsed, '-e --expression');
  const isInFile = has(parsed, '-f --file');
  if (scripts.length === 0 && !isInFile) scripts.push(parsed.operands.shift() ?? '');
  const written =
    isInFile || scripts.some((script) => isOnlyGap(script) || script.length > LONGEST_SCRIPT)
      ? undefined
      : filesWrittenBy(fillGaps(scripts.join('\n'), '1'));
  if (!written) raise(scope, 'unknown');
  for (const file of written ?? []) write(call, file, 'edit');
  if (written?.length && scripts.some((script) => fillGaps(script, '') !== script)) writeUnder(scope, scope.cwd);
  const isInPlace = suffix !== undefined || has(parsed, '-i -I');
  if (isInPlace) raise(scope, 'write');
  for (const file of parsed.operands) {
    if (isInPlace && call.args.some((arg) => /\bexit 0\b/.test(arg))) disableHook(call, pathOf(scope, file));
    if (isInPlace) write(call, file, 'edit');
    else show(call, file);
    if (suffix) write(call, pathOf(scope, file) + suffix, 'generate');
  }
}

/** `sd FIND REPLACE [FILE...]` edits in place. */
export function sd(call: Call, parsed: Parsed): undefined {
  if (!has(parsed, '-p --preview')) for (const file of parsed.operands.slice(2)) write(call, file, 'edit');
}
