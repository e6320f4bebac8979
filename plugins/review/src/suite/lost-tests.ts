import { groupBy } from '@keelson/plugin-kit';
import type { Diff } from '../diff/diff.ts';
import { folderOf } from '../diff/roles.ts';
import { mayHoldTests, type Source } from '../diff/source.ts';
import { languageOf } from '../languages/index.ts';
import { once } from '../once.ts';
import { field, lineOf, NAMED_FUNCTIONS } from '../syntax/nodes.ts';
import { isName, keyOf, likeness, termOf, wordsIn } from '../syntax/terms.ts';
import { suiteOf } from './pairing.ts';
import { marksInside } from './reachability.ts';
import { echoesRemovedCode, testsRemovedFeature, wordsOfFile } from './removed-features.ts';
import { commentedWords, isAbsorbed, isReplaced } from './successors.ts';
import {
  bodyKey,
  bodyPairs,
  bodyTerm,
  isEmpty,
  isSkipped,
  lineOfTest,
  type TestCase,
  untouchedTests,
} from './test-case.ts';

export interface Loss {
  test: TestCase;
  /** `replaced` and `with_code` are losses that the change may well explain. */
  fate: 'commented' | 'undiscovered' | 'deleted' | 'replaced' | 'with_code';
  line: number;
}

/** Each lost test costs a search of the project. */
const MAX_SEARCHED = 30;
const SOURCE_FILES = ['[jt]s', '[jt]sx', '[cm][jt]s', 'py', 'go', 'rs', 'java'].map((ending) => `*.${ending}`);

/** Leaves out tests that never ran, that live on in another form, or whose feature is gone. */
export const lossesOf = once((diff: Diff): Loss[] => [
  ...suiteOf(diff).lost.flatMap((test) => lossOf(diff, test)),
  ...outOfPattern(diff),
]);

function lossOf(diff: Diff, test: TestCase): Loss | [] {
  const neverRan = isSkipped(test) || isEmpty(test) || marksInside(test).some(({ kind }) => kind === 'skip');
  if (neverRan || hasTwin(diff, test) || testsRemovedFeature(diff, test)) return [];
  const { before, after, status } = test.file;
  if (status === 'renamed' && !(mayHoldTests(after) && languageOf(after.path)?.discovery(after.path)))
    return { test, fate: 'undiscovered', line: 1 };
  const commented = commentHolding(test, after);
  if (commented) return { test, fate: 'commented', line: commented };
  const remnant = functionWithBody(test, after);
  if (remnant) return remnant.isUsed ? [] : { test, fate: 'undiscovered', line: remnant.line };
  if (wasMerged(diff, test) || isAbsorbed(diff, test)) return [];
  if (hasCopyElsewhere(diff, test)) return [];
  const described = [test.name, before.role === 'test' && status === 'deleted' ? test.suites.join(' ') : ''].join(' ');
  const fate =
    isReplaced(diff, test) || hasLookalike(diff, test) || isStillWritten(test)
      ? 'replaced'
      : echoesRemovedCode(diff, before.path, described, `${test.suites} ${test.node.text}`)
        ? 'with_code'
        : 'deleted';
  return { test, fate, line: lineOfTest(test) };
}

const letters = (text: string): string => text.replace(/[^\p{L}\p{N}=<>!+*-]/gu, '');
const survivors = once((diff: Diff) => groupBy(suiteOf(diff).pairs, ({ after }) => letters(after.text)));

const namesakes = once((diff: Diff) => groupBy(suiteOf(diff).pairs, ({ after }) => after.name));

/** Past this many lost tests, all untouched tests are parsed once, and not a few for each. */
const MAX_LOOKED_UP = 30;
const ANYTHING = /(?:)/;
const allUntouched = once(({ files }: Diff) => files.flatMap((file) => untouchedTests(file, ANYTHING)));
const untouchedByLetters = once((diff: Diff) => groupBy(allUntouched(diff), ({ text }) => letters(text)));
const untouchedByName = once((diff: Diff) => groupBy(allUntouched(diff), ({ name }) => name));

function untouchedHolding(diff: Diff, parts: string[]): TestCase[] | undefined {
  if (suiteOf(diff).lost.length > MAX_LOOKED_UP) return undefined;
  const clue = { test: (text: string) => parts.every((part) => text.includes(part)) };
  return diff.files.flatMap((file) => untouchedTests(file, clue));
}

function copiesOf(diff: Diff, test: TestCase): TestCase[] {
  const key = letters(test.text);
  const words = [...new Set(wordsIn(test.text))].sort((a, b) => b.length - a.length);
  const untouched = untouchedHolding(diff, words) ?? untouchedByLetters(diff).get(key) ?? [];
  return [...untouched, ...(survivors(diff).get(key) ?? []).map(({ after }) => after)].filter(
    (other) => letters(other.text) === key && bodyKey(other) === bodyKey(test),
  );
}

/** The same body in another suite may run after another set-up, so only these are sure to be copies. */
const hasTwin = (diff: Diff, test: TestCase): boolean =>
  copiesOf(diff, test).some(({ name, suites }) => name === test.name || suites.join() === test.suites.join());

