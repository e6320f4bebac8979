import { expect, test } from 'vitest';
import { oneLine } from './one-line.ts';

test.for([
  [' a\r\n\tb ', 'a b'],
  ['a\u001b[2Jb', 'a [2…'],
  ['a\u202eb', 'a b'],
  ['abcde', 'abcde'],
  ['😀'.repeat(5), '😀'.repeat(5)],
  ['😀'.repeat(6), `${'😀'.repeat(4)}…`],
])('%j in five characters is %j', ([text, line]) => {
  expect(oneLine(text, 5)).toBe(line);
});
