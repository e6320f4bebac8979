import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { read, scratchRepo, write } from '#rig/scratch.ts';
import { ALL_HOSTS, contentsOf, newUser } from '#rig/user.ts';

const SETTINGS = '.claude/settings.json';
const posix = process.platform !== 'win32';
const failures = ({ json }) => json.checks.filter(({ status }) => status === 'fail');

test.runIf(posix)('it fires the hooks of every host, and leaves the project as it was', () => {
  const [root, user] = [scratchRepo(), newUser()];
  expect(failures(user.run(root, 'doctor'))).toMatchObject([{ name: 'install', fix: 'Run `keelson init`.' }]);
  user.init(root, ...ALL_HOSTS);
  const before = contentsOf(root);
  const result = user.run(root, 'doctor');
  const stopped = result.json.checks.filter(({ message }) => message.includes('stopped a destructive command'));
  expect(stopped.map(({ host }) => host)).toEqual(['claude', 'codex', 'copilot', 'cursor', 'gemini', 'openclaw']);
  expect([result.status, failures(result)]).toMatchObject([
    1,
    [
      { host: 'codex', name: 'trust', fix: expect.stringContaining('/hooks') },
      { host: 'copilot', name: 'trust' },
      { host: 'gemini', name: 'trust' },
    ],
  ]);
  const promises = result.json.checks.filter(({ name }) => name === 'support');
  expect([...new Set(promises.map(({ host }) => host))]).toEqual(['claude', 'cursor', 'openclaw']);
  expect(contentsOf(root)).toEqual(before);
});

test.runIf(posix)('a moved Node is noticed, and the fix that it gives works', () => {
  const [root, user] = [scratchRepo(), newUser()];
  user.init(root, '--host', 'claude', '--global');
  write(user.home, {
    '.keelson/bin/keelson': read(user.home, '.keelson/bin/keelson').replace(/^node=.*/m, "node='/gone/node'"),
  });
  expect(failures(user.run(root, 'doctor'))[0]).toMatchObject({
    message: expect.stringContaining('/gone/node'),
    fix: 'Run `keelson init --global`.',
  });
  user.init(root, '--global');
  expect(user.run(root, 'doctor').status).toBe(0);
});

test.runIf(posix)('it names each obstacle, and never runs a command that init did not write', () => {
  const [root, user] = [scratchRepo(), newUser({ [SETTINGS]: '{ "disableAllHooks": true }' })];
  user.init(root, '--host', 'claude');
  user.run(root, 'off');
  const { hooks } = JSON.parse(read(root, SETTINGS));
  hooks.SessionEnd = undefined;
  hooks.Stop[0].hooks[0].command = `echo > '${root}/ran'; ${hooks.Stop[0].hooks[0].command}`;
  write(root, { [SETTINGS]: `// mine\n${JSON.stringify({ hooks })}` });
  rmSync(join(user.home, '.keelson/bin'), { recursive: true });
  const found = failures(user.run(root, 'doctor'));
  expect(found.map(({ message }) => message)).toEqual(
    [
      /no launcher/,
      /MCP server/,
      /switched off/,
      /no Keelson hook for SessionEnd/,
      /Stop hook .* is not the one/,
      /settings\.json:1 has a comment/,
      /disableAllHooks/,
      /let a destructive command pass/,
    ].map((text) => expect.stringMatching(text)),
  );
  expect([found.every(({ fix }) => fix), contentsOf(root).ran]).toEqual([true, undefined]);
});

test.runIf(posix)('with two installs one hook answers, in either order, and alone each answers every time', () => {
  const [root, user] = [scratchRepo(), newUser()];
  for (const scope of [[], ['--global']]) user.init(root, '--host', 'cursor', ...scope);
  const [project, global] = [root, user.home].map(
    (folder) => JSON.parse(read(folder, '.cursor/hooks.json')).hooks.preToolUse[0].command,
  );
  const answers = (id, ...commands) => {
    const call = { tool_name: 'Shell', tool_input: { command: 'git push --force' }, tool_use_id: id };
    const input = JSON.stringify({
      hook_event_name: 'preToolUse',
      conversation_id: id,
      workspace_roots: [root],
      ...call,
    });
    return commands.map((command) =>
      spawnSync('/bin/sh', ['-c', command], { input, env: user.env }).stdout.includes('deny'),
    );
  };
  expect(answers('a', global, project)).toEqual([true, false]);
  expect(answers('b', project, global, project, global)).toEqual([true, false, true, false]);
  expect(answers('c', global, global)).toEqual([true, true]);
});

test.runIf(posix)('with neither host to ask, it still sees a mistyped setting and a byte-order mark', () => {
  const root = scratchRepo({ [SETTINGS]: '{ "permissions": { "allow": "Bash" } }', '.codex/hooks.json': '\uFEFF{}' });
  const user = newUser();
  expect(user.init(root).json.notes).toContainEqual(expect.stringContaining('Codex cannot read .codex/hooks.json'));
  expect(failures(user.run(root, 'doctor'))).toMatchObject([
    { host: 'claude', message: expect.stringContaining('permissions.allow is not of the type array') },
    { host: 'codex', fix: expect.stringContaining('byte-order mark') },
  ]);
});
