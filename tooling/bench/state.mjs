// How large the state grows: node tooling/bench/state.mjs [TURNS] [CAP IN MB]
// One turn in five edits a file, runs a script and finishes. The others are questions. An untracked 15 MB database
// changes in every turn, and a 1 MB one while each script runs. The plugins are the real ones, in one process.
import { randomBytes } from 'node:crypto';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Harness } from '../../packages/plugin-kit/dist/testing.js';
import { bytesOf, filesUnder } from '../../packages/workspace/dist/index.js';
import gates from '../../plugins/gates/dist/index.js';
import intake from '../../plugins/intake/dist/index.js';
import report from '../../plugins/report/dist/index.js';
import rollback from '../../plugins/rollback/dist/index.js';
import spine from '../../plugins/spine/dist/index.js';
import verify from '../../plugins/verify/dist/index.js';

const [turns = 2_000, maxMegabytes] = process.argv.slice(2).map(Number);
const harness = new Harness([gates, intake, spine, verify, report, rollback], {
  files: Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`src/${at}.js`, `// ${at}\n`.repeat(400)])),
  project: { checks: ['true'] },
  options: { report: { maxMegabytes } },
});
const { root } = harness.project;
const state = join(root, '.keelson', 'state');
const megabytes = (folder) => Number((bytesOf(filesUnder(join(state, folder))) / 2 ** 20).toFixed(1));

try {
  writeFileSync(join(root, 'dev.sqlite'), randomBytes(15 * 2 ** 20));
  const rows = {};
  let largest = 0;
  for (let turn = 1; turn <= turns; turn++) {
    writeFileSync(join(root, 'dev.sqlite'), randomBytes(4096), { flag: 'r+' });
    const [session, path] = [`session-${Math.floor(turn / 40)}`, `src/${turn % 100}.js`];
    if (turn % 5) await harness.play([{ prompt: 'What does it do?' }, { read: path }, { stop: 'This.' }], session);
    else {
      const script = { shell: 'node seed.js', changes: { 'cache.db': randomBytes(2 ** 20) } };
      const edit = { edit: path, content: `// ${turn}\n`.repeat(400) };
      await harness.play([{ prompt: 'Reword the comment' }, { read: path }, edit, script], session);
      await harness.call('finish', {}, session);
      await harness.play([{ stop: 'Done.' }], session);
    }
    if (turn % 50 === 0) largest = Math.max(largest, megabytes(''));
    if (turn !== 4 && turn % Math.ceil(turns / 4) !== 0) continue;
    const runs = readdirSync(join(state, 'default', 'runs')).length;
    rows[`turn ${turn}`] = { 'state, MB': megabytes(''), 'of it, objects': megabytes('git'), runs };
  }
  console.table(rows);
  console.log(`At most ${largest} MB. The folder's mode is ${(statSync(state).mode & 0o777).toString(8)}.`);
} finally {
  harness.dispose();
}
