// The committed hook line, in each real shell that a host may hand it to.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { programOnPath } from '@keelson/plugin-kit/install';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ENTRY, hookSession, keelson } from '#rig/keelson.ts';
import { read, scratchFolder, scratchRepo } from '#rig/scratch.ts';
import { newUser } from '#rig/user.ts';
import { batchFile } from '../src/launcher.ts';

const released = JSON.parse(readFileSync(new URL('fixtures/install-0.1.json', import.meta.url), 'utf8'))[0].written;
const commandIn = (text) => JSON.parse(text).hooks.PreToolUse[0].hooks[0].command;
const FORCE = { tool_name: 'Bash', tool_input: { command: 'git push --force origin 主线' } };
const stopped = { status: 0, stderr: '', stdout: expect.stringMatching(/"permissionDecision":"(ask|deny)"/) };

const [root, user] = [scratchRepo({}, 'my [项目] '), newUser()];
user.init(root, '--host', 'claude');
user.init(root, '--host', 'codex', '--global');
const [command, marked] = [read(root, '.claude/settings.json'), read(user.home, '.codex/hooks.json')].map(commandIn);

describe.for(['sh', 'bash', 'zsh', 'fish', 'pwsh'])('in %s', (name) => {
  const shell = programOnPath(name, process.env);
  let sessions = 0;
  const fire = (line, env) => {
    const input = hookSession(root, `${name}-${++sessions}`).payload('PreToolUse', FORCE);
    const quiet = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off', PATH: '/usr/bin:/bin' };
    const flags = name === 'pwsh' ? ['-NoProfile', '-Command'] : ['-c'];
    return spawnSync(shell, [...flags, line], { cwd: root, input, env: { ...quiet, ...env }, encoding: 'utf8' });
  };

  test.skipIf(!shell)('a hook stops a destructive command, wherever Keelson has its home', () => {
    expect(fire(command, { HOME: user.home })).toMatchObject(stopped);
    expect(fire(marked, { HOME: scratchFolder(), KEELSON_HOME: join(user.home, '.keelson') })).toMatchObject(stopped);
  });

  test.skipIf(!shell)('it is silent for a teammate without Keelson, and leaves no file', () => {
    const before = readdirSync(root);
    expect(fire(command, { HOME: scratchFolder() })).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(readdirSync(root)).toEqual(before);
  });

  if (name === 'zsh') {
    test.skipIf(!shell)('the line that an earlier release committed still works', () => {
      expect(fire(commandIn(released), { HOME: user.home })).toMatchObject(stopped);
    });
  }
});

test('a project and a home that are reached through a link, as /tmp is on macOS, are still themselves', () => {
  const links = scratchFolder();
  const [project, home] = [join(links, 'project'), join(links, 'home')];
  symlinkSync(scratchRepo({ 'a.js': '1' }), project, 'junction');
  symlinkSync(scratchFolder(), home, 'junction');
  const agent = hookSession(project);
  expect(agent.write('a.js').reason).toContain('unread');
  agent.read('a.js');
  agent.write('a.js');
  expect(agent.run(['status', '--json']).json.files).toEqual(['a.js']);
  hookSession(home, 'at-home', { HOME: home, USERPROFILE: home }).prompt('Tidy up');
  expect(readdirSync(home, { recursive: true })).not.toContain(join('.keelson', 'state'));
});

test("Windows' launcher survives a percent sign and a name in another script", () => {
  expect(batchFile('C:\\node.exe', 'C:\\100%\\k.cjs')).toBe('@"C:\\node.exe" "C:\\100%%\\k.cjs" %*\r\n');
  expect(batchFile('C:\\node.exe', 'C:\\Users\\李\\k.cjs')).toMatch(/^@chcp 65001/);
});

test('a damaged code cache heals, and the hook that meets it still answers', () => {
  const env = { KEELSON_HOME: scratchFolder() };
  const folder = join(env.KEELSON_HOME, 'cache/code');
  const fire = (session) =>
    keelson(root, ['hook', 'claude'], { env, input: hookSession(root, session).payload('PreToolUse', FORCE) });
  fire('first');
  const [name] = readdirSync(folder);
  for (const share of [0.01, 0.2, 0.45, 0.7]) {
    const bytes = readFileSync(join(folder, name));
    const at = Math.floor(bytes.length * share);
    writeFileSync(join(folder, name), bytes.fill(0, at, at + 4096));
    expect(fire(`after-${share}`)).toMatchObject(stopped);
    expect(readFileSync(join(folder, name)).equals(bytes)).toBe(false);
  }
});

// On macOS, `sh` is bash in its POSIX mode.
test.for([['sh'], ['bash', '--posix'], ['zsh']])(
  '%s hands a call to the server, or answers where it cannot',
  async ([name, ...flags], { skip }) => {
    const shell = programOnPath(name, process.env) ?? skip();
    const [env, home] = [{ ...user.env, CLAUDE_PROJECT_DIR: root }, join(user.home, '.keelson')];
    const server = spawn(process.execPath, [ENTRY, 'mcp'], { cwd: root, env });
    onTestFinished(() => new Promise((ended) => server.once('exit', ended).stdin.end()));
    await expect
      .poll(() => existsSync(join(home, `inboxes/${process.pid}-claude/server`)), { timeout: 60_000 })
      .toBe(true);
    const fire = (KEELSON_VIA, event = 'PreToolUse', fields = FORCE) => {
      rmSync(join(home, 'cache'), { recursive: true, force: true });
      const input = hookSession(root, `handed-${name}-${KEELSON_VIA}`).payload(event, fields);
      const words = [...flags, join(home, 'bin/keelson'), 'hook', 'claude'];
      const { status, stdout } = spawnSync(shell, words, { env: { ...env, KEELSON_VIA }, input, encoding: 'utf8' });
      return { status, stdout, startedNode: existsSync(join(home, 'cache/code')) };
    };
    const { stderr: _, ...answered } = stopped;
    expect(fire('')).toEqual({ ...answered, startedNode: false });
    expect(fire('', 'UserPromptSubmit', { prompt: '/keelson Fix split' })).toMatchObject({
      stdout: expect.stringContaining('keelson plan'),
      startedNode: false,
    });
    // Its file cannot be made, as on a full disk.
    expect(fire('no/folder')).toEqual({ ...answered, startedNode: true });
  },
);
