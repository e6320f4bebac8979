import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hunksOf, linesBetween } from './diff.ts';

const file = fc.array(fc.constantFrom('a', 'b', 'c', '', '  d'), { maxLength: 30 });
const text = (lines) => lines.map((line) => `${line}\n`).join('');

test('the lines give back both files, and the hunks hold every change and every flagged line', () => {
  fc.assert(
    fc.property(file, file, fc.nat(30), (old, now, flagged) => {
      const lines = linesBetween('a.js', text(old), text(now));
      const side = (number) => lines.filter((line) => line[number]).map((line) => [line[number], line.text]);
      expect(side('before')).toEqual(old.map((line, at) => [at + 1, line]));
      expect(side('after')).toEqual(now.map((line, at) => [at + 1, line]));
      const due = lines.filter(({ kind, after }) => kind !== 'same' || after === flagged);
      expect(hunksOf(lines, new Set([flagged || -1])).flat()).toEqual(expect.arrayContaining(due));
    }),
  );
});

test('a key is hidden on each of its lines, a changed secret still shows as a change, and so does every value of a .env', () => {
  const key = (body) => `-----BEGIN ${'PRIVATE'} KEY-----\n${body.repeat(50)}\n-----END PRIVATE KEY-----\nlast\n`;
  const lines = linesBetween('a.txt', key('A'), key('B'));
  expect(lines.filter(({ kind }) => kind !== 'same').map((line) => line.text)).toEqual(['[redacted]', '[redacted]']);
  expect(lines.at(-1)).toMatchObject({ after: 4, text: 'last' });
  expect(linesBetween('api/.env.local', '', 'DB=plain words\nQUJD==\n').map((line) => line.text)).toEqual([
    'DB=[redacted]',
    '[redacted]',
  ]);
});
