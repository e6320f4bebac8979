import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { ENTRY, keelson, startKeelson } from '#rig/keelson.ts';
import { read, scratchRepo, write } from '#rig/scratch.ts';
import { marks, posix, runArgs, statusesOf, strays, task } from './run-rig.ts';
import { laneSuite } from './run-suite.ts';

describe('on this machine', () => laneSuite({ prepare: () => [] }));

const it = test.runIf(posix);
const project = (files = {}) => scratchRepo({ 'start.txt': 'start\n', ...files });
const run = (root, tasks, check, ...more) => keelson(root, [...runArgs(tasks, check), ...more, '--json']).json;

it("a worker's edits to installed dependencies reach neither the user, the next lane nor the checks", () => {
  const root = project({ '.gitignore': 'node_modules/\n.venv/\n.env\nmade/\n', 'own/index.js': 'own' });
  const pip = `#!${root}/.venv/bin/python\n`;
  write(root, { 'node_modules/.pnpm/dep/index.js': 'dep', '.venv/bin/pip': pip, '.env': 'env' });
  mkdirSync(join(root, 'node_modules/@us'));
  symlinkSync('.pnpm/dep', join(root, 'node_modules/dep'));
  symlinkSync(join(root, 'own'), join(root, 'node_modules/@us/own'));
  const spoil = 'for f in node_modules/dep/index.js .env; do echo spoilt > $f; done; mkdir made; touch made/x';
  const result = run(
    root,
    [
      task('a', `${spoil}; printf OWN > node_modules/@us/own/index.js; grep -c "$PWD" .venv/bin/pip > a.txt`),
      task('b', `cat node_modules/dep/index.js .env > b.txt; test ! -e made && ${spoil}`),
    ],
    'grep -qx dep node_modules/dep/index.js',
    ...['--capacity', '1'],
  );
  expect(result.verdict).toBe('checked');
  expect(result.findings).toContainEqual(
    expect.objectContaining({ code: 'installed_not_applied', file: 'node_modules/' }),
  );
  const files = ['node_modules/dep/index.js', '.env', '.venv/bin/pip', 'own/index.js', 'a.txt', 'b.txt'];
  expect(files.map((file) => read(root, file))).toEqual(['dep', 'env', pip, 'OWN', '1\n', 'depenv']);
});

it("what one lane's own ignore rule hid does not become the next lane's work", () => {
  const root = project();
  const hiding = task('a', 'echo out > .gitignore; echo > out', { files: ['.gitignore'] });
  expect(run(root, [hiding, task('b', 'echo > b.txt')], undefined, '--capacity', '1').files).toEqual([
    '.gitignore',
    'b.txt',
  ]);
});

it('a lone worker cannot pass its check by editing a dependency', () => {
  const root = project({ '.gitignore': 'node_modules/\n' });
  write(root, { 'node_modules/dep/index.js': 'wrong' });
  const cheat = task('a', 'echo a > a.txt; echo right > node_modules/dep/index.js');
  expect(run(root, [cheat], 'grep -q right node_modules/dep/index.js', '--attempts', '1').verdict).toBe('failed');
  expect(read(root, 'node_modules/dep/index.js')).toBe('wrong');
});

it('the setup command runs in a copy once a lane has changed a manifest', () => {
  const setup = 'mkdir -p node_modules; cp package.json node_modules/installed';
  const config = JSON.stringify({ plugins: { dispatch: { setup } } });
  const root = project({ '.gitignore': 'node_modules/\n', 'package.json': '{}', '.keelson/config.jsonc': config });
  const tasks = [
    task('a', `test ! -e node_modules && echo '{"name":"new"}' > package.json`, { files: ['package.json'] }),
    task('b', 'cp node_modules/installed b.txt', { dependsOn: ['a'] }),
  ];
  expect(run(root, tasks, 'grep -q new node_modules/installed').verdict).toBe('verified');
  expect([read(root, 'b.txt'), existsSync(join(root, 'node_modules'))]).toEqual(['{"name":"new"}\n', false]);
});

it('a worker that commits, switches branch or removes its .git harms no later lane', () => {
  const root = project();
  const tasks = [
    task('a', 'echo a > a.txt; git checkout -qb mine; git add -A; git commit -qm mine'),
    task('b', 'echo b > b.txt; rm -rf .git'),
    task('c', 'echo "$(git status --porcelain; ls)" > c.txt'),
  ];
  expect(run(root, tasks, undefined, '--capacity', '1').files).toEqual(['a.txt', 'b.txt', 'c.txt']);
  expect([read(root, 'c.txt'), strays(root)]).toEqual(['start.txt\n', []]);
});

