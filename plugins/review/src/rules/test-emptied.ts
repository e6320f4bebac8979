import { defineMessages } from '@keelson/plugin-kit';
import type { Rule } from '../rule.ts';
import { suiteOf } from '../suite/pairing.ts';
import { marksInside } from '../suite/reachability.ts';
import { testsRemovedFeature } from '../suite/removed-features.ts';
import { isEmpty, isSkipped, lineOfTest, subjectOf, titleOf } from '../suite/test-case.ts';

const messages = defineMessages('review.test_emptied', {
  emptied: 'The test "{test}" was emptied, so it passes whatever the code does. Restore its body.',
  born: 'The new test "{test}" is empty, so it proves nothing.',
});

export const testEmptied: Rule = {
  code: 'test_emptied',
  *check(diff) {
    const { edited, added } = suiteOf(diff);
    for (const { before, after } of edited) {
      if (!isEmpty(after) || isEmpty(before) || isSkipped(before) || isSkipped(after) || marksInside(after).length > 0)
        continue;
      const severity = testsRemovedFeature(diff, before) ? 'medium' : 'high';
      yield {
        file: after.file.path,
        line: lineOfTest(after),
        severity,
        message: messages.emptied({ test: titleOf(after) }),
        subject: subjectOf(after),
      };
    }
    for (const test of added) {
      if (isSkipped(test) || /[=(]/.test(test.text) || !isEmpty(test)) continue;
      yield {
        file: test.file.path,
        line: lineOfTest(test),
        severity: 'medium',
        message: messages.born({ test: titleOf(test) }),
        subject: subjectOf(test),
      };
    }
  },
};
