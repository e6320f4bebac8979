import { spawnSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hookSession, keelson } from '#rig/keelson.ts';
import { git, read, scratchFolder, scratchRepo } from '#rig/scratch.ts';
import { newUser } from '#rig/user.ts';

const SETTINGS = '.claude/settings.json';
const posix = process.platform !== 'win32';
const init = (root, ...flags) => keelson(root, ['init', '--host', 'claude', '--json', ...flags]);

test('without consent it shows the changes and makes none', () => {
  const root = scratchRepo();
  expect(init(root, '--dry-run')).toMatchObject({ status: 0, json: { applied: false } });
  const { status, json } = init(root);
  expect([status, json.changes[0]]).toMatchObject([
    3,
    { path: SETTINGS, action: 'create', diff: expect.stringContaining('+') },
  ]);
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
});

test('it lists each file with what it gets, and keeps the diff for a dry run', () => {
  const root = scratchRepo({ 'AGENTS.md': '# Ours\n' });
  const shown = (...flags) => keelson(root, ['init', '--host', 'claude', ...flags]).stdout.trim();
  const listed = shown();
  expect(listed).toMatch(/^new: \.claude\/settings\.json \(hooks, .*\+\d+ lines\)$/m);
  expect(listed).toMatch(/^new: \.mcp\.json \(the MCP server, \+\d+ lines\)$/m);
  expect(listed).toMatch(/^updated: AGENTS\.md \(instructions for the agent, \+\d+ lines\)$/m);
  expect(listed.split('\n').length).toBeLessThan(15);
  expect(shown('--dry-run')).toMatch(/^\+ +"PreToolUse"/m);
});

test('an install or update scans the home folder again, and a dry run does not', () => {
  const [root, user] = [scratchRepo(), newUser()];
  const cache = '.keelson/inventory.json';
  const scannedAt = () => JSON.parse(read(user.home, cache)).scannedAt;
  user.init(root, '--dry-run');
  expect(existsSync(join(user.home, cache))).toBe(false);
  user.init(root);
  const installed = scannedAt();
  expect(read(user.home, cache)).toContain('keelson-status');
  expect(user.init(root).json.changes).toEqual([]);
  expect(scannedAt()).toBeGreaterThan(installed);

  const without = scratchRepo({ '.keelson/config.jsonc': '{ "plugins": { "fetch-inventory": false } }' });
  expect(user.init(without)).toMatchObject({ status: 0, stderr: '', json: { applied: true } });
});

test("the user's settings keep every line, and twice is the same as once", () => {
  const lines = [
    '\uFEFF{',
    '\t// mine',
    '\t"model": "x",',
    '\t"hooks": {',
    '\t\t"Stop": [',
    '\t\t\t{ "hooks": [{ "type": "command", "command": "say done" }] },',
    '\t\t],',
    '\t},',
    '}',
    '',
  ];
  const root = scratchRepo({ [SETTINGS]: lines.join('\r\n') });
  expect(init(root, '--yes', '--mode', 'observe').status).toBe(0);
  expect(git(root, 'diff', '--numstat')).toMatch(/^\d+\t0\t/);
  expect(read(root, SETTINGS)).not.toMatch(/[^\r]\n/);
  expect(read(root, SETTINGS)).not.toContain(root);
  expect(JSON.parse(read(root, '.keelson/config.jsonc'))).toEqual({ mode: 'observe' });
  expect(init(root, '--yes', '--mode', 'observe').json.changes).toEqual([]);
});

test.for([
  [{ [SETTINGS]: '{\n  "hooks": [\n' }, /settings\.json:\d: not valid JSON/],
  [{ [SETTINGS]: '{\n  "hooks": { "Stop": {} }\n}' }, /settings\.json:2: hooks\.Stop must be a list/],
  [{ '.mcp.json': '[]' }, /\.mcp\.json:1: the file must be an object/],
])('%j is reported, and nothing changes', ([files, message]) => {
  const root = scratchRepo(files);
  expect(init(root, '--yes', '--mode', 'strict')).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(git(root, 'status', '--porcelain')).toBe('');
});

test('a failure half-way puts back what was already written', () => {
  const root = scratchRepo({ [SETTINGS]: '{}' });
  const { stderr } = keelson(root, ['init', '--yes'], { env: { KEELSON_HOME: scratchFolder({ bin: 'in the way' }) } });
  expect([stderr, git(root, 'status', '--porcelain')]).toEqual([expect.stringContaining('cannot be written'), '']);
});

test.runIf(posix)('a link into a dotfiles folder stays a link', () => {
  const [root, dotfiles] = [scratchRepo(), scratchFolder({ 'settings.json': '{}\n' })];
  mkdirSync(join(root, '.claude'));
  symlinkSync(join(dotfiles, 'settings.json'), join(root, SETTINGS));
  keelson(root, ['trust']);
  init(root, '--yes');
  expect(lstatSync(join(root, SETTINGS)).isSymbolicLink()).toBe(true);
  expect(read(dotfiles, 'settings.json')).toContain('hook claude');
});

test.runIf(posix)('the installed hook needs no PATH, and does nothing for a teammate without Keelson', () => {
  const root = scratchRepo();
  const home = scratchFolder({}, "it's [me] ");
  keelson(root, ['init', '--global', '--yes'], { env: { HOME: home } });
  expect(existsSync(join(root, '.claude'))).toBe(false);
  const { command } = JSON.parse(read(home, SETTINGS)).hooks.PreToolUse[0].hooks[0];
  const input = hookSession(root).payload('PreToolUse', {
    tool_name: 'Bash',
    tool_input: { command: 'git push --force' },
  });
  const fire = (HOME) =>
    spawnSync('/bin/sh', ['-c', command], { cwd: '/', input, env: { HOME, PATH: '/nowhere' }, encoding: 'utf8' });
  expect(JSON.parse(fire(home).stdout).hookSpecificOutput.permissionDecision).toBe('ask');
  expect(fire(scratchFolder())).toMatchObject({ status: 0, stdout: '', stderr: '' });
});
