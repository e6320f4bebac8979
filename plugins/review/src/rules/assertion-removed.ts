import { defineMessages } from '@keelson/plugin-kit';
import type { Assertion } from '../claims/assertions.ts';
import type { Diff } from '../diff/diff.ts';
import { quoted, type Rule } from '../rule.ts';
import { assertionChanges, assertionsArriving } from '../suite/assertion-changes.ts';
import { type Pair, suiteOf } from '../suite/pairing.ts';
import { marksInside } from '../suite/reachability.ts';
import { echoesRemovedCode, usesRemoved } from '../suite/removed-features.ts';
import { calledBy, isEmpty, isSkipped, subjectOf, titleOf } from '../suite/test-case.ts';
import { lineOf } from '../syntax/nodes.ts';

const messages = defineMessages('review.assertion_removed', {
  removed:
    'The test "{test}" lost {count|an assertion|# assertions}: {assertion}. Restore {count|it|them}, and fix the code.',
  rewritten:
    'The test "{test}" has {count|# assertion|# assertions} fewer, such as {assertion}. Check that it covers as much.',
});

export const assertionRemoved: Rule = {
  code: 'assertion_removed',
  *check(diff) {
    for (const pair of suiteOf(diff).edited) {
      const { before, after } = pair;
      const { removed, added, constant } = assertionChanges(pair);
      if (removed.length <= added.length + constant.length || isSkipped(before) || isSkipped(after)) continue;
      if (isEmpty(after) || marksInside(after).some(({ kind }) => kind === 'skip')) continue;
      const lost = removed.filter((assertion) => !isExplained(diff, pair, assertion));
      const count = lost.length - added.length - constant.length;
      const [first] = lost;
      if (!first || count <= 0) continue;
      // A new call may be a helper that now does the checking.
      const known = new Set(calledBy(before));
      const rewritten =
        added.length > 0 ||
        !pair.certain ||
        calledBy(after).some((name) => !known.has(name)) ||
        lost.every(({ operands }) => echoesRemovedCode(diff, before.file.path, operands.flat().join(' ')));
      const assertion = quoted(first.node.text);
      yield {
        file: before.file.path,
        line: lineOf(first.node),
        severity: rewritten ? 'medium' : 'high',
        message: (rewritten ? messages.rewritten : messages.removed)({ test: titleOf(after), count, assertion }),
        subject: subjectOf(after, assertion),
      };
    }
  },
};

/** It moved, or what it checked is gone. */
function isExplained(diff: Diff, { before, after }: Pair, { key, node }: Assertion): boolean {
  const elsewhere = assertionsArriving(diff).filter((other) => other.key === key);
  const inPlace = (other: Assertion): boolean =>
    other.node.tree === after.node.tree &&
    lineOf(other.node) >= lineOf(after.node) &&
    other.node.endIndex <= after.node.endIndex;
  if (elsewhere.some((other) => !inPlace(other))) return true;
  const { source } = before;
  const cutWithIt = source.changed.filter((line) => line >= lineOf(before.node) && line <= node.endPosition.row + 1);
  return usesRemoved(diff, [node.text, ...cutWithIt.map((line) => source.line(line))].join('\n'), after.source);
}
