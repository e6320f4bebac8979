import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CHECKOUT } from '#rig/keelson.ts';
import { scratchFolder } from '#rig/scratch.ts';
import { readBack, restore, STORED } from './stored.mjs';
import { recordedSurface, surfaceOf } from './surface.mjs';
import { tour, visit } from './tour.mjs';

test('all that a release offered is still there, and all that is offered is recorded', { timeout: 600_000 }, () => {
  const visited = visit(CHECKOUT, scratchFolder());
  const present = surfaceOf(CHECKOUT, visited, tour(visited));
  const recorded = recordedSurface();
  expect
    .soft(
      recorded.filter((line) => !present.includes(line)),
      'A program may rely on these',
    )
    .toEqual([]);
  // Which optional JSON fields a tour meets depends on the machine, so only the fixed parts have to be recorded.
  const added = present.filter((line) => !line.startsWith('json ') && !recorded.includes(line));
  expect(added, 'Run node tooling/compat/record.mjs to promise these').toEqual([]);
});

test.for(readdirSync(STORED))('what %s stored opens whole', (file) => {
  const visited = visit(CHECKOUT, scratchFolder());
  const facts = restore(file, visited.project);
  expect(facts).toMatchObject({ receipt: { ok: true }, accepted: expect.arrayContaining(['test_skipped']) });
  expect(readBack(visited)).toMatchObject(facts);
});
