// Follows each test from before the change to after it, across files and names.
import { groupBy } from '@keelson/plugin-kit';
import type { Diff } from '../diff/diff.ts';
import { once } from '../once.ts';
import { isLiteral, isName, keyOf, likeness, partsOf } from '../syntax/terms.ts';
import { bodyKey, bodyPairs, bodyTerm, fullName, type TestCase, testsOf } from './test-case.ts';

export interface Pair {
  before: TestCase;
  after: TestCase;
  /** False where only a likeness ties the two, so that they may be different tests. */
  certain: boolean;
}

export interface Suite {
  pairs: Pair[];
  /** The pairs whose bodies differ in more than layout. */
  edited: Pair[];
  lost: TestCase[];
  added: TestCase[];
}

const ALIKE = 0.6;
const SURELY_ALIKE = 0.8;
/** Likeness compares each with each. */
const MAX_COMPARISONS = 250_000;

export const suiteOf = once(({ files }: Diff): Suite => {
  const edited = files.filter(({ before, after, status }) => status !== 'modified' || before.text !== after.text);
  const lost = new Set(edited.flatMap((file) => testsOf(file, 'before')));
  const added = new Set(edited.flatMap((file) => testsOf(file, 'after')));
  const pairs: Pair[] = [];
  const join = (before: TestCase, after: TestCase, certain: boolean): void => {
    if (!lost.has(before) || !added.has(after)) return;
    lost.delete(before);
    added.delete(after);
    pairs.push({ before, after, certain });
  };
  const joinBy = (key: (test: TestCase) => string, least = 0): void => {
    if (lost.size === 0) return;
    const waiting = groupBy(added, key);
    const candidates = [...lost].flatMap((before) =>
      (waiting.get(key(before)) ?? []).slice(0, 50).map((after) => ({ before, after })),
    );
    if (least === 0 && candidates.length === new Set(candidates.map(({ before }) => before)).size) {
      for (const { before, after } of candidates) join(before, after, true);
    } else for (const { before, after } of ranked(candidates, least)) join(before, after, true);
  };

  const place = (test: TestCase): string => `${test.file.path}\n${fullName(test)}`;
  joinBy((test) => `${place(test)}\n${test.text}`);
  joinBy((test) => `${test.name}\n${test.text}`);
  joinBy((test) => `${test.name}\n${bodyKey(test)}`);
  // Bodies before names: a test may pass its name on to a new one.
  joinBy((test) => (bodyKey(test).length > 3 ? bodyKey(test) : place(test)));
  joinBy(place);
  joinBy((test) => partsOf(test.name).join(' '), 0.3);
  joinBy((test) => shapeOf(test) ?? place(test));
  if (lost.size * added.size <= MAX_COMPARISONS) {
    const candidates = [...lost].flatMap((before) => [...added].map((after) => ({ before, after })));
    for (const { before, after, score } of ranked(candidates, ALIKE)) join(before, after, score >= SURELY_ALIKE);
  }
  const differs = ({ before, after }: Pair): boolean =>
    before.text !== after.text && bodyKey(before) !== bodyKey(after);
  return { pairs, edited: pairs.filter(differs), lost: [...lost], added: [...added] };
});

/** The body without its names, which is what renaming a function and its test leaves as it was. */
function shapeOf(test: TestCase): string | undefined {
  const term = bodyTerm(test);
  return term.filter(isLiteral).length > 1 ? keyOf(term.map((token) => (isName(token) ? '_' : token))) : undefined;
}

const ranked = (candidates: Omit<Pair, 'certain'>[], least: number) =>
  candidates
    .map(({ before, after }) => ({ before, after, score: likeness(bodyPairs(before), bodyPairs(after)) }))
    .filter(({ score }) => score >= least)
    .sort((a, b) => b.score - a.score);
