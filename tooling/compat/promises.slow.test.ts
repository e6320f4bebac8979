import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT } from '#rig/keelson.ts';
import { read, scratchFolder } from '#rig/scratch.ts';
import { INSTALLED, OWN_FILES, restoreInstallation } from './installed.mjs';
import { readBack, restore, STORED } from './stored.mjs';
import { recordedSurface, surfaceOf } from './surface.mjs';
import { tour, visit } from './tour.mjs';

test('all that a release promised is still there, and all that is promised is recorded', {
  timeout: 600_000,
}, async () => {
  const visited = visit(CHECKOUT, scratchFolder());
  const { present, promised } = await surfaceOf(CHECKOUT, visited, tour(visited));
  const recorded = recordedSurface();
  expect
    .soft(
      recorded.filter((line) => !present.includes(line)),
      'A program may rely on these',
    )
    .toEqual([]);
  // Which optional JSON fields a tour meets depends on the machine, so only the fixed parts have to be recorded.
  const added = promised.filter((line) => !line.startsWith('json ') && !recorded.includes(line));
  expect(added, 'Run node tooling/compat/record.mjs to promise these').toEqual([]);
});

test.for(readdirSync(STORED))('what %s stored opens whole', (file) => {
  const visited = visit(CHECKOUT, scratchFolder());
  const facts = restore(file, visited.project);
  expect(facts).toMatchObject({ receipt: { ok: true }, accepted: expect.arrayContaining(['test_skipped']) });
  // Laid out under another home, it is like any state that a download brings.
  visited.command(['trust']);
  expect(readBack(visited)).toMatchObject(facts);
});

// The stored paths are those of Linux.
test.skipIf(process.platform === 'win32').for(readdirSync(INSTALLED))(
  'what %s installed can be uninstalled',
  (file) => {
    const folder = scratchFolder();
    const { project, git, command } = visit(CHECKOUT, folder);
    git('init', '-q');
    restoreInstallation(file, folder);
    expect(read(project, 'CLAUDE.md')).toContain('keelson');
    expect(command(['uninstall', '--yes']).status).toBe(0);
    for (const [path, text] of Object.entries(OWN_FILES)) expect(read(project, path)).toBe(text);
    expect(existsSync(join(project, '.mcp.json'))).toBe(false);
  },
);
