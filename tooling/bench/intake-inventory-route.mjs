// Measures the first three stages through the built command: classification, routing and the speed of a scan.
// Usage: node tooling/bench/intake-inventory-route.mjs DATA_FOLDER [KEELSON_CJS]
// The data is prompts from entireio/cli, definitions from wshobson/agents, and ToolE from HowieHwong/MetaTool (all MIT).

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { median, parseLines } from './samples.mjs';

const [data, cli = fileURLToPath(new URL('../../apps/cli/dist/keelson.cjs', import.meta.url))] = process.argv.slice(2);
if (!data) throw new Error('Usage: node tooling/bench/intake-inventory-route.mjs DATA_FOLDER [KEELSON_CJS]');

const INSTALLED = 2_000;
const TIMED_CALLS = 11;

const scratch = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const rows = (name) => parseLines(readFileSync(join(data, name), 'utf8'));
const share = (items, holds) => `${items.filter(holds).length} of ${items.length}`;

/** An empty project, and a home folder that holds `files`. */
function machineWith(files) {
  const [cwd, home] = ['project-', 'home-'].map((prefix) => mkdtempSync(join(scratch, prefix)));
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home };
  for (const [path, text] of files) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }
  execFileSync('git', ['init', '-q'], { cwd, env });
  const node = (args, input = '') =>
    execFileSync(process.execPath, args, { cwd, env, input, encoding: 'utf8', maxBuffer: 2 ** 30 });
  const batch = (command, texts) =>
    parseLines(node([resolve(cli), command, '--batch'], texts.map((text) => JSON.stringify(text)).join('\n')));
  return { node, batch };
}

const turns = rows('developer-prompts.jsonl');
const classified = machineWith([]).batch(
  'classify',
  turns.map(({ prompt }) => prompt),
);
for (const edited of [false, true]) {
  const paths = classified.filter((_, at) => turns[at].files_edited > 0 === edited).map(({ path }) => path);
  for (const path of ['fast_path', 'regulated_path']) {
    console.log(
      `turns that changed ${edited ? 'files' : 'nothing'}, ${path}: ${share(paths, (each) => each === path)}`,
    );
  }
}

const tools = Object.entries(JSON.parse(readFileSync(join(data, 'toole-tools.json'), 'utf8'))).map(
  ([name, description], at) => [
    `.claude/skills/${at}/SKILL.md`,
    `---\nname: ${JSON.stringify(name)}\ndescription: ${JSON.stringify(description)}\n---\n`,
  ],
);
const queries = rows('toole-queries.jsonl');
const routed = machineWith(tools).batch(
  'route',
  queries.map(({ query }) => query),
);
for (const first of [1, 5]) {
  const hit = ({ tool }, at) => routed[at].candidates.slice(0, first).some(({ name }) => name === tool);
  console.log(`ToolE, the right tool in the first ${first}: ${share(queries, hit)}`);
}

const definitions = rows('capabilities.jsonl').filter(({ frontmatter }) => frontmatter);
const { node } = machineWith(
  Array.from({ length: INSTALLED }, (_, at) => {
    const { kind, frontmatter, body_chars } = definitions[at % definitions.length];
    const path = kind === 'skill' ? `.claude/skills/${at}/SKILL.md` : `.claude/${kind}s/${at}.md`;
    return [path, `---\n${frontmatter.replace(/^name: .*/m, `$&-${at}`)}\n---\n${'x'.repeat(body_chars)}`];
  }),
);
const CALLS = {
  'node -e 0': ['-e', '0'],
  'inventory, cold': [resolve(cli), 'inventory', '--refresh'],
  'inventory, cached': [resolve(cli), 'inventory'],
  'route, cached': [resolve(cli), 'route', 'Make the checkout page usable with a screen reader'],
};
const times = Object.keys(CALLS).map(() => []);
for (let round = 0; round < TIMED_CALLS; round++) {
  Object.values(CALLS).forEach((args, at) => {
    const start = performance.now();
    node(args);
    times[at].push(performance.now() - start);
  });
}
const medians = times.map(median);
Object.keys(CALLS).forEach((name, at) => {
  console.log(
    `${name} (${INSTALLED} installed): ${medians[at].toFixed(0)} ms, ratio ${(medians[at] / medians[0]).toFixed(1)}`,
  );
});
