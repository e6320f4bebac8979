// What the project's tests say about a function, read as text: most of those files are not part of the change.
import { stemOf } from '@keelson/workspace';
import type { Diff } from '../diff/diff.ts';
import { roleOf } from '../diff/roles.ts';
import { once } from '../once.ts';

export interface TestText {
  path: string;
  before: string;
  after: string;
}

const MAX_FILES = 20;

/** Rust keeps tests beside the code. */
const mayTest = (path: string): boolean => roleOf(path, '') === 'test' || path.endsWith('.rs');
/** Every path that `mayTest` accepts has one of these. */
const MAY_TEST = ['*test*', '*spec*', '*e2e/*', '*__mocks__/*', '*.cy.*', '*IT.*', '*.rs'].map(
  (glob) => `:(icase)${glob}`,
);
const testsIn = (path: string, text: string): string =>
  roleOf(path, '') === 'test' ? text : text.slice(text.search(/#\[(cfg\()?test|$/));

const searched = once((_: Diff) => new Map<string, TestText[]>());

/** The test files that hold `name`, and those that are named after the source file `beside`. */
export function testsAbout(diff: Diff, name: string, beside?: string): TestText[] {
  const known = searched(diff).get(`${name} ${beside}`);
  if (known) return known;
  const isNamesake = (path: string): boolean => beside !== undefined && stemOf(path) === stemOf(beside);
  const changed = new Map(diff.files.map((file) => [file.path, file]));
  const paths = [
    ...changed.keys(),
    ...(beside ? diff.base.paths().filter(isNamesake) : []),
    ...diff.base.holding(name, MAY_TEST),
  ];
  const found = [...new Set(paths.filter(mayTest))]
    .filter((path) => changed.get(path)?.after.text.includes(name) !== false || isNamesake(path))
    .slice(0, MAX_FILES)
    .map((path): TestText => {
      const file = changed.get(path);
      const before = file?.before.text ?? diff.base.read(path) ?? '';
      return { path, before: testsIn(path, before), after: testsIn(path, file?.after.text ?? before) };
    });
  searched(diff).set(`${name} ${beside}`, found);
  return found;
}

export const hasTests = ({ base, files }: Diff): boolean =>
  [...files.map(({ path }) => path), ...base.paths()].some((path) => roleOf(path, '') === 'test');

/** `literal` is a token: a string has only its opening quote. */
export function holds(text: string, literal: string): boolean {
  const [word = ''] = /^"/.test(literal) ? (/\w+/.exec(literal) ?? []) : (/^\d+/.exec(literal) ?? []);
  if (!text.includes(word)) return false;
  if (!literal.startsWith('"')) {
    const even = (word: string): string => word.toLowerCase().replace(/\.0+$/, '');
    return text.split(/[^\w.]+/).some((word) => even(word) === even(literal));
  }
  const plain = text.replace(/\\(["'`])/g, '$1').replace(/\s+/g, ' ');
  return ['"', "'", '`'].some((quote) => plain.includes(`${quote}${literal.slice(1)}${quote}`));
}

/** Each stretch of lines around one that `isAnchor` accepts. */
export function stretchesOf(text: string, isAnchor: (line: string) => boolean, after: number): string[] {
  const lines = text.split('\n');
  return lines.flatMap((line, at) => (isAnchor(line) ? lines.slice(Math.max(at - 2, 0), at + after).join('\n') : []));
}
