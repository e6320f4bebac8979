import { expect, test } from 'vitest';
import * as protocol from './index.ts';

const { defineMessages, jsonSchemaOf, PACKET_ID, planSchema, validate } = protocol;

test('every packet has its own versioned id, and a JSON Schema', () => {
  const packets = Object.values(protocol).filter((value) => typeof value === 'object' && 'stage' in value);
  expect(new Set(packets.map(({ id }) => id)).size).toBe(packets.length);
  expect(packets.length).toBeGreaterThan(15);
  for (const { id, schema } of packets)
    expect([id, jsonSchemaOf(schema).type]).toEqual([
      expect.stringMatching(PACKET_ID),
      expect.stringMatching(/object|array/),
    ]);
});

test('a problem has its path and plain words', async () => {
  const { problems } = await validate(planSchema, { outcome: 'x', criteria: [{ text: 1 }], files: [] });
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
