import { expect, test } from 'vitest';
import { scratchFolder } from '#rig/scratch.ts';
import { withoutStep } from './revert.ts';

const file = (text: string | null) => (text === null ? null : { kind: 'file' as const, bytes: Buffer.from(text) });
const lines = (first: string, last: string, end = '\n') => [first, 2, 3, 4, last, ''].join(end);
const [BEFORE, AFTER] = [lines('old', '5'), lines('agent', '5')];

test.for([
  ['a file that nobody has touched since goes back', BEFORE, AFTER, AFTER, BEFORE],
  ['an edit of other lines stays', BEFORE, AFTER, lines('agent', 'user'), lines('old', 'user')],
  ['new line ends are no edit', BEFORE, AFTER, lines('agent', 'user', '\r\n'), lines('old', 'user', '\r\n')],
  ['a new BOM is no edit', BEFORE, AFTER, `\ufeff${AFTER}`, `\ufeff${BEFORE}`],
  ['a new file goes', null, AFTER, AFTER, null],
  ['a deleted file comes back', BEFORE, null, null, BEFORE],
  ['an edit of the same line is a conflict', BEFORE, AFTER, lines('user', '5'), undefined],
  ['a new file that the user has edited is a conflict', null, AFTER, lines('agent', 'user'), undefined],
  ['a file that the user has made in place of a deleted one is a conflict', BEFORE, null, 'mine', undefined],
] as const)('%s', ([, before, after, now, wanted]) => {
  const result = withoutStep(file(now), { before: file(before), after: file(after) }, scratchFolder());
  expect(result ? result.bytes.toString() : result).toBe(wanted);
});
