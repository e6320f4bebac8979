import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { defineMessages, validate } from './index.ts';

test('a problem has its path and plain words', async () => {
  const schema = z.object({ criteria: z.array(z.object({ text: z.string() })) });
  const { problems } = await validate(schema, { criteria: [{ text: 1 }] });
  expect(problems).toEqual([{ path: ['criteria', 0, 'text'], message: 'expected string, received number' }]);
});

test('any Standard Schema validator will do', async () => {
  const even = {
    '~standard': {
      version: 1,
      vendor: 'ours',
      validate: async (value) => (value % 2 ? { issues: [{ message: 'odd' }] } : { value }),
    },
  };
  expect([await validate(even, 2), await validate(even, 3)]).toEqual([
    { ok: true, value: 2 },
    { ok: false, problems: [{ path: [], message: 'odd' }] },
  ]);
});

test('a message fills plurals, and a value stays text', () => {
  const { found } = defineMessages('test', { found: '{count|# file|# files} in {place}' });
  expect(found({ count: 1, place: '$& {count} #' })).toMatchObject({
    id: 'test.found',
    text: '1 file in $& {count} #',
  });
  expect(found({ count: 2, place: 'x' }).text).toBe('2 files in x');
});
