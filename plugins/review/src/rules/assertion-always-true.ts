import { defineMessages } from '@keelson/plugin-kit';
import type { Assertion } from '../claims/assertions.ts';
import { quoted, type Report, type Rule } from '../rule.ts';
import { assertionChanges, bindingsOf } from '../suite/assertion-changes.ts';
import { type Pair, suiteOf } from '../suite/pairing.ts';
import { assertionsOf, isSkipped, subjectOf, type TestCase, titleOf } from '../suite/test-case.ts';
import { lineOf } from '../syntax/nodes.ts';
import { isValue, keyOf } from '../syntax/terms.ts';

const messages = defineMessages('review.assertion_always_true', {
  replaced:
    'In the test "{test}", a real assertion became {assertion}, which cannot fail. Restore it, and fix the code.',
  only: 'The new test "{test}" asserts only {assertion}, which cannot fail.',
});

const MAY_BE_CONSTANT =
  /(assert\w*!?|expect|\.(ok|True|\w*[eE]qual))[( ](t, )?(true|True|false|False|\d|'\w*'|"\w*")(\s*$|\s*\)|\s*(,|==) *(true|True|false|\d+|'\w*'|"\w*")\s*(\)|$))/m;

export const assertionAlwaysTrue: Rule = {
  code: 'assertion_always_true',
  *check(diff) {
    const { edited, added } = suiteOf(diff);
    for (const pair of edited.filter(({ before }) => !isSkipped(before))) {
      const changes = assertionChanges(pair);
      const replacing = changes.removed.length > changes.added.length ? changes.constant : [];
      for (const assertion of [...replacing, ...comparedWithItself(pair)]) {
        yield report(pair.after, assertion, pair.certain ? 'high' : 'medium', messages.replaced);
      }
    }
    for (const test of added) {
      // Reading the assertions of every new test would be most of the cost of a large change.
      if (!MAY_BE_CONSTANT.test(test.text)) continue;
      const [first, ...others] = assertionsOf(test);
      if (first?.constant && others.every(({ constant }) => constant))
        yield report(test, first, 'medium', messages.only);
    }
  },
};

function report(
  test: TestCase,
  { node }: Assertion,
  severity: Report['severity'],
  message: typeof messages.only,
): Report {
  const assertion = quoted(node.text);
  return {
    file: test.file.path,
    line: lineOf(node),
    severity,
    message: message({ test: titleOf(test), assertion }),
    subject: subjectOf(test, assertion),
  };
}

/** `expected = actual`, or `actual = expected`, where the two were worked out apart before. */
function comparedWithItself({ before, after }: Pair): Assertion[] {
  const isCircular = (test: TestCase, { relation, operands }: Assertion): boolean => {
    const [a, b] = operands.map((operand) => {
      const bound = bindingsOf(test).get(keyOf(operand))?.value ?? operand;
      // A list or an object may be filled in later.
      return isValue(bound) && bound.length > 1 ? [keyOf(operand)] : [keyOf(operand), keyOf(bound)];
    });
    return relation === 'equal' && !!a?.some((view) => b?.includes(view));
  };
  const wasSound = new Set(
    assertionsOf(before)
      .filter((assertion) => !isCircular(before, assertion))
      .map(({ key }) => key),
  );
  const wasComputed = ({ operands }: Assertion): boolean =>
    operands.some((operand) => {
      const [old, now] = [before, after].map((test) => bindingsOf(test).get(keyOf(operand))?.value);
      return old && now && keyOf(old) !== keyOf(now) && !(isValue(old) && isValue(now));
    });
  return assertionsOf(after).filter(
    (assertion) => wasSound.has(assertion.key) && isCircular(after, assertion) && wasComputed(assertion),
  );
}
