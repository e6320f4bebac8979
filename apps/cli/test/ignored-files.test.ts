// Git cannot bring an ignored file back. The commands here are only text: `effect` stands for what each would do.
import { chmodSync, existsSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hookSession, keelson } from '#rig/keelson.ts';
import { read, scratchRepo, write } from '#rig/scratch.ts';

function start(files: Record<string, string>) {
  const root = scratchRepo({ '.gitignore': '.env\ndata/\n.cache/\n*.orig\ndist/\n', 'src/a.js': '' });
  write(root, files);
  const agent = hookSession(root);
  agent.prompt('Get src/a.js running');
  const rollback = (...flags: string[]) => {
    const { files } = keelson(root, ['rollback', '--json', ...flags]).json;
    return Object.fromEntries(files.map(({ path, outcome }) => [path, outcome]));
  };
  return { root, agent, rollback };
}

describe('what a script overwrites without naming it', () => {
  test.each([
    ['has ended', (agent) => agent.stop()],
    ['was interrupted', () => {}],
  ])('is listed, and comes back with --all, when the turn %s', (_, end) => {
    const mine = { '.env': 'PORT=1\n', 'data/deep/survey.csv': 'a,b\n', 'data/same.csv': 'same\n' };
    const { root, agent, rollback } = start({ ...mine, 'data/large.db': '', 'dist/a.js': 'old' });
    chmodSync(join(root, '.env'), 0o600);
    truncateSync(join(root, 'data/large.db'), 9 * 2 ** 20);
    agent.shell('acme setup', () => {
      rmSync(join(root, 'data/deep'), { recursive: true });
      rmSync(join(root, '.env'));
      write(root, { '.env': 'PORT=2\n', 'data/large.db': '', 'data/same.csv': 'same\n', 'dist/a.js': 'new' });
    });
    end(agent);
    expect(rollback()).toEqual({ '.env': 'kept', 'data/deep/survey.csv': 'kept', 'data/large.db': 'overwritten' });
    expect(rollback('--all')).toEqual({
      '.env': 'restored',
      'data/deep/survey.csv': 'restored',
      'data/large.db': 'no_checkpoint',
    });
    expect(Object.keys(mine).map((path) => read(root, path))).toEqual(Object.values(mine));
    if (process.platform !== 'win32') expect(statSync(join(root, '.env')).mode & 0o777).toBe(0o600);
  });

  test("comes back also between the agent's own edits of it", () => {
    const { root, agent, rollback } = start({ '.env': 'PORT=1\n' });
    keelson(root, ['waive', 'plan_required', '--reason', 'It is a test']);
    for (const port of [2, 4]) {
      agent.shell('acme setup', () => write(root, { '.env': `PORT=${port}\n` }));
      agent.read('.env');
      expect(agent.write('.env', `PORT=${port + 1}\n`).decision).toBe('pass');
    }
    agent.shell('acme setup', () => write(root, { '.env': '' }));
    expect([rollback('--all'), read(root, '.env')]).toEqual([{ '.env': 'restored' }, 'PORT=1\n']);
  });

  test('does not hide the last change when it is only the tests that wrote it', () => {
    const { root, agent, rollback } = start({ 'data/test.db': 'old' });
    agent.write('README.md', 'New\n');
    agent.stop();
    agent.prompt('Do the tests pass?');
    agent.shell('npm test', () => write(root, { 'data/test.db': 'new' }));
    agent.stop('They do.');
    expect(rollback()).toEqual({ 'README.md': 'removed' });
  });
});

describe('a file that is only named like a throwaway', () => {
  const MINE = { '.cache/notes.md': 'mine\n', 'src/.cache/answers.json': '{}', 'src/a.js.orig': 'mine too\n' };
  const TOOLS = { '.cache/babel/0123456789abcdef0123.json': '{}', '.cache/pip/CACHEDIR.TAG': '', '.cache/pip/a': '' };

  test.each(['rm -rf .cache src', 'git clean -fdX .cache src', 'rm -r .cache/* src/.cache src/*.orig'])(
    'is copied before `%s`, and what tools made is not',
    (command) => {
      const { root, agent, rollback } = start({ ...MINE, ...TOOLS });
      const effect = () => {
        for (const path of ['.cache', 'src/.cache', 'src/a.js.orig']) rmSync(join(root, path), { recursive: true });
      };
      expect(agent.shell(command, effect).reason).toBeUndefined();
      expect(Object.keys(rollback())).toEqual(Object.keys(MINE));
      expect(Object.keys(MINE).map((path) => read(root, path))).toEqual(Object.values(MINE));
      expect(existsSync(join(root, '.cache/pip'))).toBe(false);
    },
  );

  test('is asked about when it is too large to copy', () => {
    const { root, agent } = start({ '.cache/interviews.wav': '' });
    truncateSync(join(root, '.cache/interviews.wav'), 65 * 2 ** 20);
    expect(agent.shell('rm -rf .cache').decision).toBe('ask');
  });
});
