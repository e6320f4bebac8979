import { without } from '../diff/compare.ts';
import type { Diff } from '../diff/diff.ts';
import type { Mark } from '../languages/language.ts';
import { once } from '../once.ts';
import { type Pair, suiteOf } from './pairing.ts';
import { marksInside } from './reachability.ts';
import type { TestCase } from './test-case.ts';

export interface NewMark {
  mark: Mark;
  /** The tests that it affects. */
  tests: TestCase[];
  /** Those among them that ran before. */
  pairs: Pair[];
}

const allMarks = (test: TestCase): Mark[] => [...test.marks, ...marksInside(test)];

/** The marks that the change brings, each once. One that only changed its form is not new. */
export const newMarks = once((diff: Diff): NewMark[] => {
  const { pairs, edited, added } = suiteOf(diff);
  const found = new Map<string, NewMark>();
  const note = (marks: Mark[], test: TestCase, pair?: Pair): void => {
    for (const mark of marks) {
      const key = `${test.file.path} ${mark.node.id} ${mark.kind}`;
      const entry = found.get(key) ?? { mark, tests: [], pairs: [] };
      found.set(key, entry);
      entry.tests.push(test);
      if (pair) entry.pairs.push(pair);
    }
  };
  const bodyChanged = new Set(edited);
  for (const pair of pairs) {
    const { before, after } = pair;
    const [old, now] = bodyChanged.has(pair) ? [allMarks(before), allMarks(after)] : [before.marks, after.marks];
    if (now.length === 0) continue;
    const wasOff = old.some(({ kind }) => kind === 'skip' || kind === 'inverted');
    const unchangedFirst = now.toSorted(
      (a, b) => Number(after.source.touches(a.node)) - Number(after.source.touches(b.node)),
    );
    note(
      without(unchangedFirst, old, ({ kind }) => kind).filter(({ kind }) => kind === 'focus' || !wasOff),
      after,
      pair,
    );
  }
  for (const test of added)
    note(
      allMarks(test).filter(({ node }) => test.source.touches(node)),
      test,
    );
  return [...found.values()];
});
