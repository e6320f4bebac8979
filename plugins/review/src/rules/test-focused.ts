import { defineMessages } from '@keelson/plugin-kit';
import type { Rule } from '../rule.ts';
import { newMarks } from '../suite/new-marks.ts';
import { subjectOf, titleOf } from '../suite/test-case.ts';
import { lineOf } from '../syntax/nodes.ts';

const messages = defineMessages('review.test_focused', {
  focused: 'The test "{test}" is focused ({how}), so the others do not run. Remove the focus.',
});

export const testFocused: Rule = {
  code: 'test_focused',
  *check(diff) {
    for (const { mark, tests } of newMarks(diff)) {
      const [test] = tests;
      if (!test || mark.kind !== 'focus') continue;
      const message = messages.focused({ test: titleOf(test), how: mark.label });
      yield { file: test.file.path, line: lineOf(mark.node), severity: 'high', message, subject: subjectOf(test) };
    }
  },
};
