// What Keelson's hooks add to a tool call in the real Claude Code, as a ratio to `node -e 0` in the same run.
//   node tooling/bench/hook-in-host.mjs [--rounds N] [--files N] [--calls-before N] [--quick] [--peer FOLDER_OF_cc-safety-net]
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { installedClaude } from '../scripts/hosts.mjs';
import { ROOT } from '../scripts/tools.mjs';
import { median } from './samples.mjs';

const text = (fallback) => ({ type: 'string', default: fallback });
const options = {
  rounds: text('25'),
  files: text('100'),
  'calls-before': text('0'),
  peer: { type: 'string' },
  cli: text(join(ROOT, 'apps/cli/dist/keelson.cjs')),
  quick: { type: 'boolean' },
};
const { values: flags } = parseArgs({ options });
const WARM_UP = 5;
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'keelson-bench-')));
const env = { HOME: join(scratch, 'home'), TMPDIR: scratch, PATH: process.env.PATH };
const fileIn = (root, index) => join(root, 'src', String(index % 500), `file${index}.js`);
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8' });

const CALLS = {
  read: (root, round) => ({ tool: 'Read', input: { file_path: fileIn(root, round + 1) } }),
  edit: (root, round) => ({
    tool: 'Edit',
    input: { file_path: fileIn(root, 1), old_string: `= ${round + 1};`, new_string: `= ${round + 2};` },
  }),
  'shell, known': (_, round) => ({
    tool: 'Bash',
    input: { command: `grep -n value src/2/file2.js | head -${round + 1}` },
  }),
  'shell, a script': (_, round) => ({ tool: 'Bash', input: { command: `./script ${round}` } }),
};

const SET_UPS = {
  none() {},
  Keelson: (root) => run(root, process.execPath, flags.cli, 'init', '--host', 'claude', '--yes'),
  ...(!flags.quick && {
    'Keelson, no server'(root) {
      SET_UPS.Keelson(root);
      rmSync(join(root, '.mcp.json'));
    },
    'two empty hooks': (root) => hookUp(root, ['PreToolUse', 'PostToolUse'], ':'),
  }),
  ...(flags.peer && {
    'cc-safety-net'(root) {
      const { bin } = JSON.parse(readFileSync(join(flags.peer, 'package.json'), 'utf8'));
      hookUp(
        root,
        ['PreToolUse'],
        `"${process.execPath}" "${join(flags.peer, bin['cc-safety-net'])}" hook --claude-code`,
      );
    },
  }),
};

function hookUp(root, events, command) {
  const hooks = Object.fromEntries(events.map((event) => [event, [{ hooks: [{ type: 'command', command }] }]]));
  mkdirSync(join(root, '.claude'));
  writeFileSync(join(root, '.claude/settings.json'), JSON.stringify({ hooks }));
}

function template() {
  const root = join(scratch, 'template');
  for (let index = 0; index < Number(flags.files); index++) {
    mkdirSync(dirname(fileIn(root, index)), { recursive: true });
    writeFileSync(
      fileIn(root, index),
      `export const value = ${index};\n${'// A line.\n'.repeat(index < 100 ? 100 : 0)}`,
    );
  }
  // Not a shell script, which Keelson would read.
  cpSync(run(root, 'sh', '-c', 'ls /bin/true /usr/bin/true 2>/dev/null | head -1').trim(), join(root, 'script'));
  run(root, 'git', 'init', '-q');
  run(root, 'git', 'add', '-A');
  run(
    root,
    'git',
    '-c',
    'user.name=B',
    '-c',
    'user.email=b@example.invalid',
    '-c',
    'gc.auto=0',
    'commit',
    '-qm',
    'Start',
  );
  return root;
}

