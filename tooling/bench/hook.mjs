// Times the installed hook as a whole process, against `node -e 0` in the same run.
//   node tooling/bench/hook.mjs [--rounds N] [--quick] [--cpu] [--peer FOLDER_OF_cc-safety-net]

import { execFileSync, spawnSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../scripts/tools.mjs';
import { fillRun } from './hook-history.mjs';
import { median } from './samples.mjs';

const { values: flags } = parseArgs({
  options: {
    rounds: { type: 'string', default: '31' },
    quick: { type: 'boolean' },
    cpu: { type: 'boolean' },
    peer: { type: 'string' },
  },
});
const WARM_UP = 3;
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'keelson-bench-')));
const env = { HOME: join(scratch, 'home'), PATH: process.env.PATH };
let calls = 0;

function project(name, files) {
  const root = join(scratch, name);
  for (let index = 0; index < files; index++) {
    const path = join(root, 'src', String(index % 500), `file${index}.js`);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `export const value = ${index};\n`.repeat(files > 1000 ? 1 : 200));
  }
  const git = (...args) =>
    execFileSync(
      'git',
      ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.invalid', '-c', 'gc.auto=0', ...args],
      { cwd: root, env },
    );
  git('init', '-q');
  execFileSync(process.execPath, [join(ROOT, 'apps/cli/dist/keelson.cjs'), 'init', '--yes', '--mode', 'balanced'], {
    cwd: root,
    env,
  });
  // Git rereads every file that is as new as its index.
  execFileSync('sleep', ['1.1']);
  git('add', '-A');
  git('commit', '-qm', 'Start');
  return root;
}

/** With `--cpu` it is processor time, which a busy machine does not stretch. */
function timed(program, args, cwd, input) {
  const [first, ...rest] = [
    ...(flags.cpu ? ['bash', '-c', 'TIMEFORMAT="%3U %3S"; time "$@"', '-'] : []),
    program,
    ...args,
  ];
  const started = performance.now();
  const { stdout, stderr } = spawnSync(first, rest, {
    cwd,
    env: { ...env, CLAUDE_PROJECT_DIR: cwd },
    input,
    encoding: 'utf8',
  });
  const [user, system] = stderr.trim().split(/\s/).slice(-2).map(Number);
  const ms = flags.cpu ? (user + system) * 1000 : performance.now() - started;
  if (/"deny"|"ask"|systemMessage/.test(stdout)) throw new Error(`A hook that should pass said: ${stdout}`);
  return ms;
}

const payload = (cwd, hook_event_name, fields) =>
  JSON.stringify({ session_id: 'bench', cwd, hook_event_name, ...fields });
const hookOf = (root) =>
  JSON.parse(readFileSync(join(root, '.claude/settings.json'), 'utf8')).hooks.PreToolUse[0].hooks[0].command;

const callsIn = (root, file_path = join(root, 'src/0/file0.js')) => ({
  read: ['Read', { file_path }],
  edit: ['Edit', { file_path, old_string: '0', new_string: '1' }],
  'shell read': ['Bash', { command: 'git log --oneline | head -20 && grep -rn "value" src/1 2>/dev/null' }],
  'shell write': ['Bash', { command: "sed -i 's/0/1/' src/0/file0.js" }],
  'shell delete': ['Bash', { command: 'rm src/1/file1.js' }],
  'shell unknown': ['Bash', { command: 'cd src && npm test 2>&1 | tail -30' }],
});

function peerHook() {
  const { bin } = JSON.parse(readFileSync(join(flags.peer, 'package.json'), 'utf8'));
  return [join(flags.peer, bin['cc-safety-net']), 'hook', '--claude-code'];
}

/** Each round times every case and the baseline in turn, so that a busy moment falls on all alike. */
function measure(root) {
  const hook = hookOf(root);
  const samples = {};
  for (let round = -WARM_UP; round < Number(flags.rounds); round++) {
    const take = (name, ms) => {
      if (round >= 0) samples[name] = [...(samples[name] ?? []), ms];
    };
    for (const [name, [tool_name, tool_input]] of Object.entries(callsIn(root))) {
      const call = { tool_name, tool_input, tool_use_id: `toolu_${++calls}` };
      take('node', timed(process.execPath, ['-e', '0'], root, ''));
      take(`before ${name}`, timed('/bin/sh', ['-c', hook], root, payload(root, 'PreToolUse', call)));
      if (name === 'edit') appendFileSync(tool_input.file_path, `// ${calls}\n`);
      take(`after ${name}`, timed('/bin/sh', ['-c', hook], root, payload(root, 'PostToolUse', call)));
      if (flags.peer && name === 'shell unknown')
        take('cc-safety-net', timed(process.execPath, peerHook(), root, payload(root, 'PreToolUse', call)));
    }
    take('(git status alone)', timed('git', ['--no-optional-locks', 'status', '--porcelain', '-uall'], root, ''));
    take(
      'prompt',
      timed(
        '/bin/sh',
        ['-c', hook],
        root,
        payload(root, 'UserPromptSubmit', { session_id: 'other', prompt: 'What is value?' }),
      ),
    );
    take('stop', timed('/bin/sh', ['-c', hook], root, payload(root, 'Stop', { session_id: 'other' })));
  }
  const { node, ...cases } = samples;
  const ratios = Object.entries(cases).map(([name, times]) => [name, (median(times) / median(node)).toFixed(2)]);
  return {
    ...Object.fromEntries(ratios),
    'node -e 0, ms': median(node).toFixed(0),
    'peak memory, MB': peakMemory(root),
  };
}

function peakMemory(root) {
  const [probe, result] = [join(scratch, 'probe.cjs'), join(scratch, 'peak')];
  writeFileSync(
    probe,
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(result)}, String(process.resourceUsage().maxRSS)));`,
  );
  const peaks = Object.values(callsIn(root)).flatMap(([tool_name, tool_input]) => {
    const call = { tool_name, tool_input, tool_use_id: `toolu_${++calls}` };
    return ['PreToolUse', 'PostToolUse'].map((event) => {
      // Through a shell, since a child's peak starts from that of the process that forked it.
      timed(
        '/bin/sh',
        ['-c', `(export NODE_OPTIONS='--require ${probe}'; ${hookOf(root)}); true`],
        root,
        payload(root, event, call),
      );
      return existsSync(result) ? Number(readFileSync(result, 'utf8')) / 1024 : Number.NaN;
    });
  });
  return Math.max(...peaks).toFixed(0);
}

try {
  mkdirSync(env.HOME);
  const settings = [
    ['fresh run', 100, 0],
    ...(flags.quick
      ? []
      : [
          ['5,000 events', 2_500, 5_000],
          ['50,000 files', 50_000, 0],
        ]),
  ];
  const table = {};
  for (const [name, files, events] of settings) {
    console.error(`Measuring: ${name}`);
    const root = project(String(files), files);
    timed(
      '/bin/sh',
      ['-c', hookOf(root)],
      root,
      payload(root, 'UserPromptSubmit', { prompt: 'Change the value to 1' }),
    );
    if (events > 0) await fillRun(root, env.HOME, events);
    for (const [row, value] of Object.entries(measure(root))) table[row] = { ...table[row], [name]: Number(value) };
  }
  console.log(
    `Median time as a ratio to \`node -e 0\`. Node ${process.version}, ${cpus().length} × ${cpus()[0].model}.`,
  );
  console.table(table);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
