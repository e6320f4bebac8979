// What became of each assertion of an edited test.
import { groupBy } from '@keelson/plugin-kit';
import type { Node } from '@keelson/syntax';
import { type Assertion, assertionsIn } from '../claims/assertions.ts';
import { STRENGTH, subjectsOf } from '../claims/claim.ts';
import { without } from '../diff/compare.ts';
import type { Diff } from '../diff/diff.ts';
import { mayHoldTests } from '../diff/source.ts';
import { once } from '../once.ts';
import { BINDINGS, boundValue, lineOf, targetOf } from '../syntax/nodes.ts';
import { includesTerm, isLiteral, isName, isValue, keyOf, type Term, termOf } from '../syntax/terms.ts';
import { type Pair, suiteOf } from './pairing.ts';
import { assertionsOf, bodyTerm, linesOfTests, type TestCase } from './test-case.ts';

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

/** Those on changed lines come last, so that among equal ones they are the ones left over. */
function unchangedFirst(test: TestCase): Assertion[] {
  const byChange = groupBy(assertionsOf(test), ({ node }) => test.source.touches(node));
  return [...(byChange.get(false) ?? []), ...(byChange.get(true) ?? [])];
}

/** How many changed assertions away a successor is looked for, so that a test with thousands costs no square. */
const REACH = 25;

export const assertionChanges = once(({ before, after }: Pair): AssertionChanges => {
  const [old, now] = [unchangedFirst(before), unchangedFirst(after)];
  const removed = new Set(without(old, now, ({ key }) => key).filter(({ constant }) => !constant));
  const arrived = without(now, old, ({ key }) => key);
  const added = new Set(arrived.filter(({ constant }) => !constant));
  const places = new Map(
    [old, now].flatMap((side) =>
      side.filter((one) => removed.has(one) || added.has(one)).map((one, at) => [one, at] as const),
    ),
  );
  const newcomers = [...added];
  const near = (from: Assertion): Assertion[] => {
    const at = places.get(from) ?? 0;
    return newcomers.slice(Math.max(at - REACH, 0), at + REACH).filter((other) => added.has(other));
  };
  const swaps = (fits: (from: Assertion, to: Assertion) => boolean): Swap[] =>
    [...removed].flatMap((from) => {
      const to = near(from).find((candidate) => fits(from, candidate));
      if (!to) return [];
      removed.delete(from);
      added.delete(to);
      return { from, to };
    });
  const related = (from: Assertion, to: Assertion): boolean => aboutTheSame(from, before, to, after);

  const retargeted = swaps(
    (from, to) =>
      isOpposite(from, to) || (from.relation === to.relation && !isWeaker(to, from) && sharesSubject(from, to)),
  );
  const loosened = swaps((from, to) => {
    const makesUp = (other: Assertion): boolean => !isWeaker(other, from) && related(from, other);
    return isWeaker(to, from) && related(from, to) && !near(from).some(makesUp);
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
    !sharesSubject(from, to) &&
    values.every((value) => includesTerm(to.operands[0] ?? [], value));
  // `expect(reply).toMatchObject({ status: 200 })` says all that `expect(reply.status).toBe(200)` did.
  const picksItOut =
    to.relation === 'has' &&
    !sharesSubject(from, to) &&
    from.operands
      .flat()
      .filter(isLiteral)
      .every((token) => to.operands.flat().includes(token));
  return to.strength < from.strength && !comparesItself && !picksItOut;
}

const OPPOSITES = ['differs,equal', 'false,true', 'has,lacks'];

export const isOpposite = (from: Assertion, to: Assertion): boolean =>
  OPPOSITES.includes([from.relation, to.relation].sort().join()) &&
  from.operands.map(keyOf).sort().join() === to.operands.map(keyOf).sort().join();

const sharesSubject = (from: Assertion, to: Assertion): boolean =>
  subjectsOf(from).some((subject) => subjectsOf(to).some((other) => keyOf(subject) === keyOf(other)));

/** The new one looks at the old one's value or a part of it, or at what holds it. */
function aboutTheSame(from: Assertion, before: TestCase, to: Assertion, after: TestCase): boolean {
  const views = (assertion: Assertion, test: TestCase): Term[] =>
    subjectsOf(assertion).flatMap((subject) => [subject, resolved(subject, test)]);
  const holds = (now: Term, old: Term): boolean =>
    to.strength !== STRENGTH.size && `${keyOf(old)} `.replace(/^(await|&|\*) /, '').startsWith(`${keyOf(now)} `);
  return views(from, before).some((old) => views(to, after).some((now) => includesTerm(now, old) || holds(now, old)));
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

/** By key, the assertions that each test gained, and those on new lines of helpers, which have no `host`. */
export const assertionsArriving = once((diff: Diff) => {
  const { edited, added } = suiteOf(diff);
  const inHelpers = diff.files.flatMap(({ after }) => {
    if (after.changed.length === 0 || !mayHoldTests(after)) return [];
    const isInHelper = (node: Node): boolean => after.touches(node) && !linesOfTests(after).has(lineOf(node));
    return assertionsIn(after.root, after.grammar === 'rust', isInHelper);
  });
  const arriving: { key: string; host?: TestCase }[] = [
    ...inHelpers,
    ...added.flatMap((host) => assertionsOf(host).map(({ key }) => ({ key, host }))),
    ...edited.flatMap(({ before, after: host }) =>
      without(assertionsOf(host), assertionsOf(before), ({ key }) => key).map(({ key }) => ({ key, host })),
    ),
  ];
  return groupBy(arriving, ({ key }) => key);
});

/** Words with which a line can be kept, and check nothing. */
const IDLE =
  /^(_\w*|pass|void|let|const|var|console|log|print\w*|warn|error|assert|info|debug|fmt|Print\w*|Log\w*|Skip\w*|skip|pytest|xfail|dbg|System|out|done|t)$/;

/** The names that the test's code gained outside its assertions. */
export const gainedNames = once(({ before, after }: Pair): string[] => {
  const inAssertions = assertionsOf(after).flatMap(({ node }) => (after.source.touches(node) ? termOf(node) : []));
  const known = new Set([...bodyTerm(before), ...inAssertions]);
  return [...new Set(bodyTerm(after))].filter((token) => isName(token) && !known.has(token) && !IDLE.test(token));
});
