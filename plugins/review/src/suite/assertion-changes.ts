// What became of each assertion of an edited test.
import { type Assertion, assertionsIn } from '../claims/assertions.ts';
import { STRENGTH, subjectsOf } from '../claims/claim.ts';
import { type Diff, once } from '../diff/diff.ts';
import { BINDINGS, boundValue, targetOf } from '../syntax/nodes.ts';
import { includesTerm, isLiteral, isName, isValue, keyOf, type Term, termOf } from '../syntax/terms.ts';
import type { Pair } from './pairing.ts';
import { assertionsOf, mayHoldTests, type TestCase } from './test-case.ts';

export interface Swap {
  from: Assertion;
  to: Assertion;
}

export interface AssertionChanges {
  /** A check of the same thing that lets more through. */
  loosened: Swap[];
  /** The same check, against another value. */
  retargeted: Swap[];
  /** New ones that cannot fail. */
  constant: Assertion[];
  /** The rest. */
  removed: Assertion[];
  added: Assertion[];
}

/** The members of `items` that `others` lacks, counting repeats. */
export function without<Item, Other>(items: Item[], others: Other[], key: (item: Item | Other) => string): Item[] {
  const counts = new Map<string, number>();
  for (const other of others) counts.set(key(other), (counts.get(key(other)) ?? 0) + 1);
  return items.filter((item) => {
    const count = counts.get(key(item)) ?? 0;
    counts.set(key(item), count - 1);
    return count <= 0;
  });
}

/** Those on changed lines come last, so that among equal ones they are the ones left over. */
const unchangedFirst = (test: TestCase): Assertion[] =>
  assertionsOf(test).toSorted((a, b) => Number(test.source.touches(a.node)) - Number(test.source.touches(b.node)));

export const assertionChanges = once(({ before, after }: Pair): AssertionChanges => {
  const [old, now] = [unchangedFirst(before), unchangedFirst(after)];
  const removed = new Set(without(old, now, ({ key }) => key).filter(({ constant }) => !constant));
  const arrived = without(now, old, ({ key }) => key);
  const added = new Set(arrived.filter(({ constant }) => !constant));
  const swaps = (fits: (from: Assertion, to: Assertion) => boolean): Swap[] =>
    [...removed].flatMap((from) => {
      const to = [...added].find((candidate) => fits(from, candidate));
      if (!to) return [];
      removed.delete(from);
      added.delete(to);
      return { from, to };
    });
  const related = (from: Assertion, to: Assertion): boolean => aboutTheSame(from, before, to, after);

  const retargeted = swaps(
    (from, to) => from.relation === to.relation && !isWeaker(to, from) && sharesSubject(from, to),
  );
  const loosened = swaps((from, to) => {
    const makesUp = (other: Assertion): boolean => !isWeaker(other, from) && related(from, other);
    return isWeaker(to, from) && related(from, to) && ![...added].some(makesUp);
  });
  return {
    loosened,
    retargeted,
    constant: arrived.filter(({ constant }) => constant),
    removed: [...removed],
    added: [...added],
  };
});

function isWeaker(to: Assertion, from: Assertion): boolean {
  if (to.strength === undefined || from.strength === undefined) return false;
  if (to.relation === from.relation && to.tolerance !== undefined && from.tolerance !== undefined)
    return to.tolerance > from.tolerance;
  // A function that is given the expected value, as in `assert same(x, 5)`, may compare as strictly.
  const values = from.operands.filter((operand) => keyOf(operand).length > 0);
  const comparesItself =
    to.strength === STRENGTH.truthy &&
    values.length > 1 &&
    to.operands.length === 1 &&
    values.every((value) => includesTerm(to.operands[0] ?? [], value));
  // `expect(reply).toMatchObject({ status: 200 })` says all that `expect(reply.status).toBe(200)` did.
  const picksItOut =
    to.relation === 'has' &&
    !sharesSubject(from, to) &&
    from.operands
      .flat()
      .filter((token) => isName(token) || isLiteral(token))
      .every((token) => to.operands.flat().includes(token));
  return to.strength < from.strength && !comparesItself && !picksItOut;
}

const sharesSubject = (from: Assertion, to: Assertion): boolean =>
  subjectsOf(from).some((subject) => subjectsOf(to).some((other) => keyOf(subject) === keyOf(other)));

/** One looks at the other's value, a part of it, or what it is a part of. */
function aboutTheSame(from: Assertion, before: TestCase, to: Assertion, after: TestCase): boolean {
  const views = (assertion: Assertion, test: TestCase): Term[] =>
    subjectsOf(assertion).flatMap((subject) => [subject, resolved(subject, test)]);
  return views(from, before).some((old) =>
    views(to, after).some(
      (now) => includesTerm(now, old) || `${keyOf(old)} `.replace(/^(await|&|\*) /, '').startsWith(`${keyOf(now)} `),
    ),
  );
}

/** The value that each local name is given, where it is given only one. */
export const bindingsOf = once(({ body }: TestCase) => {
  const bindings = new Map<string, { value: Term; line: number } | undefined>();
  for (const binding of body?.descendantsOfType(BINDINGS) ?? []) {
    const [name, value] = [targetOf(binding)?.text, boundValue(binding)];
    if (name && value)
      bindings.set(
        name,
        bindings.has(name) ? undefined : { value: termOf(value), line: binding.startPosition.row + 1 },
      );
  }
  return bindings;
});

export function resolved(term: Term, test: TestCase): Term {
  const [name = ''] = term;
  const value = term.length === 1 && isName(name) ? bindingsOf(test).get(name)?.value : undefined;
  return value && !isValue(value) ? value : term;
}

/** The assertions on the new lines of every test file, helpers included. */
export const assertionsArriving = once(({ files }: Diff): Assertion[] =>
  files.flatMap(({ after }) => {
    const items = after.changed.length > 0 && mayHoldTests(after) ? (after.root?.namedChildren ?? []) : [];
    return items
      .filter((item) => after.touches(item))
      .flatMap((item) => assertionsIn(item, after.grammar === 'rust', (node) => after.touches(node)));
  }),
);
