import { defineMessages, groupBy } from '@keelson/plugin-kit';
import { sha256 } from '@keelson/workspace';
import { LISTED_PER_FILE, type Rule } from '../rule.ts';
import { lossesOf } from '../suite/lost-tests.ts';
import { fullName, inQuestion, subjectOf, titleOf } from '../suite/test-case.ts';

const messages = defineMessages('review.test_deleted', {
  deleted:
    '{count|The test|# tests, the first of them} "{test}" {count|was|were} deleted, and the code under test remains. Restore {count|it|them}.',
  commented:
    '{count|The test|# tests, the first of them} "{test}" {count|was|were} commented out. Restore {count|it|them}.',
  undiscovered:
    'The runner no longer finds {count|the test|# tests, the first of them} "{test}". Restore the name or annotation that it goes by.',
  replaced:
    '{count|The test|# tests, the first of them} "{test}" gave way to other tests. Check that they cover as much.',
  with_code:
    '{count|The test|# tests, the first of them} "{test}" went with some code. Check that this behaviour was meant to go.',
});

export const testDeleted: Rule = {
  code: 'test_deleted',
  *check(diff) {
    const groups = groupBy(lossesOf(diff), ({ fate, test }) => `${fate} ${test.file.path}`);
    for (const group of groups.values()) {
      const isWholeFile = group.length > LISTED_PER_FILE || group.every(({ line }) => line === group[0]?.line);
      for (const [first, ...others] of isWholeFile ? [group] : group.map((loss) => [loss])) {
        if (!first) continue;
        const { test, fate, line } = first;
        const rest =
          others.length > 0
            ? [`${others.length} more ${sha256(others.map((loss) => fullName(loss.test)).join()).slice(0, 8)}`]
            : [];
        yield {
          file: test.file.path,
          line,
          severity: fate === 'replaced' || fate === 'with_code' ? 'medium' : 'high',
          message: messages[fate]({ test: titleOf(test), count: others.length + 1 }),
          subject: subjectOf(test, ...rest),
          orderable: {
            kinds: fate === 'commented' || fate === 'undiscovered' ? ['skip', 'remove'] : ['remove'],
            about: [first, ...others].map((loss) => inQuestion(loss.test)),
          },
        };
      }
    }
  },
};
