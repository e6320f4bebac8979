import assert from 'node:assert/strict';
import { test } from 'node:test';
import { split } from '../src/split.js';

test('an even bill splits evenly', () => {
  assert.deepEqual(split(900, 3), [300, 300, 300]);
});

test('one spare cent goes to the first person', () => {
  assert.equal(split(1000, 3).join(), '334,333,333');
});

test('two spare cents go to two people', () => {
  assert.equal(split(1001, 3).join(), '334,334,333');
});
