// Real commands in a real repository: whatever way a change takes, the run answers for it.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Harness } from '@keelson/plugin-kit/testing';
import { Workspace } from '@keelson/workspace';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratchRepo } from '#rig/scratch.ts';
import gates from './index.ts';

const [prompt, done] = [{ prompt: 'Change it' }, { stop: 'Done.' }];
const LONG_AGO = 'GIT_COMMITTER_DATE=2020-01-01T00:00:00Z';
const TOPIC = 'git worktree add -q ../topic && cd ../topic && echo x > a.js && git commit -qam x';

function start(setUp = 'true') {
  const harness = new Harness([gates], { files: { 'a.js': 'a\n', 'b.js': 'b\n' }, project: { mode: 'observe' } });
  onTestFinished(() => harness.dispose());
  const { root } = harness.project;
  const sh = (command: string) => execSync(command, { cwd: root, stdio: 'pipe' });
  sh(`git config user.name T && git config user.email t@example.invalid && git branch -M main && ${setUp}`);
  let calls = 0;
  async function agent(command: string, real = command) {
    const call = { id: `sh-${++calls}`, tool: 'Bash', kind: 'shell', paths: [], command };
    const where = { host: 'test', session: 'session', cwd: root, call };
    await harness.handle({ ...where, type: 'tool.before' });
    sh(real);
    await harness.handle({ ...where, type: 'tool.after', outcome: 'ok' });
  }
  /** What the stop gate wanted finished. */
  async function unfinished(session?: string) {
    await harness.play([done], session);
    const run = await harness.run(session);
    return run.state.lastBlock?.block.code === 'unfinished' ? run.changes().map(({ path }) => path) : [];
  }
  return { harness, root, sh, agent, unfinished };
}

describe.skipIf(process.platform === 'win32')('the stop gate', () => {
  const library = () =>
    `git -c protocol.file.allow=always submodule add -q ${scratchRepo({ 'lib.js': '' })} lib && git commit -qm lib`;
  const upstream = `git clone -q . ../up && git remote add origin ../up && (cd ../up && echo up > b.js && git -c user.name=U -c user.email=u@example.invalid commit -qam up)`;

  test.for([
    ['a merge from another worktree', () => TOPIC, 'git merge -q topic', ['a.js']],
    ['a cherry-pick', () => TOPIC, 'git cherry-pick topic', ['a.js']],
    ['a squashed merge', () => TOPIC, 'git merge -q --squash topic', ['a.js']],
    [
      'a merge that is pushed at once',
      () => `git clone -q --bare . ../up && git remote add origin ../up && ${TOPIC}`,
      'git merge -q topic && git push -q origin main',
      ['a.js'],
    ],
    ['a folder that is moved in', () => 'mkdir ../new && echo x > ../new/c.js', 'mv ../new new', ['new/c.js']],
    ['an edit in a submodule', library, 'echo x > lib/lib.js', ['lib']],
    [
      "a script's edit in a submodule",
      library,
      "node -e \"require('fs').writeFileSync(['lib','n.js'].join('/'), 'x')\"",
      ['lib'],
    ],
    [
      'a file that git is told to overlook',
      () => 'git update-index --assume-unchanged a.js',
      'echo x > a.js',
      ['a.js'],
    ],
    [
      'a log that is emptied',
      () => 'true',
      'echo x > a.js && for f in .keelson/state/*/runs/*/log.jsonl; do : > $f; done',
      ['a.js'],
    ],
    ['no pull', () => upstream, 'git pull -q origin main', []],
    ['no switch to an old branch', () => `export ${LONG_AGO} && ${TOPIC}`, 'git checkout -q --detach topic', []],
    ["no stash of the user's that comes back", () => 'echo mine > a.js', 'git stash -q && git stash pop -q', []],
  ] as const)('sees %s', async ([, setUp, command, paths]) => {
    const { harness, agent, unfinished } = start(setUp());
    await harness.play([prompt]);
    await agent(command);
    expect(await unfinished()).toEqual(paths);
  });

  test("sees a merge that no hook here heard, and not the user's own commit", async () => {
    const { harness, sh, unfinished } = start(TOPIC);
    await harness.play([prompt]);
    sh('echo mine > b.js && git commit -qam mine');
    expect(await unfinished()).toEqual([]);
    await harness.play([prompt]);
    sh('git merge -q --no-edit topic');
    expect(await unfinished()).toEqual(['a.js']);
  });

  test('sees a change when the log is emptied after the last call', async () => {
    const { harness, unfinished } = start();
    await harness.play([prompt, { edit: 'a.js' }]);
    writeFileSync(join((await harness.run()).folder, 'log.jsonl'), '');
    expect(await unfinished()).toEqual(['a.js']);
  });

  test("leaves out of a run's diff what a pull brought, and what others did meanwhile", async () => {
    const { harness, agent } = start(upstream);
    await harness.play([prompt, { edit: 'new.js' }]);
    await agent('git pull -q origin main');
    await harness.play([{ edit: 'b.js' }, { outside: { 'a.js': 'broken\n' } }]);
    const run = await harness.run();
    await run.advance('Execution');
    const inBase = (path) => new Workspace(harness.project.root).text(`${run.state.base}:${path}`);
    expect([inBase('a.js'), inBase('b.js')]).toEqual(['broken\n', 'up\n']);
    expect(run.changes().map(({ path }) => path)).toEqual(['b.js', 'new.js']);
  });
});

test('a turn that only reads stores no content', async () => {
  const { harness, root } = start();
  await harness.play([
    { outside: { 'a.js': 'mine\n' } },
    { prompt: 'What is a?' },
    { read: 'a.js' },
    { shell: 'cat a.js | wc -l && git log' },
    { stop: 'A letter.' },
  ]);
  const objects = join(root, '.keelson/state/git/objects');
  expect([(await harness.run()).state.closed.verdict, existsSync(objects) ? readdirSync(objects) : []]).toEqual([
    'answered',
    [],
  ]);
});

test("another session's open work is its own while it is at work, and is taken on once it has gone quiet", async () => {
  const { harness, unfinished } = start();
  await harness.play([prompt, { edit: 'a.js' }]);
  await harness.play([prompt, { edit: 'b.js' }], 'beside');
  expect(await unfinished('beside')).toEqual(['b.js']);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000 });
  onTestFinished(() => void vi.useRealTimers());
  await harness.play([prompt, { edit: 'c.js' }], 'later');
  expect(await unfinished('later')).toEqual(['a.js', 'b.js', 'c.js']);
});

describe.for(['partial', 'blocked'])('work that ends %s and uncommitted', (verdict) => {
  async function left() {
    const started = start();
    await started.harness.play([prompt, { edit: 'a.js' }]);
    await (await started.harness.run()).close({ verdict, reason: 'A test fails.' });
    await started.harness.play([{ stop: 'A test fails.' }]);
    return started;
  }

  test('holds up no question, and is part of the next change, in any session', async () => {
    const { harness, unfinished } = await left();
    await harness.play([{ prompt: 'What is b?' }, { shell: 'npm test' }]);
    expect(await unfinished()).toEqual([]);
    await harness.play([prompt, { edit: 'README.md' }], 'next');
    expect(await unfinished('next')).toEqual(['README.md', 'a.js']);
  });

  test('is settled by a commit', async () => {
    const { harness, unfinished } = await left();
    harness.git('commit', '-qam', 'Keep it');
    await harness.play([{ outside: { 'a.js': 'mine\n' } }, prompt, { edit: 'b.js' }]);
    expect(await unfinished()).toEqual(['b.js']);
  });
});
