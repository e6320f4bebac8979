import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withTranslations } from '#rig/languages.ts';
import { brief, Voice } from './voice.ts';

withTranslations();

it('makes any text one short line without control characters', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 200 }), fc.string({ unit: 'binary-ascii' }), (wide, ascii) => {
      const line = brief(ascii + wide, 40);
      expect([...line].length).toBeLessThanOrEqual(40);
      expect(line).not.toMatch(/\p{Cc}|\p{Cs}/u);
    }),
  );
});

it('hides a secret that the cut would have split', () => {
  expect(brief(`deploy=ghp_${'a1'.repeat(18)}`, 30)).toBe('deploy=[redacted]');
});

it('lists three items at most, with the marks of the language', () => {
  expect(new Voice('en').list(['a', 'b', 'c'])).toBe('a, b and c');
  expect(new Voice('en').list(['a', 'b', 'c', 'd'])).toBe('a, b and 2 more');
  expect(new Voice('ja').list(['a', 'b', 'c', 'd'])).toBe('a、b、ほか 2 件');
});
