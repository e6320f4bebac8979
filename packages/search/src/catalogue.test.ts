import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildCatalogue, lookUp } from './index.ts';
import { keysStartingWith, rowOf, tableOf } from './table.ts';

const FIELDS = [{ weight: 2, joined: true }, { weight: 1 }, { weight: 0.2 }];
const KNOWLEDGE = {
  topics: 'speed performance: slow lag\naccessibility: screen_reader\ndocker container:',
  plainWords: 'provide',
};
const search = (query, documents) =>
  lookUp(JSON.parse(JSON.stringify(buildCatalogue(documents, FIELDS, KNOWLEDGE))), query);
const found = (query, documents) => search(query, documents).hits.map(({ id }) => id);

test('a heavier field counts for more', () => {
  const documents = [
    ['alpha', 'beta', 'cookie'],
    ['alpha', 'cookie', 'beta'],
    ['cookie', 'alpha', 'beta'],
  ];
  expect(found('cookie', documents)).toEqual([2, 1, 0]);
});

test('a word finds its topic, and the hit says which words did', () => {
  const { hits, topics } = search('slow checkout', [['tuner', 'Performance of the checkout'], ['other']]);
  expect(hits).toMatchObject([{ id: 0, shared: ['checkout'], related: ['slow'] }]);
  expect([...topics.keys()]).toEqual(['speed']);
});

test('a phrase has a topic that its words lack', () => {
  expect(found('screen readers', [['accessibility']])).toEqual([0]);
  expect(found('readers of small screens', [['accessibility']])).toEqual([0]);
  expect(found('screen', [['accessibility']])).toEqual([]);
});

test('a name is found by a known word inside it, and a word by its longer form', () => {
  expect(found('container', [['dockerlinter'], ['other']])).toEqual([0]);
  expect(found('postgres', [['x', 'PostgreSQL or postgresql'], ['other']])).toEqual([0]);
});

test('a plain word counts for less, however rare it is', () => {
  expect(found('provide cookies', [['provide'], ['cookies'], ['cookies']])).toEqual([1, 2, 0]);
});

test('any documents and query give positive scores in falling order', () => {
  const text = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('slow', 'docker lag', '数据库', 'constructor'),
  );
  const property = fc.property(text, fc.array(fc.array(text, { maxLength: 3 })), (query, documents) =>
    search(query, documents).hits.every(
      ({ score, coverage }, at, hits) => score > 0 && coverage <= 1 && score <= (hits[at - 1]?.score ?? score),
    ),
  );
  fc.assert(property, { seed: 1 });
});

test('a table gives back each row, and no other', () => {
  const key = fc.stringMatching(/^[ab#_数]{1,4}$/);
  const property = fc.property(fc.uniqueArray(key), key, (keys, asked) => {
    const table = tableOf(new Map(keys.map((each, id) => [each, [[id, 0.5]]])));
    expect(rowOf(table, asked)).toEqual(keys.includes(asked) ? [[keys.indexOf(asked), 0.5]] : []);
    expect(keysStartingWith(table, asked)).toEqual(keys.filter((each) => each.startsWith(asked)).sort());
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
