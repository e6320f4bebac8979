import { defineMessages } from '@keelson/plugin-kit';
import { without } from '../diff/compare.ts';
import { quoted, type Rule } from '../rule.ts';
import { suiteOf } from '../suite/pairing.ts';
import { muffleOf } from '../suite/reachability.ts';
import { assertionsOf, isSkipped, subjectOf, type TestCase, titleOf } from '../suite/test-case.ts';
import { ancestors, field, IFS, lineOf } from '../syntax/nodes.ts';

const messages = defineMessages('review.assertion_swallowed', {
  caught: 'The test "{test}" now catches the failure of {assertion} and passes. Let it fail, and fix the code.',
  unreachable: 'The test "{test}" never reaches {assertion} now. Let it run, and fix the code.',
  conditional: 'The test "{test}" now reaches {assertion} only under a condition. Check that it can still fail.',
  recovered: 'The test "{test}" now recovers from any panic and passes. Let it fail, and fix the code.',
});

const MAY_MUFFLE = /\b(try|catch\w*|suppress|recover|if|for|while|function|def|func|fn|lambda)\b|=>|->|&&|\|/;

export const assertionSwallowed: Rule = {
  code: 'assertion_swallowed',
  *check(diff) {
    for (const { before, after, certain } of suiteOf(diff).edited) {
      if (isSkipped(before) || !MAY_MUFFLE.test(after.text)) continue;
      const [file, test] = [after.file.path, titleOf(after)];
      const muffled = muffledIn(after);
      const wasMuffled = muffled.length > 0 ? muffledIn(before) : [];
      const [first] = muffled.filter(({ key }) => !wasMuffled.some((old) => old.key === key));
      if (first && muffled.length > wasMuffled.length) {
        const wasHeard = assertionsOf(after).length - muffled.length < assertionsOf(before).length - wasMuffled.length;
        const assertion = quoted(first.text);
        const severity = certain && wasHeard ? 'high' : 'medium';
        yield {
          file,
          line: lineOf(first.node),
          severity,
          message: messages[first.how]({ test, assertion }),
          subject: subjectOf(after, assertion),
        };
      }
      const [guarded] = without(conditionalIn(after), conditionalIn(before), ({ key }) => key).filter(({ key }) =>
        assertionsOf(before).some((old) => old.key === key),
      );
      if (guarded && !first) {
        const assertion = quoted(guarded.node.text);
        yield {
          file,
          line: lineOf(guarded.node),
          severity: 'medium',
          message: messages.conditional({ test, assertion }),
          subject: subjectOf(after, assertion),
        };
      }
      const [recovery] = recoveriesIn(after).slice(recoveriesIn(before).length);
      if (recovery)
        yield {
          file,
          line: lineOf(recovery),
          severity: 'high',
          message: messages.recovered({ test }),
          subject: subjectOf(after, 'recover'),
        };
    }
  },
};

const conditionalIn = (test: TestCase) =>
  /\bif\b/.test(test.text)
    ? assertionsOf(test).filter(({ node }) =>
        [...ancestors(node, test.body)].some((outer) => IFS.includes(outer.type) && !field(outer, 'alternative')),
      )
    : [];

const muffledIn = (test: TestCase) =>
  assertionsOf(test).flatMap(({ node, key }) => {
    const muffle = muffleOf(node, test);
    return muffle ? { ...muffle, key, text: node.text } : [];
  });

/** Go's way to catch: a deferred `recover()` that neither fails the test nor follows a check that it should panic. */
const recoveriesIn = (test: TestCase) =>
  (test.source.grammar === 'go' ? (test.body?.descendantsOfType('defer_statement') ?? []) : []).filter(
    (deferred) =>
      deferred.text.includes('recover()') &&
      !/\bt\.(Error|Fatal|Fail)|assert|require|panic\(|[^_:\s] *= *(r\b|recover|true)/.test(deferred.text) &&
      !assertionsOf(test).some(({ relation }) => relation === 'helper fail'),
  );
