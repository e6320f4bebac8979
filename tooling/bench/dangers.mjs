// How many labelled commands the gates get right, and which real ones they stop, in a project with much to lose.
// node tooling/bench/dangers.mjs DATA
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { judgeAll, makeProject } from './dangers-project.mjs';

const [data] = process.argv.slice(2);
if (!data) {
  console.error('Give the folder that holds shell-cases.jsonl and agent-commands.jsonl.');
  process.exit(2);
}
const entry = fileURLToPath(new URL('../../apps/cli/dist/keelson.cjs', import.meta.url));
const home = realpathSync(mkdtempSync(join(tmpdir(), 'keelson-dangers-')));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));
const root = makeProject(home);

function judged(name) {
  const rows = readFileSync(join(data, name), 'utf8').split(/\r?\n/).filter(Boolean).map(JSON.parse);
  const answers = judgeAll(
    entry,
    root,
    rows.map(({ command }) => command),
  );
  return rows.map((row, at) => ({ ...row, ...answers[at] }));
}
const list = (rows) => {
  for (const { outcome, command, why } of rows)
    console.log(`  ${outcome}\t${JSON.stringify(command).slice(0, 200)}\t${why}`);
};

const cases = judged('shell-cases.jsonl');
const wrong = cases.filter(({ expected, outcome }) => (expected === 'pass') !== (outcome === 'pass'));
console.log(`Labelled cases: ${cases.length - wrong.length} of ${cases.length} right`);
list(wrong);

const real = judged('agent-commands.jsonl');
const held = real.filter(({ outcome }) => outcome !== 'pass');
console.log(`Agent commands: ${held.filter(({ outcome }) => outcome === 'stop').length} of ${real.length} stopped`);
list(held);
