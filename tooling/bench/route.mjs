// Measures routing through the built command: ranking, gaps, how often a prompt hook speaks, and what it costs.
// Usage: node tooling/bench/route.mjs DATA_FOLDER [--collection FOLDER] [--agents FOLDER] [--cli FILE] [--only ranking|hook|everyday]
// The data is definitions from wshobson/agents, ToolE from HowieHwong/MetaTool and prompts from entireio/cli (all MIT).
// With a checkout of wshobson/agents as --collection, its definitions are also measured with their bodies.
// --agents takes a checkout of VoltAgent/awesome-claude-code-subagents (MIT), for everyday tasks.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { CHINESE, ENGLISH, EVERYDAY, FRESH, HELD_BACK, UNFIT } from './route-tasks.mjs';
import { median, parseLines } from './samples.mjs';

const text = { type: 'string' };
const { values, positionals } = parseArgs({
  options: { collection: text, agents: text, cli: text, only: text },
  allowPositionals: true,
});
const [data] = positionals;
if (!data) throw new Error('Usage: node tooling/bench/route.mjs DATA_FOLDER [--collection FOLDER]');
const cli = resolve(values.cli ?? fileURLToPath(new URL('../../apps/cli/dist/keelson.cjs', import.meta.url)));

const PROMPTS_PLAYED = 100;
const TIMED_CALLS = 11;

const scratch = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const rows = (name) => parseLines(readFileSync(join(data, name), 'utf8'));
const share = (items, holds) => `${((100 * items.filter(holds).length) / items.length).toFixed(1)}%`;

/** An empty repository, and a home folder that holds `files`. */
function machineWith(files, config, project = {}) {
  const [cwd, home] = ['project-', 'home-'].map((prefix) => mkdtempSync(join(scratch, prefix)));
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home };
  const all = files.map(([path, content]) => [join(home, path), content]);
  for (const [path, content] of Object.entries(project)) all.push([join(cwd, path), content]);
  if (config) all.push([join(cwd, '.keelson/config.jsonc'), JSON.stringify(config)]);
  for (const [path, content] of all) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  execFileSync('git', ['init', '-q'], { cwd, env });
  const node = (args, input = '') =>
    execFileSync(process.execPath, args, { cwd, env, input, encoding: 'utf8', maxBuffer: 2 ** 30 });
  let sessions = 0;
  return {
    node,
    route: (tasks) => {
      const routed = parseLines(
        node([cli, 'route', '--batch'], tasks.map(({ task }) => JSON.stringify(task)).join('\n')),
      );
      return tasks.map((task, at) => ({ ...task, ...routed[at] }));
    },
    prompt: (prompt) =>
      node(
        [cli, 'hook', 'claude'],
        JSON.stringify({ session_id: `s${++sessions}`, cwd, hook_event_name: 'UserPromptSubmit', prompt }),
      ),
  };
}

function ranking(title, routed) {
  const within = (first) =>
    share(routed, ({ owners, candidates }) => candidates.slice(0, first).some(({ name }) => owners.test(name)));
  console.log(
    `${title} (${routed.length}): first ${within(1)}, first five ${within(5)}, gap ${share(routed, ({ gap }) => gap)}`,
  );
}

function halves(title, routed, report = ranking) {
  for (const [half, name] of ['tuning', 'held back'].entries())
    report(
      `${title}, ${name}`,
      routed.filter((_, at) => at % 2 === half),
    );
}

function gaps(title, routed) {
  const confident = share(routed, ({ candidates }) => candidates[0].band === 'eligible');
  console.log(`${title} (${routed.length}): gap ${share(routed, ({ gap }) => gap)}, an eligible owner ${confident}`);
}

function installed(withBodies) {
  return rows('capabilities.jsonl').map(({ kind, path, frontmatter }, at) => {
    const source = withBodies && join(values.collection, path);
    const content =
      source && existsSync(source) ? readFileSync(source, 'utf8') : frontmatter ? `---\n${frontmatter}\n---\n` : '';
    const place = {
      skill: `skills/${basename(dirname(path))}/SKILL.md`,
      agent: `agents/${at}.md`,
      command: `commands/${basename(path)}`,
    };
    return [`.claude/${place[kind]}`, content];
  });
}

