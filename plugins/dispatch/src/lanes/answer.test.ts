import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lastJsonIn, readerOf } from './answer.ts';

test('JSON is found alone, after other output, and in a fence', () => {
  const property = fc.property(fc.dictionary(fc.string(), fc.jsonValue()), (value) => {
    const json = JSON.stringify(value, null, 2);
    for (const answer of [
      json,
      `[warn] {"not": "this"}\n${json}\n`,
      `So:\r\n\`\`\`json\r\n${json}\r\n\`\`\`\r\nDone [1].`,
    ]) {
      expect(lastJsonIn(answer)).toEqual({ value: JSON.parse(json) });
    }
  });
  fc.assert(property);
  expect([lastJsonIn('counting\n42'), lastJsonIn('{"cut": ')]).toEqual([{ value: 42 }, undefined]);
});

test('an answer is refused with its fault, and a schema that cannot be used before any work', async () => {
  const read = await readerOf({ id: 'a', output: { type: 'array', items: { type: 'string' } } });
  expect([await read('["x"]'), await read('["x", 1]'), await read(JSON.stringify(['x'.repeat(30_000)]))]).toEqual([
    { value: ['x'] },
    { problem: expect.stringContaining('#/1') },
    { problem: expect.stringContaining('limit') },
  ]);
  await expect(readerOf({ id: 'a', output: { $ref: '#/none' } })).rejects.toThrow(/task "a" is not a usable/);
});
