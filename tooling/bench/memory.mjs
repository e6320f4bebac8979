// Measures memory through the built command: what recall finds, how often a prompt hears nothing, and its speed.
// Usage: node tooling/bench/memory.mjs DATA_FOLDER [KEELSON_CJS]
// The data is LoCoMo (snap-research/locomo, CC BY-NC 4.0), prompts from entireio/cli (MIT), and commit subjects from
// honojs/hono and rollup/rollup (MIT).

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseLines } from './samples.mjs';

const [data, cli = fileURLToPath(new URL('../../apps/cli/dist/keelson.cjs', import.meta.url))] = process.argv.slice(2);
if (!data) throw new Error('Usage: node tooling/bench/memory.mjs DATA_FOLDER [KEELSON_CJS]');

const LARGE_STORE = 100_000;
const TIMED_CALLS = 21;
/** Questions that the conversation does not answer. */
const UNANSWERABLE = 5;

const scratch = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const env = { PATH: process.env.PATH, HOME: scratch, KEELSON_HOME: join(scratch, 'home') };

const node = (args, cwd, input = '') =>
  execFileSync(process.execPath, args, { cwd, env, input, encoding: 'utf8', maxBuffer: 2 ** 30 });
const rows = (name) => parseLines(readFileSync(join(data, name), 'utf8'));
const batch = (command, root, texts) =>
  parseLines(node([resolve(cli), command, '--batch'], root, texts.map((text) => JSON.stringify(text)).join('\n')));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function storeOf(texts) {
  const root = mkdtempSync(join(scratch, 'project-'));
  execFileSync('git', ['init', '-q'], { cwd: root, env });
  return { root, ids: texts.length > 0 ? batch('memorize', root, texts).map(({ id }) => id) : [] };
}

const prompts = rows('developer-prompts.jsonl').map(({ prompt }) => prompt);
const quietShare = (root) => mean(batch('recall', root, prompts).map(({ hits }) => !hits.some(({ fits }) => fits)));

const [recalls, told, quiet, spoken, asked] = [[], [], [], [], []];
for (const { sessions, qa } of JSON.parse(readFileSync(join(data, 'locomo.json'), 'utf8'))) {
  const turns = sessions.flatMap((session) => session.turns);
  const texts = turns.map(({ speaker, text }) => `${speaker}: ${text}`);
  const { root, ids } = storeOf(texts);
  const idOf = new Map(turns.map((turn, index) => [turn.dia_id, ids[index]]));
  const answerable = qa.filter(
    ({ category, evidence }) => category !== UNANSWERABLE && evidence.some((id) => idOf.has(id)),
  );
  const questions = answerable.map(({ question }) => question);
  for (const [index, { hits }] of batch('recall', root, questions).entries()) {
    const wanted = answerable[index].evidence.flatMap((turn) => idOf.get(turn) ?? []);
    recalls.push(mean(wanted.map((id) => hits.some((hit) => hit.id === id))));
    told.push(
      hits
        .filter(({ fits }) => fits)
        .slice(0, 3)
        .some(({ id }) => wanted.includes(id)),
    );
  }
  quiet.push(quietShare(root));
  spoken.push(...texts);
  asked.push(...questions);
}
console.log(`LoCoMo recall@10: ${mean(recalls).toFixed(3)} (${recalls.length} questions)`);
console.log(`Questions told of an answer unasked: ${mean(told).toFixed(3)}`);
console.log(`Prompts told nothing, by a LoCoMo store: ${mean(quiet).toFixed(3)} (${prompts.length} prompts)`);

const subjects = ['hono', 'rollup'].flatMap((name) => rows(`commits-${name}.jsonl`).map((row) => row.query_no_scope));
for (const size of [30, 100, subjects.length]) {
  const share = quietShare(storeOf(subjects.slice(0, size)).root);
  console.log(`Prompts told nothing, by ${size} commit subjects of other projects: ${share.toFixed(3)}`);
}

const { root } = storeOf([]);
const large = Array.from({ length: LARGE_STORE }, (_, n) => JSON.stringify(`${spoken[n % spoken.length]} (${n})`));
node([resolve(cli), 'memory', 'import'], root, large.join('\n'));
const empty = storeOf([]).root;

function timed(args, cwd, input) {
  const start = performance.now();
  node(args, cwd, input);
  return performance.now() - start;
}
const hookIn = (cwd) => (prompt, at) =>
  timed(
    [resolve(cli), 'hook', 'claude'],
    cwd,
    JSON.stringify({ session_id: `s${at}`, cwd, hook_event_name: 'UserPromptSubmit', prompt }),
  );
const TIMED = {
  [`One recall among ${LARGE_STORE} memories`]: (question) => timed([resolve(cli), 'recall', question, '--json'], root),
  'The whole prompt hook with them': hookIn(root),
  'The whole prompt hook with none': hookIn(empty),
};
for (const [name, time] of Object.entries(TIMED)) {
  const ratios = asked
    .slice(0, TIMED_CALLS)
    .map((question, at) => time(question, at) / timed(['-e', '0'], root))
    .sort((a, b) => a - b);
  console.log(`${name}: ${ratios[ratios.length >> 1].toFixed(1)} times \`node -e 0\``);
}
