import { expect, test } from 'vitest';
import { mergeThreeWay } from './merge.ts';

function merged(...texts) {
  const { bytes, clean } = mergeThreeWay(...texts.map((text) => Buffer.from(text, 'latin1')));
  return [bytes.toString('latin1'), clean];
}

test('edits to different lines are joined, byte for byte', () => {
  expect(merged('a\r\nb\r\nc', '\xe9\r\nb\r\nc', 'a\r\nb\r\nC')).toEqual(['\xe9\r\nb\r\nC', true]);
});

test('edits to one line conflict, and show both', () => {
  expect(merged('a\n', 'b\n', 'c\n')).toEqual([expect.stringMatching(/^<{7} ours\nb\n={7}\nc\n/), false]);
});

test('binary content is never merged', () => {
  expect(merged('\0a', '\0b', '\0c')).toEqual(['\0b', false]);
});
