import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rank, tokenize } from './index.ts';

describe('tokenize', () => {
  it.each([
    ['parseHeader', ['pars', 'header', 'parsehead']],
    ['parse_header', ['pars', 'header', 'parsehead']],
    ['PARSE_HEADER', ['pars', 'header', 'parsehead']],
    ['HTTPServer', ['http', 'server', 'httpserver']],
    ['URLs', ['url']],
    ['utf8 404', ['utf8', '404']],
    ["It doesn't parse the user’s headers", ['pars', 'user', 'header']],
    ['isOn', ['ison']],
    ['\uFEFFCafé ＡＰＩ', ['cafe', 'api']],
    ['Привет мир', ['привет', 'мир']],
    ['修复login的缓存', ['修', '修复', '复', 'login', '的缓', '缓', '缓存', '存']],
    ['로그인', ['로그', '그인']],
    ['データ', ['デー', 'ータ']],
    ['f'.repeat(200), []],
  ])('%s', (text, terms) => expect(tokenize(text)).toEqual(terms));

  it('gives only letters, marks and digits', () => {
    const text = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }));
    const property = fc.property(text, (each) => tokenize(each).every((term) => /^[\p{L}\p{M}\p{N}]+$/u.test(term)));
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('rank', () => {
  const found = (query: string, items: string[]) => rank(query, items, (item) => item).map(({ item }) => item);

  it('puts the rare term first and leaves out what does not match', () => {
    const items = ['read file', 'write file', 'parsed cookies', 'other'];
    expect(found('cookie file', items)).toEqual(['parsed cookies', 'read file', 'write file']);
  });

  it('prefers the whole identifier to its scattered parts', () => {
    expect(found('parseHeader', ['header then parse body', 'def parse_header'])[0]).toBe('def parse_header');
  });

  it.each([
    ['数据库迁移', '先备份数据库再迁移'],
    ['キャッシュを消す', '古いキャッシュの削除'],
    ['로그인 오류', '로그인을 고친다'],
  ])('finds %s', (query, item) => expect(found(query, ['unrelated', item])).toEqual([item]));

  it('finds nothing for stop words, or among no items', () => {
    expect(found('what is the', ['what is the'])).toEqual([]);
    expect(found('cache', [])).toEqual([]);
  });

  it('gives positive scores in falling order', () => {
    const text = fc.array(fc.constantFrom('cache', 'the', 'readFile', 'file')).map((words) => words.join(' '));
    const property = fc.property(text, fc.array(text), (query, items) => {
      const scores = rank(query, items, (item) => item).map(({ score }) => score);
      return scores.every((score, at) => score > 0 && score <= (scores[at - 1] ?? score));
    });
    fc.assert(property, { seed: 1 });
  });
});