const measures = (part) => (values.only ?? part) === part;

if (values.agents && measures('everyday')) {
  const folder = join(values.agents, 'categories');
  const files = readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith('.md') && !path.endsWith('README.md'))
    .map((path) => [`.claude/agents/${basename(path)}`, readFileSync(join(folder, path), 'utf8')]);
  const { route } = machineWith(files, undefined, { 'package.json': '{}', 'index.js': '' });
  halves(`Everyday tasks among ${files.length} agents`, route(EVERYDAY), (title, routed) => {
    const count = (holds) => routed.filter(holds).length;
    const isOffered = ({ owners, offered = [] }) => offered.some((name) => owners.test(name));
    const isRight = (each) => (each.offered?.length ? isOffered(each) : each.owners.test(each.owner ?? ''));
    const [gap, offers] = [count(({ gap }) => gap), count(({ offered }) => offered?.length)];
    console.log(
      `${title} (${routed.length}): right owner taken or offered ${count(isRight)}, offers ${offers}, gaps ${gap}`,
    );
  });
  halves('  Nothing fits', route(UNFIT), gaps);
}

if (measures('ranking')) {
  const tools = Object.entries(JSON.parse(readFileSync(join(data, 'toole-tools.json'), 'utf8'))).map(
    ([name, description], at) => [
      `.claude/skills/${at}/SKILL.md`,
      `---\nname: ${JSON.stringify(name)}\ndescription: ${JSON.stringify(description)}\n---\n`,
    ],
  );
  const queries = rows('toole-queries.jsonl').map(({ query, tool }) => ({
    task: query,
    owners: { test: (name) => name === tool },
  }));
  halves('ToolE', machineWith(tools).route(queries));

  for (const withBodies of values.collection ? [false, true] : [false]) {
    const { route } = machineWith(installed(withBodies));
    console.log(withBodies ? 'With bodies' : 'Frontmatter only');
    ranking('  English, tuning', route([...ENGLISH, ...FRESH]));
    halves('  Chinese', route(CHINESE));
    ranking('  English, held back', route(HELD_BACK));
    halves('  Nothing fits', route(UNFIT), gaps);
  }
}

if (measures('hook')) {
  const files = installed(values.collection !== undefined);
  const [on, off] = [machineWith(files), machineWith(files, { plugins: { route: false } })];
  const turns = rows('developer-prompts.jsonl').filter(
    (_, at, all) => at % Math.floor(all.length / PROMPTS_PLAYED) === 0,
  );
  const told = turns.map((turn) => ({ ...turn, hint: /fits this task|no owner covers/.test(on.prompt(turn.prompt)) }));
  for (const [name, holds] of Object.entries({
    'no file': (n) => n === 0,
    'one file': (n) => n === 1,
    'more files': (n) => n > 1,
  })) {
    const some = told.filter((turn) => holds(turn.files_edited));
    console.log(`Prompts that changed ${name}: ${some.filter(({ hint }) => hint).length} of ${some.length} got a hint`);
  }

  const task = 'Make the checkout page usable with a screen reader';
  const calls = {
    'node -e 0': () => on.node(['-e', '0']),
    'prompt hook': () => on.prompt(task),
    'the same without route': () => off.prompt(task),
  };
  const times = Object.keys(calls).map(() => []);
  for (let round = 0; round < TIMED_CALLS; round++) {
    Object.values(calls).forEach((call, at) => {
      const start = performance.now();
      call();
      times[at].push(performance.now() - start);
    });
  }
  Object.keys(calls).forEach((name, at) => {
    console.log(
      `${name} (${files.length} installed): ${median(times[at]).toFixed(0)} ms, ratio ${(median(times[at]) / median(times[0])).toFixed(1)}`,
    );
  });
}