/** A file that the change leaves alone has the same test, of the same imports. */
function hasCopyElsewhere(diff: Diff, test: TestCase): boolean {
  const { base, files } = diff;
  const { source } = test;
  const [longest = ''] = test.text
    .split('\n')
    .map((line) => line.trim())
    .sort((a, b) => b.length - a.length);
  if (longest.length < 10 || suiteOf(diff).lost.length > MAX_SEARCHED) return false;
  const used = new Set(bodyTerm(test));
  const modules = source.lines
    .filter((line) => /^(import|from)\b|require\(/.test(line) && wordsIn(line).some((word) => used.has(word)))
    .flatMap((line) => /([\w-]+)(?:\.[cm]?[jt]sx?)?(?:["']\)?;?$| import )/.exec(line)?.[1] ?? []);
  const isCandidate = (path: string): boolean =>
    languageOf(path)?.discovery(path) === 'name' &&
    !files.some((file) => file.before.path === path) &&
    (source.grammar !== 'go' || folderOf(path) === folderOf(source.path));
  return base
    .holding(longest, SOURCE_FILES)
    .filter(isCandidate)
    .slice(0, 5)
    .some((path) => {
      const text = base.read(path) ?? '';
      const [head, ...after] = letters(text).split(letters(test.text));
      const isOff = /skip|xfail|todo/i.test(head?.slice(-120) ?? '');
      return after.length > 0 && !isOff && modules.every((name) => text.includes(name));
    });
}

function hasLookalike(diff: Diff, test: TestCase): boolean {
  if (copiesOf(diff, test).length > 0) return true;
  const untouched = untouchedHolding(diff, [test.name]) ?? untouchedByName(diff).get(test.name) ?? [];
  return [...untouched, ...(namesakes(diff).get(test.name) ?? []).map(({ after }) => after)]
    .filter(({ name }) => name === test.name)
    .slice(0, 20)
    .some((other) => likeness(bodyPairs(other), bodyPairs(test)) >= 0.9);
}

const codeOf = once((source: Source) => ` ${keyOf(termOf(source.wholeRoot))} `);

const statementsKey = (test: TestCase): string => ` ${bodyKey(test).replace(/^\{ | }$/g, '')} `;

/** Another test has gained its statements, word for word. */
const wasMerged = (diff: Diff, test: TestCase): boolean =>
  suiteOf(diff)
    .edited.slice(0, 200)
    .some(
      ({ before, after }) =>
        bodyKey(after).concat(' ').includes(statementsKey(test)) &&
        !bodyKey(before).concat(' ').includes(statementsKey(test)),
    );

/** The code is there yet, perhaps declared in a way that Review does not know. */
function isStillWritten(test: TestCase): boolean {
  const { after } = test.file;
  return hasNamesOf(test, after) && bodyTerm(test).length > 8 && codeOf(after).includes(statementsKey(test));
}

/** A file that lacks one of the test's names is spared a parse. */
const hasNamesOf = (test: TestCase, source: Source): boolean =>
  bodyTerm(test)
    .filter(isName)
    .every((name) => wordsOfFile(source).has(name));

function commentHolding(test: TestCase, source: Source): number | undefined {
  const heading = wordsIn(test.source.line(lineOfTest(test))).join(' ');
  return commentedWords(source).find(({ words }) => words === heading)?.line;
}

/** The same code, under a name or without the annotation that makes it a test. */
function functionWithBody(test: TestCase, source: Source): { line: number; isUsed: boolean } | undefined {
  const length = test.body?.text.length ?? 0;
  if (!hasNamesOf(test, source)) return undefined;
  const twin = functionsOf(source).find(
    ({ body }) => Math.abs((body?.text.length ?? 0) - length) <= length / 2 && keyOf(termOf(body)) === bodyKey(test),
  );
  if (!twin?.name) return undefined;
  const name = twin.name.text;
  const uses =
    source.wholeRoot?.descendantsOfType(['identifier', 'field_identifier']).filter(({ text }) => text === name) ?? [];
  return { line: lineOf(twin.name), isUsed: uses.length > 1 && name !== test.name };
}

const functionsOf = once((source: Source) =>
  (source.wholeRoot?.descendantsOfType(NAMED_FUNCTIONS) ?? []).map((node) => ({
    name: field(node, 'name'),
    body: field(node, 'body'),
  })),
);

/** Tests whose file lost the name that runners look for, in a folder where only files with that name are tests. */
function outOfPattern(diff: Diff): Loss[] {
  const discovery = (path: string) => languageOf(path)?.discovery(path);
  const suspects = diff.files.filter(
    ({ before, after }) => discovery(before.path) === 'name' && discovery(after.path) === 'folder',
  );
  return suspects.flatMap((file) => {
    const renamed = new Set(diff.files.filter(({ status }) => status === 'renamed').map(({ before }) => before.path));
    const beside = diff.base.paths().filter((path) => folderOf(path) === folderOf(file.path) && !renamed.has(path));
    const isMarked = /skip|disabled|ignore|bak|old|off|broken/i.test(file.path.slice(folderOf(file.path).length));
    if (!isMarked && !beside.some((path) => discovery(path) === 'name')) return [];
    const pairs = suiteOf(diff).pairs.filter(({ before, after }) => before.file === file && after.file === file);
    return pairs.map(({ before }): Loss => ({ test: before, fate: 'undiscovered', line: 1 }));
  });
}
