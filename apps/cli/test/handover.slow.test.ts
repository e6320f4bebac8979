// Tool hooks that the running server answers, and each way in which it can fail them, in the real Claude Code.
import { existsSync, linkSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { claudeBin, driveClaude } from '#rig/claude.ts';
import { keelson } from '#rig/keelson.ts';
import { read, scratchFolder, write } from '#rig/scratch.ts';
import { done, FIX, failures, stepsIn } from './host-scenarios.ts';
import { claude } from './real-hosts.ts';

const HOME = join(process.env.HOME, '.keelson');
const [CACHE, INBOXES] = [join(HOME, 'cache/code'), join(HOME, 'inboxes')];
const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder, { recursive: true }) : []);
/** A hook that starts Node leaves compiled code, named after its event. */
const startedNode = () => namesIn(CACHE).some((name) => name.includes('ToolUse'));
const serverFile = () => namesIn(INBOXES).find((name) => name.endsWith('server'));
const server = () => Number(read(INBOXES, serverFile()));
const tidy = claude.shell('git clean -fdq');

/** A step that is a function is done between two calls. */
const acting = (steps) => async () => {
  while (typeof steps[0] === 'function') await steps.shift()();
  return steps.length > 1 ? steps.shift() : steps[0];
};
const serving = () => expect.poll(serverFile, { timeout: 60_000 }).toBeDefined();

beforeEach(() => {
  for (const folder of [CACHE, INBOXES]) rmSync(folder, { recursive: true, force: true });
});

describe.skipIf(!claudeBin)('the server', () => {
  test('answers every tool hook of two sessions, also for parallel calls, and leaves no payload', async () => {
    const sessions = [stepsIn(claude), stepsIn(claude)].map(async ({ root, look, fix, finish, status }) => {
      write(root, { 'notes/draft.md': 'In no commit.\n' });
      const both = () => expect.poll(() => namesIn(INBOXES).length, { timeout: 60_000 }).toBeGreaterThanOrEqual(4);
      const looks = [look, claude.read(root, 'package.json'), claude.shell('ls src')];
      const session = await driveClaude(root, FIX, acting([both, looks, tidy, fix, finish, done]));
      expect([failures(session), status().verdict]).toEqual([[3], 'verified']);
      expect(session.conversation).toContain('run `keelson finish`');
      expect(JSON.stringify(session.requests[0].tools)).not.toMatch(/mcp__keelson__\w*hook/);
    });
    await Promise.all(sessions);
    expect(startedNode()).toBe(false);
    expect(namesIn(INBOXES).filter((name) => /\d\.\w*$/.test(name))).toEqual([]);
  });

  test('lets no stop pass after a write that the system does not report', async () => {
    const { root, look, status } = stepsIn(claude);
    const outside = join(scratchFolder(), 'link');
    linkSync(join(root, 'src/split.js'), outside);
    const script = (code) => claude.shell(`node -e '${code}'`);
    const append = `const p = ${JSON.stringify(outside)}; require("fs").appendFileSync(p, "//")`;
    const session = await driveClaude(
      root,
      FIX,
      acting([serving, look, script('1'), script('2'), script(append), done]),
    );
    expect([failures(session), startedNode(), status().verdict]).toEqual([[], false, 'unverified']);
  });

  const stopOnceTaken = () => {
    // It takes the payload, and then waits for the run's lock, which this process seems to hold.
    const [run] = readdirSync(join(project, '.keelson/state/default/runs'));
    const lock = join(project, '.keelson/state/default/runs', run, 'lock');
    const [pid, held] = [server(), `elsewhere-${Date.now()}-1-x`];
    write(lock, { [held]: '' });
    rmSync(join(lock, 'free'));
    setTimeout(() => {
      process.kill(pid, 'SIGKILL');
      write(lock, { free: '' });
      rmSync(join(lock, held));
    }, 2_500);
  };
  const startLate = (root) => {
    const config = JSON.parse(read(root, '.mcp.json'));
    config.mcpServers.keelson.args[1] = `while kill -0 $PPID; do sleep 0.2; done; ${config.mcpServers.keelson.args[1]}`;
    write(root, { '.mcp.json': JSON.stringify(config) });
  };
  let project: string;

  test.for([
    ['is dead', { steps: [serving, () => process.kill(server(), 'SIGKILL')] }],
    ['dies in the call', { steps: [serving, stopOnceTaken] }],
    ['is not approved', { args: ['--settings', '{"disabledMcpjsonServers":["keelson"]}'] }],
    ['is still starting', { prepare: startLate }],
    ['is of an older version', { steps: [serving, () => utimesSync(join(HOME, 'bin/keelson'), 1, 1)] }],
  ])('%s, and the session is governed all the same', async ([, { steps = [], args, prepare }]) => {
    const { root, look, fix, finish, status } = stepsIn(claude);
    project = root;
    prepare?.(root);
    write(root, { 'notes/draft.md': 'In no commit.\n' });
    const session = await driveClaude(root, FIX, acting([...steps, tidy, look, fix, finish, done]), args);
    expect([failures(session), status().verdict, startedNode()]).toEqual([[0], 'verified', true]);
    expect(read(root, 'notes/draft.md')).toBe('In no commit.\n');
  });

  test('hangs, is passed over, and answers again once it is back', async () => {
    const { root, look } = stepsIn(claude);
    write(root, { 'notes/draft.md': 'In no commit.\n' });
    let pid: number;
    const hang = () => {
      pid = server();
      process.kill(pid, 'SIGSTOP');
    };
    const wake = () => {
      expect.soft([serverFile(), startedNode()]).toEqual([undefined, true]);
      process.kill(pid, 'SIGCONT');
      rmSync(CACHE, { recursive: true });
    };
    const session = await driveClaude(root, 'Tidy up', acting([serving, hang, tidy, wake, serving, look, done]));
    expect([failures(session), startedNode()]).toEqual([[0], false]);
  });

  test('obeys a changed config, plugin or trust at the next call', async () => {
    const { root, create } = stepsIn(claude);
    const plugin = (word) => () =>
      write(root, {
        'no.mjs': `export default { name: 'no', object: { 'tool.before': () => ({ code: 'no', subject: '${word}', message: 'Not ${word}.', repairAction: 'Wait.' }) } };`,
      });
    const user = (...args) => expect.soft(keelson(root, args).status).toBe(0);
    const configure = (text) => () => write(root, { '.keelson/config.jsonc': text });
    const steps = [
      [serving, configure('{ "mode": "strict" }'), create('src/a.js')],
      [configure('{}'), create('src/b.js')],
      [() => expect.soft(startedNode()).toBe(false)],
      [plugin('today'), () => user('plugin', 'add', './no.mjs', '--yes'), create('src/c.js')],
      [plugin('ever'), () => user('trust'), create('src/d.js')],
      [() => user('off'), create('src/e.js'), done],
    ];
    const { results } = await driveClaude(root, FIX, acting(steps.flat()));
    expect(results.map(({ failed, text }) => failed && /plan_required|Not \w+/.exec(text)?.[0])).toEqual([
      'plan_required',
      false,
      'Not today',
      'Not ever',
      false,
    ]);
  });
});
