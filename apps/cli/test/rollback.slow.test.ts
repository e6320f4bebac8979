// `keelson rollback` through the built command, after real hooks and real shell commands.
import { execSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hookSession, keelson } from '#rig/keelson.ts';
import { git, read, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { contentsOf } from '#rig/user.ts';
import { posix, runArgs, task } from './run-rig.ts';

const lines = (changed: Record<number, string> = {}, end = '\n'): string =>
  Array.from({ length: 20 }, (_, at) => `${changed[at + 1] ?? `line ${at + 1}`}${end}`).join('');

const CONFIG = { '.keelson/config.jsonc': '{ "mode": "observe", "checks": ["true"] }' };

const filesOf = (root: string) =>
  Object.fromEntries(Object.entries(contentsOf(root)).filter(([path]) => !path.startsWith('.keelson/')));

function session(root: string, name?: string) {
  const agent = hookSession(root, name);
  agent.prompt('Change the lines');
  const sh = (command: string, real = command) => {
    expect(agent.shell(command, () => execSync(real, { cwd: root })).decision).toBe('pass');
  };
  /** The gates cannot see what a script writes. */
  const script = (text: string) => sh(`sh ${join(scratchFolder({ 'job.sh': text }), 'job.sh')}`);
  return { ...agent, sh, script };
}

function start(files = {}, make = scratchRepo) {
  const root = make({ ...CONFIG, 'a.txt': lines(), ...files });
  const rollback = (...flags: string[]) => {
    const { status, json, stderr } = keelson(root, ['rollback', '--json', ...flags]);
    const outcomes = Object.fromEntries(json?.files?.map(({ path, outcome }) => [path, outcome]) ?? []);
    return { status, stderr, ...json, outcomes };
  };
  const edit = (path: string, from: string, to: string) => write(root, { [path]: read(root, path).replace(from, to) });
  return { root, rollback, edit };
}

describe.skipIf(!posix)('after hooks', () => {
  test.for([
    ['in a repository', scratchRepo],
    ['without git', scratchFolder],
  ] as const)('every kind of change goes back, and comes again, %s', ([, make]) => {
    const binary = Buffer.from([0, 1, 255, 13, 10]);
    const { root, rollback } = start(
      {
        ...{ 'gone.txt': 'gone\n', 'old name.txt': lines({ 1: 'old' }), 'run.sh': 'true\n', 'logo.bin': binary },
        ...{ 'dos.txt': lines({}, '\r\n'), 'lib/one.txt': '1\n', 'lib/deep/二.txt': '2\n', becomes: 'a folder\n' },
        ...{ 'private.txt': 'mine\n', 'big.txt': 'x'.repeat(2 ** 21) },
      },
      make,
    );
    chmodSync(join(root, 'private.txt'), 0o600);
    for (const name of ['link', 'dropped']) symlinkSync('a.txt', join(root, name));
    const before = filesOf(root);
    const agent = session(root);
    agent.write('a.txt', lines({ 3: 'agent' }));
    agent.write('new/deep/file.txt');
    agent.sh('rm gone.txt private.txt dropped && mv "old name.txt" new.txt && chmod +x run.sh');
    agent.sh("printf '\\0\\2' > logo.bin && echo more >> dos.txt && echo more >> big.txt");
    agent.sh('ln -sf run.sh link && ln -s nowhere dangling');
    agent.script('mv lib src; rm becomes; mkdir becomes; echo 1 > becomes/file');
    agent.run(['finish']);
    const after = filesOf(root);

    expect(rollback('--dry-run')).toMatchObject({ status: 0, outcomes: { 'a.txt': 'restored', 'new.txt': 'removed' } });
    expect(filesOf(root)).toEqual(after);
    expect(rollback()).toMatchObject({ status: 0, complete: true });
    expect(filesOf(root)).toEqual(before);
    expect(rollback('--undo')).toMatchObject({ status: 0, complete: true });
    expect(filesOf(root)).toEqual(after);
    expect(rollback('--undo')).toMatchObject({ status: 2 });
  });

  test("the user's edits stay: from before, between and after the agent's, in the same file", () => {
    const { root, rollback, edit } = start({ 'b.txt': lines(), 'c.txt': lines() });
    edit('a.txt', 'line 1\n', 'user before\n');
    const agent = session(root);
    agent.write('a.txt', read(root, 'a.txt').replace('line 5\n', 'agent\n'));
    edit('a.txt', 'line 10\n', 'user between\n');
    edit('b.txt', 'line 1\n', 'user\n');
    edit('c.txt', 'line 1\n', 'user\n');
    write(root, { 'notes.txt': 'mine\n' });
    agent.script("sed -i.bak 's/^line 15$/script/' a.txt b.txt; rm *.bak notes.txt; git commit -qam Work");
    agent.run(['finish']);
    edit('a.txt', 'line 20\n', 'user after\n');
    const after = filesOf(root);
    const head = git(root, 'rev-parse', 'HEAD');

    expect(rollback().outcomes).toEqual({ 'a.txt': 'merged', 'b.txt': 'restored', 'notes.txt': 'restored' });
    expect(read(root, 'a.txt')).toBe(lines({ 1: 'user before', 10: 'user between', 20: 'user after' }));
    expect([read(root, 'b.txt'), read(root, 'c.txt')]).toEqual([lines({ 1: 'user' }), lines({ 1: 'user' })]);
    expect(read(root, 'notes.txt')).toBe('mine\n');
    expect(git(root, 'rev-parse', 'HEAD')).toBe(head);
    expect(rollback()).toMatchObject({ status: 0, outcomes: { 'a.txt': 'unchanged' } });
    rollback('--undo');
    expect(filesOf(root)).toEqual(after);
  });

  test('a write in the same command as the finish is part of the run', () => {
    const { root, rollback } = start();
    const agent = session(root);
    agent.write('a.txt', lines({ 1: 'first' }));
    agent.shell('echo last >> a.txt && keelson finish', () => {
      execSync('echo last >> a.txt', { cwd: root });
      expect(agent.run(['finish']).status).toBe(0);
    });
    rollback();
    expect(read(root, 'a.txt')).toBe(lines());
  });

  test("another session's lines stay, and a session rolls back only its own run", () => {
    const { root, rollback } = start();
    const [one, two] = [session(root, 'one'), session(root, 'two')];
    one.write('a.txt', lines({ 2: 'one' }));
    two.write('a.txt', lines({ 2: 'one', 10: 'two' }));
    one.write('a.txt', lines({ 2: 'one', 10: 'two', 18: 'one' }));
    expect(one.run(['rollback']).status).toBe(0);
    expect(read(root, 'a.txt')).toBe(lines({ 10: 'two' }));
    expect(hookSession(root, 'third').run(['rollback']).status).toBe(2);
    rollback();
    expect(read(root, 'a.txt')).toBe(lines());
  });

  test('an agent that is asked to roll back owes no finish for it', () => {
    const { root } = start({ '.keelson/config.jsonc': '{ "checks": ["true"] }', 'a.js': 'one\n' });
    const agent = session(root);
    agent.read('a.js');
    agent.write('a.js', 'two\n');
    agent.run(['finish']);
    agent.stop();
    agent.prompt('Undo that');
    agent.sh('npm test', 'true');
    agent.shell('keelson rollback', () => expect(agent.run(['rollback']).status).toBe(0));
    expect(agent.stop('Rolled back.')?.decision).toBeUndefined();
    expect(read(root, 'a.js')).toBe('one\n');
  });

  test("what is saved while the tests run is the user's, but a snapshot or a formatter's work is not", () => {
    const { root, rollback } = start({ 'b.txt': lines(), 'c.txt': lines() });
    const agent = session(root);
    agent.write('a.txt', lines({ 1: 'agent' }));
    agent.sh('cd . && npm test 2>&1 | tail -5', 'echo user >> a.txt; echo user >> b.txt; echo 1 > a.snap');
    agent.sh('npm run format && npm test', 'echo "  ;" >> c.txt');
    expect(rollback()).toMatchObject({
      status: 0,
      outcomes: { 'a.txt': 'merged', 'b.txt': 'kept', 'a.snap': 'removed', 'c.txt': 'restored' },
    });
    expect([read(root, 'a.txt'), read(root, 'b.txt')]).toEqual([`${lines()}user\n`, `${lines()}user\n`]);
    rollback('--all');
    expect([read(root, 'a.txt'), read(root, 'b.txt')]).toEqual([lines(), lines()]);
  });

  test("a script's own files go, and what the user saved while it ran stays", () => {
    const job = "const text = require('fs').readFileSync('a.txt');\nrequire('fs').writeFileSync('out.txt', text);\n";
    const { root, rollback } = start({ 'job.cjs': job, 'package.json': '{}' });
    const agent = session(root);
    agent.sh('node job.cjs', 'node job.cjs; echo user > notes.txt; echo user >> a.txt');
    agent.sh('npm install left-pad', 'echo "{ }" > package.json; echo 1 > package-lock.json; echo user > todo.txt');
    const { outcomes, summary } = rollback();
    expect(outcomes).toEqual({
      ...{ 'out.txt': 'removed', 'package.json': 'restored', 'package-lock.json': 'removed' },
      ...{ 'notes.txt': 'kept', 'a.txt': 'kept', 'todo.txt': 'kept' },
    });
    expect(summary).toContain('keelson rollback --all');
  });

  test("git's index goes back with the files, and comes again", () => {
    const { root, rollback, edit } = start({ 'b.txt': lines() });
    edit('b.txt', 'line 1\n', 'user\n');
    git(root, 'add', 'b.txt');
    const agent = session(root);
    agent.sh('git mv a.txt moved.txt && echo agent >> b.txt');
    rollback();
    expect(git(root, 'status', '--porcelain')).toBe('M  b.txt');
    rollback('--undo');
    expect(git(root, 'status', '--porcelain')).toBe('MM b.txt\nR  a.txt -> moved.txt');
  });

  test('an earlier request that has been committed stays', () => {
    const { root, rollback } = start();
    const agent = session(root);
    agent.write('a.txt', lines({ 1: 'first' }));
    agent.write('one.txt');
    git(root, 'add', '-A');
    git(root, 'commit', '-qm', 'Keep it');
    agent.prompt('Now the second');
    agent.write('a.txt', lines({ 1: 'first', 9: 'second' }));
    expect(rollback().outcomes).toEqual({ 'a.txt': 'restored', 'one.txt': 'committed' });
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  test('what was moved in from outside is not deleted, and what it overwrote comes back', () => {
    const { root, rollback } = start();
    const outside = scratchFolder({ 'data.csv': '1', 'photos/one.jpg': '2', 'newer.txt': '3' });
    const agent = session(root);
    agent.sh(`mv ${outside}/data.csv ${outside}/photos .`);
    agent.sh(`mv ${outside}/newer.txt a.txt`);
    expect(rollback().outcomes).toMatchObject({ 'data.csv': 'moved_in', 'photos/one.jpg': 'moved_in' });
    expect([read(root, 'a.txt'), read(outside, 'newer.txt')]).toEqual([lines(), '3']);
  });

  test('a conflict changes nothing in that file, keeps the other version, and says so', () => {
    const { root, rollback, edit } = start({ 'b.txt': 'b\n', 'c.txt': 'c\n', 'd/e.txt': 'e\n' });
    const agent = session(root);
    agent.write('a.txt', lines({ 3: 'agent' }));
    agent.write('b.txt');
    agent.write('made.txt', 'agent\n');
    agent.sh('rm c.txt d/e.txt && rmdir d');
    edit('a.txt', 'agent', 'user');
    const outside = scratchFolder();
    symlinkSync(outside, join(root, 'd'));
    write(root, { 'made.txt': 'agent\nuser\n', 'c.txt': 'user\n' });
    const after = filesOf(root);

    const { status, stdout, stderr } = keelson(root, ['rollback']);
    expect([status, stderr]).toEqual([1, '']);
    expect(stdout).toMatch(/a\.txt +left alone: later edits overlap.*4 files were left alone.*rollback --undo/s);
    expect(filesOf(root)).toEqual({ ...after, 'b.txt': expect.stringMatching(/ b\n$/) });
    expect(readdirSync(outside)).toEqual([]);
    const { files, outcomes } = rollback();
    expect(outcomes).toMatchObject({ 'made.txt': 'conflict', 'c.txt': 'conflict', 'd/e.txt': 'in_the_way' });
    expect([files[0].otherVersion.slice(-10), read(root, files[0].otherVersion)]).toEqual(['a.txt.orig', lines()]);
    expect(keelson(root, ['rollback', '--lang', 'ja']).stdout).not.toContain('left alone');
  });

  test('an undo that conflicts keeps what it could not put back, and can be tried again', () => {
    const { root, rollback, edit } = start({ 'b.txt': 'b\n' });
    const agent = session(root);
    agent.write('a.txt', lines({ 3: 'agent' }));
    agent.write('b.txt', 'agent\n');
    rollback();
    edit('a.txt', 'line 3\n', 'user\n');
    const { status, files, outcomes } = rollback('--undo');
    expect([status, outcomes]).toEqual([1, { 'a.txt': 'conflict', 'b.txt': 'restored' }]);
    expect(read(root, files[0].otherVersion)).toBe(lines({ 3: 'agent' }));
    write(root, { 'a.txt': lines({ 9: 'user' }), 'b.txt': 'b\n' });
    expect(rollback('--undo').outcomes).toEqual({ 'a.txt': 'merged' });
    expect(read(root, 'a.txt')).toBe(lines({ 3: 'agent', 9: 'user' }));
  });

  test("the user's edits follow a renamed file back", () => {
    const { root, rollback, edit } = start();
    const agent = session(root);
    agent.sh('mv a.txt b.txt');
    agent.write('b.txt', lines({ 1: 'agent' }));
    edit('b.txt', 'line 9\n', 'user\n');
    expect(rollback().outcomes).toEqual({ 'a.txt': 'merged', 'b.txt': 'removed' });
    expect(read(root, 'a.txt')).toBe(lines({ 9: 'user' }));
  });

  test.for([
    ['core.autocrlf', '\r\n'],
    ['core.autocrlf', '\n'],
    ['text=auto', '\r\n'],
    ['nothing', '\r\n'],
  ])('under %s, a file that has %j keeps it', ([setting, end]) => {
    const attributes = setting === 'text=auto' ? { '.gitattributes': '* text=auto\n' } : {};
    const { root, rollback, edit } = start({ ...attributes, 'a.txt': lines({}, end), 'b.txt': lines({}, end) });
    if (setting === 'core.autocrlf') git(root, 'config', setting, 'true');
    session(root).script("sed -i.bak 's/^line 15/script/' a.txt b.txt; rm *.bak");
    edit('a.txt', 'line 2', 'user');
    expect(rollback().status).toBe(0);
    expect([read(root, 'a.txt'), read(root, 'b.txt')]).toEqual([lines({ 2: 'user' }, end), lines({}, end)]);
  });

  test('an ignored file goes back, and so does a secret', () => {
    const { root, rollback } = start({ '.gitignore': '.env\nlocal.txt\n', '.env': 'KEY=1\n', 'local.txt': '1\n' });
    const agent = session(root);
    for (const path of ['.env', 'local.txt']) agent.write(path, 'KEY=2\n');
    expect(rollback()).toMatchObject({ status: 0, outcomes: { '.env': 'restored', 'local.txt': 'restored' } });
    expect(read(root, '.env')).toBe('KEY=1\n');
  });

  test('an ignored secret that a script writes goes back, and one that it leaves alone is not stored', () => {
    const job = "const kept = '.env.local';\nrequire('fs').writeFileSync('.env', 'A=theirs');\n";
    const { root, rollback } = start({ '.gitignore': '.env*\n', 'job.cjs': job });
    write(root, { '.env': 'A=mine', '.env.local': 'B=untouched' });
    const agent = session(root);
    agent.sh('node job.cjs');
    agent.stop();
    write(root, { '.env.local': 'B=later' });
    const { run, status, outcomes } = rollback();
    expect([status, outcomes, read(root, '.env')]).toEqual([0, { '.env': 'restored' }, 'A=mine']);
    const copies = readdirSync(join(root, '.keelson/state/default/runs', run, 'writes'));
    expect(copies.filter((name) => name !== 'journal.jsonl')).toEqual([expect.stringMatching(/-6$/)]);
  });

  test.runIf(process.platform === 'linux')('a name that is not UTF-8 is said to be left alone', () => {
    const { root, rollback } = start();
    session(root).sh('sh make.sh', `echo 1 > "$(printf 'caf\\351.js')"`);
    expect(rollback('--all')).toMatchObject({ status: 1, outcomes: { 'caf\ufffd.js': 'no_checkpoint' } });
  });

  test('pruning keeps what a kept run needs, and takes the rest with its run', () => {
    const config = '{ "mode": "observe", "plugins": { "report": { "keepRuns": 1 } } }';
    const { root, rollback, edit } = start({
      '.keelson/config.jsonc': config,
      'big.txt': `1\n${lines().repeat(9000)}`,
    });
    session(root, 'old').write('a.txt');
    const { run: old } = rollback();
    const agent = session(root, 'new');
    edit('big.txt', '1', 'user');
    const before = filesOf(root);
    agent.sh('echo agent >> big.txt');
    const state = join(root, '.keelson/state');
    for (const name of readdirSync(state, { recursive: true })) utimesSync(join(state, String(name)), 1, 1);
    expect(keelson(root, ['prune', '--json']).json).toMatchObject({ removed: 1 });
    expect(readdirSync(state, { recursive: true }).join()).not.toContain(old);
    expect(rollback().status).toBe(0);
    expect(filesOf(root)).toEqual(before);
  });

  test('with damaged or newer records, nothing is changed and the cause is named', () => {
    const { root, rollback } = start();
    session(root).write('a.txt');
    const folder = join(root, '.keelson/state/default/runs', rollback().run);
    write(folder, { 'rollbacks/1/rollback.json': '{"v":2}' });
    expect(keelson(root, ['rollback', '--undo']).stderr).toMatch(/rollback\.json is damaged or from a newer/);
    rmSync(join(folder, 'rollbacks'), { recursive: true });
    write(root, { 'a.txt': 'export {};\n' });
    for (const name of readdirSync(join(folder, 'writes')))
      if (!name.includes('.')) write(folder, { [`writes/${name}`]: '' });
    expect(rollback()).toMatchObject({ status: 1, outcomes: { 'a.txt': 'no_checkpoint' } });
    expect(read(root, 'a.txt')).toBe('export {};\n');
  });
});

describe.skipIf(!posix)('after `keelson run`', () => {
  const SETUP = { '.keelson/config.jsonc': '{}', 'start.txt': '', 'gone.txt': 'gone\n', 'run.sh': 'true\n' };

  test.for([
    ['in a repository', scratchRepo],
    ['without git', scratchFolder],
  ] as const)("the workers' changes go, and the user's stay, %s", ([, make]) => {
    const { root, rollback, edit } = start(SETUP, make);
    edit('a.txt', 'line 1\n', 'user before\n');
    const meanwhile = `sed -i.bak 's/^line 5$/user meanwhile/' '${root}/a.txt' && rm '${root}/a.txt.bak'`;
    const tasks = [
      task('a', `echo worker >> a.txt && ${meanwhile}`),
      task('b', "printf '\\0' > b.txt; rm gone.txt; chmod +x run.sh; ln -s a.txt link", {
        files: ['b.txt', 'gone.txt', 'run.sh', 'link'],
      }),
    ];
    const before = filesOf(root);
    expect(keelson(root, [...runArgs(tasks), '--json']).json.verdict).toBe('blocked');
    expect(keelson(root, ['run', '--resume', '--yes', '--json']).json.verdict).toBe('verified');
    edit('a.txt', 'line 10\n', 'user after\n');
    const after = filesOf(root);

    expect(rollback()).toMatchObject({ status: 0, outcomes: { 'a.txt': 'merged', link: 'removed' } });
    const kept = lines({ 1: 'user before', 5: 'user meanwhile', 10: 'user after' });
    expect(filesOf(root)).toEqual({ ...before, 'a.txt': `${statSync(join(root, 'a.txt')).mode} ${kept}` });
    rollback('--undo');
    expect(filesOf(root)).toEqual(after);
  });

  test('a run that was never applied, and a check, have nothing to roll back', () => {
    const { root, rollback } = start(SETUP);
    const { run } = keelson(root, [...runArgs([task('b', 'echo 1 > b.txt')], 'test ! -f b.txt'), '--json']).json;
    write(root, { 'b.txt': '1\n' });
    keelson(root, ['check', '--check', 'true']);
    expect(rollback().status).toBe(2);
    expect(keelson(root, ['rollback', run]).stderr).toContain('never applied');
    expect(existsSync(join(root, 'b.txt'))).toBe(true);
  });
});
