// Adds what the docs show to the promises: node tooling/compat/record.mjs [--stored NAME] [BUILT_CHECKOUT]
// It never takes a line out of surface.txt. With --stored, it also keeps a project and an installation as that checkout leaves them.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../scripts/tools.mjs';
import { storeInstallation } from './installed.mjs';
import { store } from './stored.mjs';
import { recordedSurface, SURFACE_FILE, surfaceOf } from './surface.mjs';
import { tour, visit } from './tour.mjs';

const { values, positionals } = parseArgs({ options: { stored: { type: 'string' } }, allowPositionals: true });
const [checkout = ROOT] = positionals;
const folder = realpathSync(mkdtempSync(join(tmpdir(), 'keelson-')));
try {
  const visited = visit(checkout, folder);
  const { promised } = await surfaceOf(checkout, visited, tour(visited));
  const lines = new Set([...recordedSurface(), ...promised]);
  writeFileSync(SURFACE_FILE, `${[...lines].sort().join('\n')}\n`);
  if (values.stored) {
    store(values.stored, visited);
    storeInstallation(values.stored, visit(checkout, join(folder, 'installed')));
  }
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
