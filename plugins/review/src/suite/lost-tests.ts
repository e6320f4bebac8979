// What became of a test that no longer exists as one.
import type { Assertion } from '../claims/assertions.ts';
import { type Diff, once } from '../diff/diff.ts';
import { folderOf } from '../diff/roles.ts';
import type { Source } from '../diff/source.ts';
import { languageOf } from '../languages/index.ts';
import { field, lineOf, NAMED_FUNCTIONS } from '../syntax/nodes.ts';
import { COMMENTS, isLiteral, isName, keyOf, likeness, partsOf, termOf, wordsIn } from '../syntax/terms.ts';
import { suiteOf } from './pairing.ts';
import { marksInside } from './reachability.ts';
import { echoesRemovedCode, testsRemovedFeature, wordsOfFile } from './removed-features.ts';
import {
  assertionsOf,
  bodyKey,
  bodyPairs,
  bodyTerm,
  fullName,
  isEmpty,
  isSkipped,
  lineOfTest,
  mayHoldTests,
  type TestCase,
} from './test-case.ts';

export interface Loss {
  test: TestCase;
  /** `replaced` and `with_code` are losses that the change may well explain. */
  fate: 'commented' | 'undiscovered' | 'deleted' | 'replaced' | 'with_code';
  line: number;
}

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
  if (isAbsorbed(diff, test)) return [];
  const described = [test.name, before.role === 'test' && status === 'deleted' ? test.suites.join(' ') : ''].join(' ');
  const fate = isReplaced(diff, test)
    ? 'replaced'
    : echoesRemovedCode(diff, before.path, described, `${test.suites} ${test.node.text}`)
      ? 'with_code'
      : 'deleted';
  return { test, fate, line: lineOfTest(test) };
}

const hasTwin = (diff: Diff, test: TestCase): boolean =>
  suiteOf(diff).pairs.some(
    ({ before, after }) =>
      (after.name === test.name || after.suites.join() === test.suites.join()) &&
      Math.abs(before.text.length / test.text.length - 1) < 0.3 &&
      bodyKey(after) === bodyKey(test),
  );

/** Python has no block comment, and a string serves as one. */
const commentedWords = once((source: Source) =>
  source
    .changedNodes(source.grammar === 'python' ? [...COMMENTS, 'string'] : COMMENTS)
    .flatMap((node) =>
      node.text.split('\n').map((text, offset) => ({ line: lineOf(node) + offset, words: wordsIn(text).join(' ') })),
    ),
);

function commentHolding(test: TestCase, source: Source): number | undefined {
  const heading = wordsIn(test.source.line(lineOfTest(test))).join(' ');
  return commentedWords(source).find(({ words }) => words === heading)?.line;
}

/** The same code, under a name or without the annotation that makes it a test. */
function functionWithBody(test: TestCase, source: Source): { line: number; isUsed: boolean } | undefined {
  const length = test.body?.text.length ?? 0;
  // A file that lacks one of the test's names is spared a parse.
  const words = wordsOfFile(source);
  if (
    !bodyTerm(test)
      .filter(isName)
      .every((name) => words.has(name))
  )
    return undefined;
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

/** The lines of live code and data that the change adds to tests, each as its words and numbers. */
const arrivingLines = once((diff: Diff): string[][] => {
  const { pairs, edited } = suiteOf(diff);
  const changed = new Set(edited);
  const bodiesKept = pairs
    .filter((pair) => !changed.has(pair))
    .map(({ after }) => after)
    .filter((test) => !test.isFolded);
  return diff.files.flatMap(({ after }) => {
    if (!mayHoldTests(after) && after.role !== 'test' && after.role !== 'fixture') return [];
    const moved = bodiesKept.flatMap(({ source, body }) =>
      source === after && body && source.touches(body) ? [[lineOf(body), body.endPosition.row + 1] as const] : [],
    );
    const comments = new Set(commentedWords(after).map(({ words }) => words));
    const isLive = (text: string): boolean =>
      after.grammar === 'python'
        ? !/^\s*#/.test(text)
        : !comments.has(wordsIn(text).join(' ')) || !/^\s*\/[/*]|\p{L}/u.test(text);
    const lines = after.changed.filter((line) => !moved.some(([first, last]) => first <= line && line <= last));
    return lines
      .map((line) => after.line(line))
      .filter(isLive)
      .map(atomsIn);
  });
});

export const arrivingInTests = once((diff: Diff): Set<string> => new Set(arrivingLines(diff).flat()));

export const atomsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

const share = (atoms: Set<string>, among: Set<string>): number =>
  [...atoms].filter((atom) => among.has(atom)).length / atoms.size;

/** Merged into another test, split up, or turned into rows of a table: its values are all still there. */
function isAbsorbed(diff: Diff, test: TestCase): boolean {
  const arriving = arrivingInTests(diff);
  const values = new Set(bodyTerm(test).filter(isLiteral).flatMap(atomsIn));
  const names = new Set(bodyTerm(test).filter(isName));
  if (values.size === 0) return share(names, arriving) >= 0.9;
  if (share(values, arriving) < 0.9 || share(names, arriving) < (values.size > 2 ? 0.3 : 0.7)) return false;
  // A few small numbers turn up in any new test, so those of one assertion have to stay together.
  const staysTogether = ({ operands }: Assertion): boolean => {
    const atoms = operands.flat().filter(isLiteral).flatMap(atomsIn);
    return arrivingLines(diff).some((line) => atoms.every((atom) => line.includes(atom)));
  };
  return values.size > 4 || assertionsOf(test).every(staysTogether);
}

/** A new or extended test of the same thing, which may or may not check as much. */
function isReplaced(diff: Diff, test: TestCase): boolean {
  const { added, edited, lost } = suiteOf(diff);
  const title = new Set(partsOf(test.name).filter((part) => !/^(test|should|it)$/.test(part)));
  const successors = added.filter(
    (other) =>
      !isSkipped(other) &&
      !isEmpty(other) &&
      !(assertionsOf(other).length > 0 && assertionsOf(other).every(({ constant }) => constant)),
  );
  const grown = edited
    .filter(({ before, after }) => after.node.text.length > before.node.text.length)
    .map(({ after }) => after);
  const atoms = new Set(
    bodyTerm(test)
      .filter((token) => isName(token) || isLiteral(token))
      .flatMap(atomsIn),
  );
  const isRelated = (other: TestCase): boolean =>
    likeness(bodyPairs(test), bodyPairs(other)) >= 0.35 || share(title, new Set(partsOf(fullName(other)))) >= 0.5;
  const inFile = (other: TestCase): boolean => other.file === test.file;
  const isOverhauled = successors.filter(inFile).length > 2 * lost.filter(inFile).length;
  return (
    isOverhauled ||
    successors.some(isRelated) ||
    (successors.length + grown.length > 0 && share(atoms, arrivingInTests(diff)) >= 0.6)
  );
}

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
