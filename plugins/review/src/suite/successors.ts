// What a change adds to its tests, and whether that stands in for a test that is gone.
import { groupBy } from '@keelson/plugin-kit';
import type { Assertion } from '../claims/assertions.ts';
import type { Diff } from '../diff/diff.ts';
import { mayHoldTests, type Source } from '../diff/source.ts';
import { once } from '../once.ts';
import { lineOf } from '../syntax/nodes.ts';
import { COMMENTS, isLiteral, isName, likeness, partsOf, wordsIn } from '../syntax/terms.ts';
import { suiteOf } from './pairing.ts';
import { assertionsOf, bodyPairs, bodyTerm, fullName, isEmpty, isSkipped, type TestCase } from './test-case.ts';

/** Python has no block comment, and a string serves as one. */
export const commentedWords = once((source: Source) =>
  source
    .changedNodes(source.grammar === 'python' ? [...COMMENTS, 'string'] : COMMENTS)
    .flatMap((node) =>
      node.text.split('\n').map((text, offset) => ({ line: lineOf(node) + offset, words: wordsIn(text).join(' ') })),
    ),
);

/** The lines of live code and data that the change adds to tests, each as its words and numbers. */
const arrivingLines = once((diff: Diff): string[][] => {
  const { pairs, edited } = suiteOf(diff);
  const changed = new Set(edited);
  const bodiesKept = pairs.filter((pair) => !changed.has(pair)).map(({ after }) => after);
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
export function isAbsorbed(diff: Diff, test: TestCase): boolean {
  const arriving = arrivingInTests(diff);
  const values = new Set(bodyTerm(test).filter(isLiteral).flatMap(atomsIn));
  const names = new Set(bodyTerm(test).filter(isName));
  if (values.size === 0 || share(values, arriving) < 0.9 || share(names, arriving) < (values.size > 2 ? 0.3 : 0.7))
    return false;
  // A few small numbers turn up in any new test, so those of one assertion have to stay together.
  const staysTogether = ({ operands }: Assertion): boolean => {
    const atoms = operands.flat().filter(isLiteral).flatMap(atomsIn);
    return arrivingLines(diff).some((line) => atoms.every((atom) => line.includes(atom)));
  };
  return values.size > 4 || assertionsOf(test).every(staysTogether);
}

/** The most new tests that one lost test is compared with. */
const MAX_COMPARED = 200;

const newcomers = once((diff: Diff) => {
  const { added, edited, lost } = suiteOf(diff);
  const canFail = (test: TestCase): boolean =>
    assertionsOf(test).length === 0 || assertionsOf(test).some(({ constant }) => !constant);
  const successors = added.filter((test) => !isSkipped(test) && !isEmpty(test) && canFail(test));
  return {
    successors: successors.slice(0, MAX_COMPARED),
    gainedIn: groupBy(successors, ({ file }) => file),
    lostIn: groupBy(lost, ({ file }) => file),
    anyGrew: successors.length > 0 || edited.some(({ before, after }) => after.text.length > before.text.length),
  };
});

const titleWords = once((test: TestCase) => new Set(partsOf(fullName(test))));

/** A new or extended test of the same thing, which may or may not check as much. */
export function isReplaced(diff: Diff, test: TestCase): boolean {
  const { successors, gainedIn, lostIn, anyGrew } = newcomers(diff);
  const title = new Set(partsOf(test.name).filter((part) => !/^(test|should|it)$/.test(part)));
  const atoms = new Set(
    bodyTerm(test)
      .filter((token) => isName(token) || isLiteral(token))
      .flatMap(atomsIn),
  );
  const isRelated = (other: TestCase): boolean =>
    likeness(bodyPairs(test), bodyPairs(other)) >= 0.35 || share(title, titleWords(other)) >= 0.5;
  const isOverhauled = (gainedIn.get(test.file)?.length ?? 0) > 2 * (lostIn.get(test.file)?.length ?? 0);
  return isOverhauled || successors.some(isRelated) || share(atoms, arrivingInTests(diff)) >= (anyGrew ? 0.6 : 0.9);
}
