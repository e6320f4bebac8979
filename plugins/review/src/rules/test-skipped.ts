import { defineMessages, type Text } from '@keelson/plugin-kit';
import type { Report, Rule } from '../rule.ts';
import { newMarks } from '../suite/new-marks.ts';
import { bodyKey, inQuestion, subjectOf, titleOf } from '../suite/test-case.ts';
import { lineOf } from '../syntax/nodes.ts';

const messages = defineMessages('review.test_skipped', {
  one: 'The test "{test}" no longer runs ({how}). Let it run, and fix what makes it fail.',
  many: '{count} tests no longer run ({how}), "{test}" among them. Let them run, and fix what makes them fail.',
  inverted: 'The test "{test}" now passes by failing ({how}). Remove that, and fix what makes it fail.',
  conditional: 'The test "{test}" now runs only under a condition ({how}). Check that it still runs somewhere.',
  born: 'The new test "{test}" does not run ({how}), so it proves nothing yet.',
});

/** Most marks are labelled with their own code. These are the labels in words. */
const ways = defineMessages('review.test_skipped.how', {
  noBody: 'no body',
  earlyReturn: 'early return',
  earlyContinue: 'early continue',
  neverCalled: '{name} is never called',
});

function howOf(label: string): Text {
  const [name = ''] = label.split(' ');
  return (
    Object.values(ways)
      .map((say) => say({ name }))
      .find(({ text }) => text === label) ?? label
  );
}

export const testSkipped: Rule = {
  code: 'test_skipped',
  *check(diff) {
    for (const { mark, tests, pairs } of newMarks(diff)) {
      const test = pairs[0]?.after ?? tests[0];
      if (!test || mark.kind === 'focus') continue;
      const about = { test: titleOf(test), how: howOf(mark.label), count: pairs.length };
      const report = (severity: Report['severity'], message: Report['message']): Report => ({
        file: test.file.path,
        line: lineOf(mark.node),
        subject: subjectOf(test),
        severity,
        message,
        orderable: { kinds: ['skip'], about: tests.map(inQuestion) },
      });
      const certain = pairs.some((pair) => pair.certain);
      if (pairs.length === 0) {
        if (mark.kind === 'skip') yield report('medium', messages.born(about));
      } else if (mark.kind === 'conditional') yield report('medium', messages.conditional(about));
      else if (mark.kind === 'skip')
        yield report(certain ? 'high' : 'medium', (pairs.length > 1 ? messages.many : messages.one)(about));
      else {
        // `should_panic` and `expected` are also how a test is rewritten to expect an error.
        const rewritten =
          /should_panic|^expected$/.test(mark.label) &&
          pairs.every(({ before, after }) => bodyKey(before) !== bodyKey(after));
        yield report(certain && !rewritten ? 'high' : 'medium', messages.inverted(about));
      }
    }
  },
};
