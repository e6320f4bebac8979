import { defineMessages } from '@keelson/plugin-kit';
import type { Assertion } from '../claims/assertions.ts';
import { STRENGTH } from '../claims/claim.ts';
import type { Diff } from '../diff/diff.ts';
import { quoted, type Rule } from '../rule.ts';
import { assertionChanges, assertionsArriving, gainedNames } from '../suite/assertion-changes.ts';
import { type Pair, suiteOf } from '../suite/pairing.ts';
import { marksInside } from '../suite/reachability.ts';
import { echoesRemovedCode, usesRemoved } from '../suite/removed-features.ts';
import {
  assertionsOf,
  bodyTerm,
  calledBy,
  inQuestion,
  isEmpty,
  isSkipped,
  subjectOf,
  type TestCase,
  titleOf,
} from '../suite/test-case.ts';
import { BINDINGS, boundValue, lineOf, targetOf } from '../syntax/nodes.ts';
import { includesTerm, isLiteral, type Term, termOf, wordsIn } from '../syntax/terms.ts';

const messages = defineMessages('review.assertion_removed', {
  removed:
    'The test "{test}" lost {count|an assertion|# assertions}: {assertion}. Restore {count|it|them}, and fix the code.',
  rewritten:
    'The test "{test}" has {count|# assertion|# assertions} fewer, such as {assertion}. Check that it covers as much.',
});

/** How far back the set-up of a removed assertion is looked for. */
const NEARBY_LINES = 30;

export const assertionRemoved: Rule = {
  code: 'assertion_removed',
  *check(diff) {
    for (const pair of suiteOf(diff).edited) {
      const { before, after } = pair;
      const { removed, added, constant, loosened, retargeted } = assertionChanges(pair);
      if (removed.length <= added.length + constant.length || isSkipped(before) || isSkipped(after)) continue;
      if (isEmpty(after) || marksInside(after).some(({ kind }) => kind === 'skip')) continue;
      const lost = removed.filter(
        (assertion) =>
          !loosened.some(({ from }) => from.node === assertion.node) && !isExplained(diff, pair, assertion),
      );
      const count = lost.length - added.length - constant.length;
      const [first] = lost;
      if (!first || count <= 0) continue;
      // The others may well imply that a value exists, and a new name may be a helper that does the checking.
      const wereSlight = lost.every(({ strength }) => strength === STRENGTH.present) && assertionsOf(after).length > 0;
      const wentWithCode = (): boolean =>
        lost.every(({ operands }) =>
          echoesRemovedCode(diff, before.file.path, operands.flat().join(' '), before.node.text),
        );
      // Whole scenarios went, and not only their checks, while the file gained tests.
      const mayHaveMoved =
        calledBy(before).length - calledBy(after).length > 3 * lost.length &&
        suiteOf(diff).added.some(({ file }) => file === after.file);
      // A check of a thrown error can take in those that followed it, and a loosened one is reported as such.
      const isAbsorbed = retargeted.some(({ to }) => to.relation === 'throws') || loosened.length > 0;
      const rewritten =
        isAbsorbed ||
        mayHaveMoved ||
        added.length > 0 ||
        !pair.certain ||
        wereSlight ||
        gainedNames(pair).length > 0 ||
        wentWithCode();
      const assertion = quoted(first.node.text);
      yield {
        file: before.file.path,
        line: lineOf(first.node),
        severity: rewritten ? 'medium' : 'high',
        message: (rewritten ? messages.rewritten : messages.removed)({ test: titleOf(after), count, assertion }),
        subject: subjectOf(after, assertion),
        orderable: { kinds: ['change'], about: [inQuestion(before)], needsName: true },
      };
    }
  },
};

const REPEATS = /\b(parametrize|each|for|forEach|ParameterizedTest|rstest|test_case)\b/;

/** It moved, it runs for each row of a new table, it was written twice, or what it checked is gone. */
function isExplained(diff: Diff, { before, after }: Pair, assertion: Assertion): boolean {
  const { node, key } = assertion;
  // A bare call fails the test just as well when it throws.
  if (assertion.relation.startsWith('not throw') && after.source.changedIn(after.node).length > 0) return true;
  // `result.status == 0` in another test checks the same thing only if it is the same `result`.
  const checksTheSame = (host: TestCase | undefined): boolean =>
    !host || (host !== after && inputsOf(assertion, before).every((input) => includesTerm(bodyTerm(host), input)));
  if (
    assertionsArriving(diff)
      .get(key)
      ?.some(({ host }) => checksTheSame(host))
  )
    return true;
  const isRepeat = [node.parent?.previousNamedSibling, node.parent?.nextNamedSibling, node.previousNamedSibling].some(
    (beside) => beside?.text.startsWith(node.text),
  );
  const becameTable = REPEATS.test(after.node.text) && !REPEATS.test(before.node.text);
  if (
    becameTable &&
    assertion.operands
      .flat()
      .filter(isLiteral)
      .every((value) => after.node.text.includes(value.replace(/^"/, ''))) &&
    assertionsOf(after).length > 0
  )
    return true;
  if (isRepeat && assertionsOf(after).some((other) => other.key === key)) return true;
  const { source } = before;
  const cutWithIt = source
    .changedIn(before.node)
    .filter((line) => line <= node.endPosition.row + 1)
    .slice(-NEARBY_LINES);
  return usesRemoved(diff, [node.text, ...cutWithIt.map((line) => source.line(line))].join('\n'), after.source);
}

/** The latest value of each local name that the assertion uses. */
function inputsOf({ node, operands }: Assertion, { body }: TestCase): Term[] {
  const earlier = body?.descendantsOfType(BINDINGS).filter((binding) => binding.endIndex <= node.startIndex) ?? [];
  return operands.flat().flatMap((token) => {
    const value = earlier.findLast((binding) => wordsIn(targetOf(binding)?.text ?? '').includes(token));
    return value && boundValue(value) ? [termOf(boundValue(value))] : [];
  });
}
