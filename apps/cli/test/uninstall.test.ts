import { createHash } from 'node:crypto';
import { appendFileSync, chmodSync, existsSync, linkSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { launchCommand } from '@keelson/plugin-kit/install';
import { describe, expect, test } from 'vitest';
import { read, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { ALL_HOSTS, contentsOf, newUser } from '#rig/user.ts';

const SETTINGS = '.claude/settings.json';
const SKILL = '.claude/skills/keelson/SKILL.md';
const LAUNCHER = '.keelson/bin/keelson';
const CLAUDE = ['--host', 'claude'];
const posix = process.platform !== 'win32';
const change = (root, path, from, to) => write(root, { [path]: read(root, path).replace(from, to) });

const MESSY = {
  [SETTINGS]:
    '\uFEFF{\r\n\t// mine\r\n\t"hooks": {\r\n\t\t"Stop": [{"hooks": [{"type": "command", "command": "say"}]},],\r\n\t\t"PreToolUse": [ ]\r\n\t},\r\n}',
  '.mcp.json': Buffer.from('\uFEFF{"mcpServers":{"db":{"command":"db"}}}', 'utf16le'),
  '.codex/hooks.json': '',
  '.codex/config.toml': '# mine\r\nmodel = "x"\r\n\r\n[mcp_servers.db]\r\ncommand = "db" # no final line break',
  '.cursor/hooks.json': '{ "hooks": { "stop": [{ "command": "./fmt.sh" }] } }\n',
  'AGENTS.md': Buffer.from('# Caf\xe9\n\nIn an old code page.', 'latin1'),
};
const MESSY_HOME = { '.openclaw/openclaw.json': "// mine\n{\n  plugins: { allow: ['voice'], },\n  port: 0x10,\n}\n" };

test('in every host, twice is the same as once, and uninstall gives the same bytes back', () => {
  const [root, user] = [scratchRepo(MESSY), newUser(MESSY_HOME)];
  if (posix) {
    symlinkSync('AGENTS.md', join(root, 'CLAUDE.md'));
    chmodSync(join(root, '.codex/config.toml'), 0o660);
  }
  const before = [root, user.home].map((folder) => contentsOf(folder));
  expect(user.init(root, '--mode', 'observe').json).toMatchObject({
    applied: true,
    hosts: ['claude', 'codex', 'cursor', 'openclaw'],
  });
  expect(read(root, 'AGENTS.md').match(/keelson:begin/g)).toHaveLength(1);
  expect(read(user.home, '.openclaw/openclaw.json')).toContain(`allow: ['voice', "keelson"]`);
  const committed = JSON.stringify(contentsOf(root));
  for (const path of [root, user.home, process.execPath]) expect(committed).not.toContain(path);

  expect(user.init(root, '--mode', 'observe').json.changes).toEqual([]);
  expect(user.uninstall(root).status).toBe(0);
  expect([root, user.home].map((folder) => contentsOf(folder))).toEqual(before);
  expect(existsSync(join(user.home, LAUNCHER))).toBe(false);
  expect(user.uninstall(root).json.changes).toEqual([]);
});

test('what the user changed after init survives an update and uninstall', () => {
  const [root, user] = [scratchRepo({ [SETTINGS]: '{\n    "model": "a"\n}\n', 'AGENTS.md': '# Mine\n' }), newUser()];
  user.init(root, ...ALL_HOSTS);
  change(root, SETTINGS, '"a"', '"b"');
  change(root, SETTINGS, /("Stop": \[\s+\{\s+"hooks": \[)/, '$1{ "type": "command", "command": "say" },');
  change(root, '.cursor/hooks.json', '"stop": [', '"stop": [{ "command": "fmt" },');
  change(root, 'AGENTS.md', '## Keelson\n', '## Keelson\nA line of mine inside.\n');
  appendFileSync(join(root, 'AGENTS.md'), '\nLater.\n');
  appendFileSync(join(root, '.codex/config.toml'), '\n[features]\nx = true\n');
  appendFileSync(join(user.home, SKILL), 'My addition.\n');
  // An update that has something to write must not take the edited file for its own work.
  change(root, SETTINGS, 'exec keelson', 'exec older');
  expect(user.init(root).json).toMatchObject({
    changes: [{ path: SETTINGS }],
    notes: expect.arrayContaining([expect.stringContaining('SKILL.md is yours')]),
  });

  expect(user.uninstall(root).json.notes).toContainEqual(expect.stringContaining('SKILL.md has changed'));
  expect(JSON.parse(read(root, SETTINGS))).toEqual({
    model: 'b',
    hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say' }] }] },
  });
  expect(JSON.parse(read(root, '.cursor/hooks.json'))).toEqual({ version: 1, hooks: { stop: [{ command: 'fmt' }] } });
  expect(read(root, 'AGENTS.md')).toBe('# Mine\n\nA line of mine inside.\n\nLater.\n');
  expect(read(root, '.codex/config.toml').trim()).toBe('[features]\nx = true');
  expect(read(user.home, SKILL)).toContain('My addition.');
});

test("a user's own hook, server and command of the same name are never touched", () => {
  const files = {
    [SETTINGS]: '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"keelson hook claude | tee log"}]}]}}',
    '.mcp.json': '{"mcpServers":{"keelson":{"command":"mine"}}}',
  };
  const [root, user] = [scratchRepo(files), newUser({ '.claude/commands/meta-theory.md': 'Mine' })];
  const before = [contentsOf(root), contentsOf(user.home)];
  user.init(root, ...CLAUDE);
  expect([
    JSON.parse(read(root, SETTINGS)).hooks.Stop,
    read(root, '.mcp.json'),
    read(user.home, '.claude/commands/meta-theory.md'),
  ]).toEqual([JSON.parse(files[SETTINGS]).hooks.Stop, files['.mcp.json'], 'Mine']);
  user.uninstall(root);
  expect([contentsOf(root), contentsOf(user.home)]).toEqual(before);
});

test('shared files stay until the last installation goes', () => {
  const [first, second, user] = [scratchRepo(), scratchRepo(), newUser()];
  const shared = () => [SKILL, LAUNCHER, SETTINGS].map((path) => existsSync(join(user.home, path)));
  user.init(first, ...CLAUDE);
  user.init(second, ...CLAUDE, '--global');
  expect(user.uninstall(first).json.notes).toContainEqual(expect.stringContaining('uninstall --global'));
  expect([shared(), contentsOf(first)]).toEqual([[true, true, true], {}]);
  expect(user.uninstall(first).json.changes).toEqual([]);
  user.uninstall(second);
  expect([shared(), contentsOf(user.home)]).toEqual([[false, false, false], {}]);
});

test('one host can be taken out, and an update does not bring it back', () => {
  const [root, user] = [scratchRepo({ '.codex/notes.md': '', '.cursor/notes.md': '' }), newUser()];
  expect(user.init(root).json.hosts).toEqual(['codex', 'cursor']);
  user.uninstall(root, '--host', 'cursor');
  expect(['.cursor/hooks.json', '.codex/hooks.json', 'AGENTS.md'].map((path) => existsSync(join(root, path)))).toEqual([
    false,
    true,
    true,
  ]);
  expect(user.init(root).json).toMatchObject({ changes: [], hosts: ['codex'] });
});

test('an update removes what is no longer offered, and a teammate with no records can uninstall', () => {
  const [root, user] = [scratchRepo({ 'CLAUDE.md': 'Mine\n' }), newUser()];
  user.init(root, ...CLAUDE);
  write(root, { 'CLAUDE.md': `@AGENTS.md\n${read(root, 'CLAUDE.md')}` });
  user.init(root, '--assets', 'project');
  expect([contentsOf(user.home), read(root, 'CLAUDE.md')]).toEqual([{}, '@AGENTS.md\nMine\n']);
  expect([read(root, 'AGENTS.md'), read(root, SKILL)]).toEqual([
    expect.stringContaining('## Keelson'),
    expect.stringContaining('name: keelson'),
  ]);
  newUser().uninstall(root);
  expect(Object.keys(contentsOf(root))).toEqual(['CLAUDE.md']);
});

describe('an install by version 0.1', () => {
  const sha256 = (text) => createHash('sha256').update(text).digest('hex');
  function installed() {
    const [root, user] = [scratchRepo(), newUser()];
    for (const { path, original, written } of JSON.parse(
      readFileSync(new URL('fixtures/install-0.1.json', import.meta.url)),
    )) {
      const backup = original && `.keelson/backups/${sha256(original)}`;
      const manifest = {
        v: 1,
        path: join(root, path),
        original: backup && join(user.home, backup),
        written: sha256(written),
      };
      write(root, { [path]: written });
      write(user.home, {
        [`.keelson/installs/${sha256(manifest.path).slice(0, 24)}.json`]: JSON.stringify(manifest),
        ...(backup && { [backup]: original }),
      });
    }
    return [root, user];
  }

  test.for([false, true])('comes back byte for byte (updated first: %s)', (updated) => {
    const [root, user] = installed();
    if (updated) {
      user.init(root);
      const commands = Object.values(JSON.parse(read(root, SETTINGS)).hooks).map(([{ hooks }, ...rest]) => [
        hooks[0].command,
        rest,
      ]);
      expect(commands).toEqual(Array(7).fill([launchCommand('hook claude'), []]));
    }
    user.uninstall(root);
    expect([Object.keys(contentsOf(root)), read(root, SETTINGS)]).toEqual([
      ['.claude/', SETTINGS],
      '{ "model": "opus" }\n',
    ]);
  });
});

test('a host whose edit has no `revert` is installed, and taken out again around an edit', () => {
  const host = `export default { name: 'host-x', host: { name: 'x', translate() {}, respond() {}, installer: async () => ({ title: 'X',
    traces: ({ project }) => ({ programs: [], paths: [project.root] }), assetFiles: () => [], edits: ({ project, launch }) =>
    [{ path: project.root + '/x.conf', edit: (text) => text.includes('hook x') ? text : text + launch('hook x') + '\\n' }] }) } };`;
  const [root, user] = [scratchRepo({ 'x.mjs': host, 'x.conf': 'a\nb\nc\n' }), newUser()];
  user.run(root, 'plugin', 'add', './x.mjs');
  expect(user.init(root).json.hosts).toEqual(['x']);
  change(root, 'x.conf', 'a\n', 'z\n');
  user.uninstall(root);
  expect(read(root, 'x.conf')).toBe('z\nb\nc\n');
});

test.for([
  [{ 'AGENTS.md': 'a\n<!-- keelson:begin v1 00000000 -->\nb\n' }, /AGENTS\.md:2: Keelson's block/],
  [{ '.codex/config.toml': 'a = 1\nb = \n' }, /config\.toml:2: not valid TOML/],
  [{ '.codex/config.toml': 'mcp_servers = {}\n' }, /config\.toml defines mcp_servers/],
  [{ '.cursor/hooks.json': Buffer.from('{}', 'utf16le') }, /hooks\.json is not a text file/],
  [{ '.cursor/mcp.json': '{}' }, /mcp\.json cannot be written: it is read-only/],
])('%j stops init, and nothing changes anywhere', ([files, message]) => {
  const [root, user] = [scratchRepo(files), newUser()];
  if ('.cursor/mcp.json' in files) chmodSync(join(root, '.cursor/mcp.json'), 0o444);
  const before = contentsOf(root);
  expect(user.init(root, ...ALL_HOSTS)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect([contentsOf(root), contentsOf(user.home), existsSync(join(user.home, '.keelson/installs'))]).toEqual([
    before,
    {},
    false,
  ]);
});

test.runIf(posix)('a late failure leaves no file, folder or record, and a hard link stays one', () => {
  const [root, user, dotfiles] = [scratchRepo(), newUser({ '.cursor': 'in the way' }), scratchFolder({ mcp: '{}' })];
  linkSync(join(dotfiles, 'mcp'), join(root, '.mcp.json'));
  const before = [contentsOf(root), contentsOf(user.home)];
  expect(user.init(root, ...ALL_HOSTS).stderr).toContain('cannot be written');
  expect([contentsOf(root), contentsOf(user.home), existsSync(join(user.home, '.keelson/installs'))]).toEqual([
    ...before,
    false,
  ]);
  rmSync(join(user.home, '.cursor'));
  user.init(root, ...CLAUDE);
  expect(read(dotfiles, 'mcp')).toContain('keelson');
});

test('uninstall asks, and works with a broken config and lost backups', () => {
  const [root, user] = [scratchRepo({ [SETTINGS]: '{\n  "model": "a"\n}\n' }), newUser()];
  user.init(root, ...CLAUDE);
  write(root, { '.keelson/config.jsonc': '{ oops' });
  rmSync(join(user.home, '.keelson/backups'), { recursive: true });
  expect(user.run(root, 'uninstall')).toMatchObject({ status: 3, json: { applied: false } });
  user.uninstall(root);
  expect([read(root, SETTINGS), read(root, '.keelson/config.jsonc')]).toEqual(['{\n  "model": "a"\n}\n', '{ oops']);
});
