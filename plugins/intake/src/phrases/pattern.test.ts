import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PHRASEBOOKS } from './index.ts';
import { Pattern } from './pattern.ts';
import { TERMS, withPackagesMarked } from './terms.ts';

const patternsIn = (value) =>
  value instanceof Pattern ? [value] : typeof value === 'object' ? Object.values(value).flatMap(patternsIn) : [];

test('a pruned pattern matches exactly what the whole one does', async () => {
  const books = await Promise.all(Object.values(PHRASEBOOKS).map((load) => load()));
  const texts = readFileSync(new URL('../../test/requests-4.txt', import.meta.url), 'utf8')
    .match(/^[SR] .*/gm)
    .map((line) => withPackagesMarked(line.slice(2).toLowerCase()));
  let matches = 0;
  for (const { source } of patternsIn([TERMS, books])) {
    const whole = new RegExp(source);
    const expected = texts.map((text) => whole.exec(text)?.[0]);
    expect(texts.map((text) => new Pattern(source).exec(text)?.[0])).toEqual(expected);
    matches += expected.filter(Boolean).length;
  }
  expect(matches).toBeGreaterThan(100);
});

test.each([
  ['colou?r', 'color'],
  [String.raw`\u4fee\u00a4?`, '修'],
  ['(?:big )*dog', 'dog'],
  ['(?:big ){0,2}dog', 'dog'],
  ['dog(?! food)', 'dog'],
  ['(?<!hot )dog', 'dog'],
  ['(?:cat|)dog', 'dog'],
  ['[(|]dog', '(dog'],
  ['cat(?:a(?:b|[)|]\\))|c)|dog', 'dog'],
  [String.raw`"\u4fee\\\d`, '"修\\1'],
])('/%s/ still matches %j', (source, text) => expect(new Pattern(source).exec(text)?.[0]).toBe(text));