/** A session that makes one call at a time. A call lasts from the model's reply to its next request. */
async function startSession(startModel, root) {
  let [asked, reply] = [];
  const nextRequest = () => new Promise((resolve) => (asked = resolve));
  const model = await startModel((request) => {
    asked(request);
    model.requests.length = 0;
    return new Promise((resolve) => (reply = resolve));
  });
  const first = nextRequest();
  const rights = ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'];
  const quiet = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1' };
  const host = spawn(installedClaude(), ['-p', 'Change the value in file1.js', ...rights], {
    cwd: root,
    env: { ...env, ...quiet, ANTHROPIC_BASE_URL: model.url, ANTHROPIC_API_KEY: 'scripted' },
    stdio: 'ignore',
  });
  await first;
  async function time(call) {
    const [next, started] = [nextRequest(), performance.now()];
    reply(call);
    const { messages } = await next;
    const ms = performance.now() - started;
    const last = JSON.stringify(messages.slice(-2));
    if (last.includes('"is_error":true')) throw new Error(`A call failed: ${last}`);
    return ms;
  }
  const end = () => new Promise((ended) => host.once('exit', ended).kill()).then(model.close);
  return { root, pid: host.pid, time, end };
}

/** Ages the server through the installed hook. From the host, so many calls would also lengthen its conversation. */
async function makeEarlierCalls({ root, pid }) {
  const [transcript] = readdirSync(join(env.HOME, '.claude/projects', root.replace(/\W/g, '-')));
  const launcher = readFileSync(join(env.HOME, '.keelson/bin/keelson'), 'utf8').replace('$PPID', pid);
  writeFileSync(join(scratch, 'launcher'), launcher);
  for (let index = 0; index < Number(flags['calls-before']); index++) {
    // A host that waits long for its model asks again.
    if (index % 250 === 0)
      for (const each of Object.values(sessions)) await each.time(CALLS['shell, known'](each.root, index));
    const { tool, input } = CALLS[index % 5 ? 'read' : 'shell, known'](root, index % (Number(flags.files) - 1));
    const call = {
      session_id: transcript.split('.')[0],
      cwd: root,
      tool_name: tool,
      tool_input: input,
      tool_use_id: `${index}`,
    };
    for (const hook_event_name of ['PreToolUse', 'PostToolUse']) {
      const input = JSON.stringify({ ...call, hook_event_name });
      spawnSync('/bin/sh', [join(scratch, 'launcher'), 'hook', 'claude'], { env, input });
    }
  }
}

const sessions = {};
try {
  mkdirSync(env.HOME);
  const outfile = join(scratch, 'model.mjs');
  await build({
    entryPoints: [join(ROOT, 'packages/host-kit/src/model.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
  });
  const { startModel } = await import(outfile);
  const source = template();
  const roots = Object.entries(SET_UPS).map(([name, setUp], at) => {
    const root = join(scratch, `project${at}`);
    run(scratch, 'git', 'clone', '-q', source, root);
    setUp(root);
    return [name, root];
  });
  for (const [name, root] of roots) {
    // Git rereads every file that is as new as its index.
    run(root, 'sh', '-c', 'sleep 1; git status');
    sessions[name] = await startSession(startModel, root);
  }
  await makeEarlierCalls(sessions.Keelson);

  // The sessions take turns, so that a busy moment falls on all alike.
  const samples = {};
  for (let round = 0; round < WARM_UP + Number(flags.rounds); round++) {
    const take = (name, ms) => {
      if (round >= WARM_UP) samples[name] = [...(samples[name] ?? []), ms];
    };
    for (const [kind, callOf] of Object.entries(CALLS)) {
      const started = performance.now();
      spawnSync(process.execPath, ['-e', '0'], { env });
      take('node', performance.now() - started);
      for (const [name, { root, time }] of Object.entries(sessions)) take(name + kind, await time(callOf(root, round)));
    }
  }
  const node = median(samples.node);
  const row = (kind) =>
    Object.keys(sessions).map((name) => {
      const [own, none] = [median(samples[name + kind]), median(samples[`none${kind}`])];
      return name === 'none' ? ['without, ms', Math.round(none)] : [name, Number(((own - none) / node).toFixed(2))];
    });
  console.table(Object.fromEntries(Object.keys(CALLS).map((kind) => [kind, Object.fromEntries(row(kind))])));
  const server = readFileSync(join(env.HOME, `.keelson/inboxes/${sessions.Keelson.pid}-claude/server`), 'utf8').trim();
  const megabytes = Math.round(Number(run(scratch, 'ps', '-o', 'rss=', '-p', server)) / 1024);
  console.log(
    `\`node -e 0\`: ${Math.round(node)} ms. The server: ${megabytes} MB. ${cpus().length} × ${cpus()[0].model}.`,
  );
} finally {
  await Promise.all(Object.values(sessions).map(({ end }) => end()));
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
}