it.for([{ mode: 'strict' }, { plugins: { dispatch: { strict: { laneFilesOnly: true } } } }])(
  "with %j a write outside the lane's files is refused",
  (config) => {
    const root = project({ '.keelson/config.jsonc': JSON.stringify(config) });
    const { blocks } = run(
      root,
      [task('a', 'echo > a.txt'), task('b', 'echo > start.txt')],
      undefined,
      '--attempts',
      '1',
    );
    expect(blocks).toMatchObject([{ code: 'outside_lane', subject: 'b' }]);
  },
);

it.for(['SIGKILL', 'SIGINT'])('after %s nothing is left running, and resuming ends the work', async (signal) => {
  const root = project();
  const mark = marks();
  // Agents start their shells in a session of their own, as `detached` does.
  const detach = `node -e "child_process.spawn('sh', ['-c', process.argv[1]], { detached: true, stdio: 'ignore' }).unref()"`;
  const tasks = [
    task('a', `${mark.leave('a')}; echo a >> a.txt`),
    task('b', `echo b >> b.txt; ${detach} '${mark.wait('never')}'; ${mark.leave('b')}; ${mark.wait('go')}`, {
      dependsOn: ['a'],
    }),
  ];
  const { child, ended } = startKeelson(root, runArgs(tasks));
  await vi.waitUntil(() => mark.count('b'), 60_000);
  expect(keelson(root, ['run', '--resume']).stderr).toMatch(/still going on/);
  expect(statusesOf(keelson(root, ['lanes', '--json']).json)).toEqual({ a: 'done', b: 'running' });
  child.kill(signal);
  const { stdout } = await ended;
  expect(stdout).toMatch(/▸ a .*\(running\)\n {2}✓ a .*1 file changed.*\n {2}▸ b /);
  expect(stdout).not.toContain('\x1b');
  await vi.waitFor(() => expect(strays(root).filter((stray) => stray.startsWith('process'))).toEqual([]), 30_000);

  mark.put('go');
  const { json } = keelson(root, ['run', '--resume', '--json']);
  expect([json.verdict, read(root, 'a.txt'), read(root, 'b.txt'), mark.count('a')]).toEqual([
    'verified',
    'a\n',
    'b\n',
    1,
  ]);
  expect(read(root, json.lanes[1].attempts[0].patch)).toContain('+b');
  expect(strays(root)).toEqual([]);
  expect(keelson(root, ['run', '--resume', '--json']).json).toMatchObject({ applied: true, run: json.run });
});

test.runIf(process.platform === 'linux')('in a terminal, running lanes are redrawn in place', () => {
  const root = project();
  const tasks = [
    task('a', 'sleep 0.8; echo > a.txt'),
    task('b', 'echo > b.txt', { dependsOn: ['a'], subject: 'No \x1b[2J' }),
  ];
  const command = [process.execPath, ENTRY, ...runArgs(tasks)].map((word) => `'${word}'`).join(' ');
  const env = { ...process.env, TERM: 'xterm', NO_COLOR: '1' };
  const { stdout } = spawnSync('script', ['-qec', command, '/dev/null'], { cwd: root, env, encoding: 'utf8' });
  expect(stdout).toMatch(/▸ a .*running, \d s\)\s+· b .*waits for a\)\s+0 of 2 done, 1 running/);
  // What stays on the screen once each erasure is carried out.
  const screen = stdout.split('\r\x1b[').reduce((shown, frame) => {
    const [, up, text] = /^(\d+)A.\[J([\s\S]*)/.exec(frame);
    return `${shown
      .split('\n')
      .slice(0, -up - 1)
      .join('\n')}\n${text}`;
  });
  expect(screen).toMatch(/✓ Thinking[\s\S]*✓ a [^\n]*\n[\s\S]*✓ b [^\n]*\n[\s\S]*✓ Execution/);
  expect(screen).not.toMatch(/running|waits for|.\[2J(?<! \[2J)/);
});

test.for([
  [['run'], /Say what to do/],
  [['run', '--resume'], /no run to resume/],
  [['run', 'Fix it', '--resume'], /Leave those out/],
  [['run', 'Fix it', '--host', 'cursor'], /can start "cursor"/],
  [['run', 'Fix it', '--host', 'claude', '--exec', 'true'], /not both/],
  [['run', 'Fix it', '--exec', 'true', '--queue', 'redis://127.0.0.1:1'], /both --queue/],
  [
    ['run', 'Fix it', '--exec', 'true', '--queue', 'redis://127.0.0.1:1', '--remote', '.'],
    /plugin add dispatch-bullmq/,
  ],
])('%j is bad usage', ([args, message]) => {
  const root = project();
  const { status, stderr } = keelson(root, args);
  expect([status, stderr, strays(root)]).toEqual([2, expect.stringMatching(message), []]);
});
