// Reads a makefile's variables and rules, without running make: even a dry run executes `$(shell …)`.
import { join } from 'node:path';
import type { Variables } from './spelling.ts';
import type { Delegation, Script } from './steps.ts';

/** The text of a small file. Undefined when there is none. */
export type ReadFile = (path: string) => string | undefined;

interface Rule {
  needs: string[];
  lines: string[];
}

export interface Makefile {
  rules: Map<string, Rule>;
  variables: Map<string, string>;
  exported: Set<string>;
}

const ASSIGNMENT = /^(export +|override +)?([\w.-]+) *(:{0,3}|[?+!])= *(.*)$/;
const MAX_EXPANDED = 20_000;

const makefileName = (read: ReadFile, folder: string): string | undefined =>
  ['GNUmakefile', 'Makefile', 'makefile'].find((name) => read(join(folder, name)));

/** `given` are the variables of the environment. */
export function readMakefile(
  read: ReadFile,
  folder: string,
  given: Variables = {},
  name = makefileName(read, folder),
): Makefile {
  const makefile: Makefile = { rules: new Map(), variables: new Map(Object.entries(given)), exported: new Set() };
  makefile.variables.set('MAKE', 'make').set('CURDIR', '.').set('RM', 'rm -f').delete('@');
  if (name) readInto(read, makefile, folder, name, new Set());
  return makefile;
}

function readInto(read: ReadFile, makefile: Makefile, folder: string, name: string, seen: Set<string>): void {
  if (seen.has(name)) return;
  seen.add(name);
  const { rules, variables, exported } = makefile;
  const text = (read(join(folder, name)) ?? '')
    .replace(/\\\r?\n\s*/g, ' ')
    .replace(/^define +([\w.-]+).*\r?\n([\s\S]*?)\r?\nendef/gm, (_, macro, body: string) => {
      variables.set(macro, body.replace(/^[\s@]+/gm, ''));
      return '';
    });
  let current: Rule[] = [];
  let conditions = 0;
  for (const raw of text.split(/\r?\n/)) {
    if (raw.startsWith('\t') && current.length > 0) {
      for (const rule of current) rule.lines.push(raw.trim());
      continue;
    }
    const line = raw.replace(/(?<!\\)#.*/, '').trim();
    conditions += /^ifn?(?:eq|def)\b/.test(line) ? 1 : line === 'endif' ? -1 : 0;
    if (/^(?:$|ifn?(?:eq|def)\b|else\b|endif$)/.test(line)) continue;
    current = [];
    const [, mark, variable, operator, value = ''] = ASSIGNMENT.exec(line) ?? [];
    if (variable) {
      if (mark?.startsWith('export')) exported.add(variable);
      // A condition cannot be decided here, so it only supplies a value where there is none.
      if ((operator === '?' || conditions > 0) && variables.has(variable)) continue;
      if (operator === '+' && conditions > 0) continue;
      const now = operator?.startsWith(':') ? expand(value, variables).replaceAll('$', '$$$$') : value;
      const before = operator === '+' ? `${variables.get(variable) ?? ''} ` : '';
      variables.set(variable, operator === '!' ? `$(shell ${value})` : before + now);
    } else if (/^-?include /.test(line)) {
      for (const file of wordsIn(expand(line, variables)).slice(1)) readInto(read, makefile, folder, file, seen);
    } else {
      const [, targets = '', needs = '', inline] = /^([^:]+)::?([^;=]*)(?:;(.*))?$/.exec(expand(line, variables)) ?? [];
      current = wordsIn(targets).map((target) => {
        const rule = rules.get(target) ?? { needs: [], lines: [] };
        rule.needs.push(...wordsIn(needs.replace('|', ' ')));
        if (inline) rule.lines.push(inline.trim().replaceAll('$', '$$$$'));
        rules.set(target, rule);
        return rule;
      });
    }
  }
}

const wordsIn = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/** As shell text. A function that only make can work out becomes a variable that nothing sets. */
function expand(text: string, variables: Map<string, string>, open: string[] = []): string {
  let result = '';
  for (let at = 0; at < text.length && result.length < MAX_EXPANDED; at++) {
    if (text[at] !== '$') {
      result += text[at];
      continue;
    }
    const first = text[++at] ?? '';
    let inner = first;
    if (first === '(' || first === '{') {
      const [start, close] = [at + 1, first === '(' ? ')' : '}'];
      for (let depth = 1; depth > 0 && ++at < text.length; )
        depth += text[at] === first ? 1 : text[at] === close ? -1 : 0;
      inner = text.slice(start, at);
    }
    if (first === '$') result += '$';
    else if (inner.startsWith('shell ')) result += `$(${expand(inner.slice(6), variables, open)})`;
    else if (/^(?:info|warning) /.test(inner) || open.includes(inner) || open.length > 12) continue;
    else if (/^[\w.@-]+$/.test(inner)) result += expand(variables.get(inner) ?? '', variables, [...open, inner]);
    else result += '$MAKE_FUNCTION';
  }
  return result;
}

export function makeRecipe(read: ReadFile, args: string[], caller: string, given: Variables): Delegation | undefined {
  const option = (...names: string[]) => args.find((_, at) => names.includes(args[at - 1] ?? ''));
  const [into, file] = [option('-C', '--directory'), option('-f', '--file')];
  const folder = join(caller, into ?? '.');
  const { rules, variables, exported } = readMakefile(read, folder, given, file);
  const settings = args.flatMap((arg) => /^(\w+)=(.*)$/s.exec(arg)?.slice(1, 3).join('\0') ?? []);
  for (const [name = '', value = ''] of settings.map((pair) => pair.split('\0'))) variables.set(name, value);
  const named = args.filter((arg) => !/^-|=|^\d+$|^\$/.test(arg) && arg !== into && arg !== file);
  const again = (target: string): Script => ({
    text: [
      'make',
      ...args.filter((arg) => /^-i$|^\w+=[\w./,-]*$/.test(arg)),
      ...(file ? ['-f', file] : []),
      target,
    ].join(' '),
    folder,
  });
  if (named.length > 1) return { scripts: named.map(again) };
  const name = named[0] ?? variables.get('.DEFAULT_GOAL') ?? [...rules.keys()].find((target) => !/^\.|%/.test(target));
  const rule = rules.get(name ?? '');
  if (!name || !rule) return undefined;

  variables.set('@', name);
  const flags = `${variables.get('SHELL') ?? ''} ${variables.get('.SHELLFLAGS') ?? ''}`;
  const env = Object.fromEntries([...exported].map((each) => [each, `"${expand(`$(${each})`, variables)}"`]));
  const lines = rule.lines.map((line) => expand(line, variables)).filter((line) => /^[\s@+-]*[^\s@+#-]/.test(line));
  const bare = (line: string): string => line.replace(/^[\s@+-]+/, '');
  const own = (rules.has('.ONESHELL') && lines.length > 0 ? [lines.map(bare).join('\n')] : lines).map((line) => ({
    ...{ text: bare(line), flags, folder, env },
    ignoredBy: args.includes('-i') ? 'make -i' : /^[\s@+]*-/.test(line) ? '-' : undefined,
  }));
  const needs = rule.needs.filter((need) => rules.has(need) && /^[\w./:@+-]+$/.test(need));
  const scripts = [...needs.map(again), ...own];
  return { name, scripts, partly: scripts.length === 0 || needs.length < rule.needs.length };
}
