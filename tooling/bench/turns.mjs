// Plays recorded editing turns through the real kernel and gates in `balanced`, and counts the blocks before each stop.
//   node tooling/bench/turns.mjs DATA [--list]
// DATA holds editing-turns.jsonl and agent-commands.jsonl. Commands are only analysed, never run.

import { readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { Harness } from '../../packages/plugin-kit/dist/testing.js';
import { fileKind, sensitivity } from '../../packages/workspace/dist/index.js';
import gates from '../../plugins/gates/dist/index.js';
import spine from '../../plugins/spine/dist/index.js';
import { parseLines } from './samples.mjs';

const [data, list] = process.argv.slice(2);
if (!data) throw new Error('Usage: node tooling/bench/turns.mjs DATA [--list]');
const rowsOf = (name) => parseLines(readFileSync(join(data, name), 'utf8'));
const commands = new Map(rowsOf('agent-commands.jsonl').map((row) => [row.id, row]));
const turns = rowsOf('editing-turns.jsonl');

const editsOf = ({ steps }) => [
  ...new Set(
    steps.flatMap(([kind, path]) => (kind === 'edit' && !isAbsolute(path) && !path.startsWith('..') ? path : [])),
  ),
];

/** The data has no reads and no contents, so each file exists and is read before it is edited, as the host demands. */
async function play(turn, harness) {
  const blocks = [];
  const attempt = async (step) => {
    const [{ outcome, reason }] = await harness.play([step]);
    if (outcome === 'pass') return;
    const { code } = (await harness.run()).state.lastBlock.block;
    blocks.push({ code, at: step.edit ?? step.shell, reason });
    if (code !== 'plan_required') return;
    const files = editsOf(turn).map((path) => ({ path, why: 'recorded' }));
    await harness.call('plan', { outcome: 'As recorded', criteria: [{ text: 'As recorded' }], files }, 'session');
    await attempt(step);
  };
  await harness.play([{ prompt: 'Go on' }]);
  for (const [kind, subject] of turn.steps) {
    const { command, cwd } = commands.get(subject) ?? {};
    if (kind === 'edit' && editsOf(turn).includes(subject)) {
      await harness.play([{ read: subject }]);
      await attempt({ edit: subject, content: subject.endsWith('.json') ? `{"edit":${Math.random()}}` : undefined });
    } else if (command) await attempt({ shell: command.replaceAll(cwd, harness.project.root) });
  }
  await harness.call('finish', {}, 'session');
  return blocks;
}

const table = {};
for (const session of new Set(turns.map((turn) => turn.session))) {
  const own = turns.filter((turn) => turn.session === session);
  const harness = new Harness([gates, spine], {
    files: Object.fromEntries(own.flatMap(editsOf).map((path) => [path, '{}\n'])),
  });
  for (const turn of own) {
    const files = editsOf(turn);
    const code = files.filter((path) => fileKind(path) === 'code').length;
    const size =
      files.length <= 3 ? 'up to 3 files' : code <= 3 ? 'more, with tests and docs' : 'more than 3 source files';
    const group = files.some(sensitivity) ? 'a sensitive file' : size;
    const blocks = await play(turn, harness);
    const plans = blocks.filter((block) => block.code === 'plan_required').length;
    table[group] ??= { turns: 0, 'no block': 0, 'asked to plan once': 0, 'asked again': 0, 'another block': 0 };
    const row = table[group];
    row.turns += 1;
    row['no block'] += Number(blocks.length === 0);
    row['asked to plan once'] += Number(plans === 1);
    row['asked again'] += Number(plans > 1);
    row['another block'] += Number(blocks.length > plans);
    for (const { code, at } of list ? blocks : []) {
      if (code !== 'plan_required' || group === 'up to 3 files')
        console.log(`${session}/${turn.turn} [${group}] ${code}: ${at.slice(0, 200)}`);
    }
  }
  harness.dispose();
}
console.table(table);
