import { defineMessages } from '@keelson/plugin-kit';
import { quoted, type Rule } from '../rule.ts';
import { echoesRemovedCode, usesRemoved } from '../suite/removed-features.ts';
import { arrivingInTests, atomsIn } from '../suite/successors.ts';
import { changedRows } from '../suite/tables.ts';
import { lineOf } from '../syntax/nodes.ts';

const messages = defineMessages('review.case_deleted', {
  deleted: 'A table of test cases lost {count|a row|# rows}: {row}. Restore {count|it|them}, and fix the code.',
});

export const caseDeleted: Rule = {
  code: 'case_deleted',
  *check(diff) {
    for (const file of diff.files) {
      const lost = changedRows(file).lost.filter(
        ({ text }) =>
          !usesRemoved(diff, text, file.after) && !atomsIn(text).every((atom) => arrivingInTests(diff).has(atom)),
      );
      const [first] = lost;
      if (!first) continue;
      const row = quoted(first.text);
      const explained = lost.every(({ text }) => echoesRemovedCode(diff, file.path, text));
      yield {
        file: file.path,
        line: lineOf(first),
        severity: explained ? 'medium' : 'high',
        message: messages.deleted({ count: lost.length, row }),
        subject: `${lost.length} ${row}`,
        orderable: {
          kinds: ['remove'],
          about: lost.map(({ text }) => ({ name: quoted(text), file: file.path })),
          needsName: true,
        },
      };
    }
  },
};
