import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { jsonSchemaOf, PACKET_ID } from '@keelson/protocol';
import { expect, test } from 'vitest';

test('every packet has its own versioned id, and a JSON Schema', async () => {
  const files = readdirSync(import.meta.dirname).filter((file) => /(?<!\.test)\.ts$/.test(file));
  const owners = await Promise.all(files.map((file) => import(join(import.meta.dirname, file))));
  const packets = owners.flatMap(Object.values).filter((value) => value.id && value.stage);
  expect(new Set(packets.map(({ id }) => id)).size).toBe(packets.length);
  expect(packets.length).toBeGreaterThan(15);
  for (const { id, schema } of packets) {
    expect([id, jsonSchemaOf(schema).type]).toEqual([
      expect.stringMatching(PACKET_ID),
      expect.stringMatching(/object|array/),
    ]);
  }
});
