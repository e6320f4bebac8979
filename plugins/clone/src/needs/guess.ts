// What a change may newly need, from its text alone. It errs towards too much, and a parse settles what matters.
import { type Grammar, grammarOf } from '@keelson/syntax';
import type { Edit } from '../view.ts';
import { type Need, pythonNames } from './read.ts';

type Sign = [kind: Need['kind'], pattern: RegExp, namesIn?: (match: RegExpMatchArray) => string[]];

const TEXT: Sign = ['text', /["'`]([\w@./ -]+\.\w{1,8})(?=["'`])/g];
const JS: Sign[] = [['js', /\b(?:from|import|require)\s*(?:\(\s*(?:\/\*.*?\*\/\s*)?)?["'`]([^"'`\n]+)/g], TEXT];

const listed = (names = ''): string[] => names.replace(/#.*|\bas\s+\w+/g, '').match(/[^\s,()\\]+/g) ?? [];

const SIGNS: Record<Grammar, Sign[]> = {
  javascript: JS,
  typescript: JS,
  tsx: JS,
  python: [
    [
      'python',
      /\bimport\b(?<=(?:^|[;:])[ \t]*(?:from[ \t]*([^\s;]+)[ \t]*)?import)[ \t]*(\((?:#.*$|[^)#])*|(?:\\\r?\n|[^;\n])*)/gm,
      ([, from, names]) => (from ? pythonNames(from, listed(names)) : listed(names)),
    ],
    TEXT,
  ],
  go: [['file', /\/\/go:embed (.*)/g, ([, names = '']) => names.trim().split(/ +/)], TEXT],
  rust: [['rust', /\bmod\s+([\w#]+)\s*;/g], ['file', /\binclude(?:_str|_bytes)?!\s*\(\s*"([^"]+)"/g], TEXT],
  java: [TEXT],
};

const LINE_COMMENT = /^[ \t]*(?:\/\/(?!go:embed)|# ).*/gm;

function namesIn(text: string, [, pattern, read]: Sign): string[] {
  return [...text.matchAll(pattern)].flatMap((match) => read?.(match) ?? match[1] ?? []);
}

/** No sign reaches into the next declaration, so those that both sides share are left out. */
function differingParts(before: string, after: string): string[] {
  const [old = [], now = []] = [before, after].map((text) =>
    text.split(/\n(?=(?:def|class|func|fn|describe|export|test)\b)/),
  );
  const [inOld, inNow] = [new Set(old), new Set(now)];
  return [old.filter((part) => !inNow.has(part)), now.filter((part) => !inOld.has(part))].map((parts) =>
    parts.join('\n'),
  );
}

/** The names that are written more often than they were. Their lines are not known. */
export function guessedNeeds({ path, before = '', after }: Edit): Need[] {
  const grammar = grammarOf(path);
  if (!grammar) return [];
  const [old = '', now = ''] = differingParts(before, after).map((text) => text.replace(LINE_COMMENT, ''));
  return SIGNS[grammar].flatMap((sign) => {
    const gains = new Map<string, number>();
    for (const name of namesIn(now, sign)) gains.set(name, (gains.get(name) ?? 0) + 1);
    for (const name of namesIn(old, sign)) gains.set(name, (gains.get(name) ?? 0) - 1);
    return [...gains].flatMap(([name, gain]) => (gain > 0 ? { kind: sign[0], name, line: 1 } : []));
  });
}
