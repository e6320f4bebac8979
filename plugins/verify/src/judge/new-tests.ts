// Finds the tests that a change adds, and makes the tree that holds them beside the old code.
import type { Change, Workspace } from '@keelson/plugin-kit';
import { editedTree } from '../trees.ts';
import { isProgramText, isTest } from './file-roles.ts';

export interface NewTest {
  path: string;
  line: number;
  /** It is a whole test, rather than more assertions in an old one. */
  whole: boolean;
  /** The lines that the file gained. */
  added: string;
}

const DECLARATION =
  /\b(?:test|it)(?:\.(?:each|concurrent|for)\b|\s*\(\s*['"`])|^\s*(?:async +)?def test|^func (?:Test|Example)|#\[(?:\w+::)?test\b|@(?:Parameterized)?Test\b/;
const ASSERTION = /\b(?:assert|expect)|\bt\.(?:Error|Fatal)/i;
/** Rust keeps unit tests in a module at the end of the file that they test. */
const INLINE_TESTS = /^#\[cfg\(test\)\]\s*mod \w+ \{/m;
const MAX_FILES = 200;

/** Layout and quoting do not make a line new. */
const essence = (line: string): string => line.replace(/[\s'"`;,]/g, '');

function split(path: string, text: string): { code: string; tests: string } {
  const at = isTest(path) ? 0 : text.search(INLINE_TESTS);
  return at < 0 ? { code: text, tests: '' } : { code: text.slice(0, at), tests: text.slice(at) };
}

const mayHoldTests = ({ path }: Change): boolean => (isTest(path) && isProgramText(path)) || path.endsWith('.rs');
const textOf = (workspace: Workspace, blob?: string): string => (blob && workspace.text(blob)) ?? '';

export function newTestsIn(changes: Change[], workspace: Workspace): NewTest[] {
  const files = changes.filter(mayHoldTests).slice(0, MAX_FILES);
  // Counted over the whole change, so that a test that only moved is not new.
  const old = new Map<string, number>();
  for (const { before } of files) {
    for (const line of textOf(workspace, before).split('\n').map(essence)) old.set(line, (old.get(line) ?? 0) + 1);
  }
  const isNew = (line: string): boolean => {
    const left = old.get(essence(line)) ?? 0;
    old.set(essence(line), left - 1);
    return left <= 0;
  };
  return files.flatMap(({ path, after, status }) => {
    const { code, tests } = split(path, textOf(workspace, after));
    const first = code.split('\n').length;
    const added = tests.split('\n').flatMap((text, at) => (isNew(text) ? { text, line: first + at } : []));
    const declared = added.find(({ text }) => DECLARATION.test(text));
    const found = declared ?? added.find(({ text }) => ASSERTION.test(text));
    const whole = declared !== undefined || status === 'added';
    return found ? { path, line: found.line, whole, added: added.map(({ text }) => text).join('\n') } : [];
  });
}

/** The base, with the tests and their fixtures as they are in `tree`. */
export function oldCodeWithNewTests(changes: Change[], workspace: Workspace, base: string, tree: string): string {
  const tests = new Set(changes.flatMap(({ path, from }) => (from ? [path, from] : path)).filter(isTest));
  const kept = workspace
    .git(['ls-tree', '-r', '-z', tree])
    .toString()
    .split('\0')
    .filter((entry) => tests.has(entry.slice(entry.indexOf('\t') + 1)));
  const spliced = changes
    .filter(({ path, status }) => path.endsWith('.rs') && !isTest(path) && status === 'modified')
    .map(({ path, before, after }) => {
      const input = split(path, textOf(workspace, before)).code + split(path, textOf(workspace, after)).tests;
      return `100644 ${workspace.git(['hash-object', '-w', '--stdin'], { input }).toString().trim()}\t${path}`;
    });
  return editedTree(workspace, base, { remove: [...tests], add: [...kept, ...spliced] });
}

/** Whether anything but the tests differs in a file. */
export const codeChanged = ({ path, before, after }: Change, workspace: Workspace): boolean =>
  !path.endsWith('.rs') ||
  split(path, textOf(workspace, before)).code.trim() !== split(path, textOf(workspace, after)).code.trim();
