import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FetchPacket } from '@keelson/contracts/fetch-inventory';
import { Harness } from '@keelson/plugin-kit/testing';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder, write } from '#rig/scratch.ts';
import plugin from './index.ts';

const definition = (name, description = `About ${name}`) => `---\nname: ${name}\ndescription: ${description}\n---\n`;
const hooks = (command) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } });
const servers = (mcpServers) => JSON.stringify({ mcpServers });

function machine(files = {}, homeFiles = {}, setup = {}) {
  const harness = new Harness([plugin], setup);
  onTestFinished(() => harness.dispose());
  const { root, userHome, home } = harness.project;
  write(root, files);
  write(userHome, homeFiles);
  const inventory = async (input = {}) => (await harness.call('inventory', input)).output;
  const listed = async () =>
    (await inventory()).capabilities
      .filter(({ kind }) => kind !== 'tool')
      .map(({ host, scope, kind, name }) => `${host} ${scope} ${kind} ${name}`);
  return { harness, root, userHome, cache: join(home, 'inventory.json'), inventory, listed };
}

test.each([
  ['.claude/agents/team/a.md', definition('reviewer'), ['claude project agent reviewer']],
  ['.claude/skills/pdf/SKILL.md', '# Reads PDFs', ['claude project skill pdf']],
  ['.claude/commands/git/sync.md', 'Sync', ['claude project command git:sync']],
  ['.claude/hooks/lint.sh', '', ['claude project hook lint.sh']],
  ['.claude/settings.json', hooks('node "$DIR/hooks/stop.mjs"'), ['claude project hook Stop: stop.mjs']],
  [
    '.claude/settings.local.json',
    '{"permissions":{"deny":["Bash(rm:*)"]}}',
    ['claude project permission deny Bash(rm)'],
  ],
  ['.mcp.json', servers({ db: { command: 'db' } }), ['claude project mcp db']],
  ['.codex/agents/a.toml', 'name = "scout"', ['codex project agent scout']],
  ['.agents/skills/s/skill.md', definition('s'), ['codex project skill s']],
  ['.codex/config.toml', '[mcp_servers.docs]\nurl = "https://example.invalid"', ['codex project mcp docs']],
  ['.cursor/rules/style.mdc', definition('x'), ['cursor project rule style']],
  ['.cursor/hooks.json', '{"hooks":{"stop":[{"command":"./audit.sh"}]}}', ['cursor project hook stop: audit.sh']],
  ['openclaw/workspaces/ops/SOUL.md', '# Ops', ['openclaw project agent ops']],
  ['openclaw/hooks/boot/HOOK.md', definition('boot'), ['openclaw project hook boot']],
  ['package.json', '{"scripts":{"test":"vitest"}}', ['any project script test']],
  ['GNUmakefile', 'CC := cc\n.PHONY: all\nall: a.o\n\tcc: x\na.o:\n', ['any project script make all']],
  ['justfile', 'set shell := ["sh"]\nv := "1"\nlint arg="x":\n  echo\n', ['any project script just lint']],
  ['pyproject.toml', '[tool.poe.tasks]\nfmt = "ruff"', ['any project script poe fmt']],
  ['Cargo.toml', '[package]', ['any project script cargo build', 'any project script cargo test']],
])('finds what the project has in %s', async (path, text, expected) => {
  expect(await machine({ [path]: text }).listed()).toEqual(expected);
});

test('finds what the home folder has, for all four hosts', async () => {
  const { listed } = machine(
    {},
    {
      '.claude/agents/a.md': definition('a'),
      '.codex/prompts/p.md': 'Prompt',
      '.cursor/mcp.json': servers({ m: { url: 'https://example.invalid' } }),
      '.openclaw/openclaw.json': "{ plugins: { entries: { voice: {}, off: { enabled: false } } }, // JSON5\n a: 'b' }",
      '.openclaw/workspace-ops/AGENTS.md': '# Ops',
      '.openclaw/workspace-ops/skills/page/SKILL.md': definition('page'),
    },
  );
  expect(await listed()).toEqual([
    'claude global agent a',
    'codex global prompt p',
    'cursor global mcp m',
    'openclaw global plugin voice',
    'openclaw global agent workspace-ops',
    'openclaw global skill page',
  ]);
});

test("follows a host's moved folder, and the roots option", async () => {
  const moved = scratchFolder({ 'agents/a.md': definition('moved') });
  const setup = { env: { CODEX_HOME: moved }, options: { 'fetch-inventory': { roots: ['team'] } } };
  const { listed } = machine({ 'team/skills/s/SKILL.md': definition('s') }, {}, setup);
  expect(await listed()).toEqual(['codex global agent moved', 'any project skill s']);
});

test("reads the plugins and servers that are on for this project, and no other project's", async () => {
  const { root, userHome, listed } = machine({ '.claude/settings.json': '{"enabledPlugins":{"off@m":false}}' });
  const install = (name, more) => [{ installPath: scratchFolder({ 'agents/a.md': definition(name) }), ...more }];
  const plugins = {
    'on@m': install('on'),
    'off@m': install('off'),
    'far@m': install('far', { projectPath: userHome }),
  };
  const projects = { [root]: { mcpServers: { here: {} } }, [userHome]: { mcpServers: { there: {} } } };
  write(userHome, {
    '.claude/plugins/installed_plugins.json': JSON.stringify({ plugins }),
    '.claude.json': JSON.stringify({ projects }),
  });
  expect(await listed()).toEqual(['claude global plugin on@m', 'claude global mcp here', 'claude global agent on']);
});

test("the project's definition shadows the user's", async () => {
  const both = { '.claude/agents/a.md': definition('a') };
  expect(await machine(both, both).listed()).toEqual(['claude project agent a']);
});

test('files as people save them read like clean ones', async () => {
  const { inventory } = machine({
    '.claude/agents/a.MD': `\ufeff${definition('a').replaceAll('\n', '\r\n')}`,
    '.claude/agents/b.md': Buffer.from(`\ufeff${definition('b')}`, 'utf16le'),
    '.claude/agents/c.md': definition('c') + 'long '.repeat(200_000),
    '.mcp.json': '\ufeff{ // ours\r\n"mcpServers": { "d": { "description": "About d" }, }, }',
  });
  const { capabilities, warnings } = await inventory();
  expect(capabilities.flatMap(({ description }) => description ?? [])).toEqual([...'abcd'].map((n) => `About ${n}`));
  expect(warnings).toEqual([]);
});

test('each broken file is one warning, and the log tells found, empty, absent and unreadable apart', async () => {
  const { inventory } = machine({
    '.claude/agents/good.md': definition('good'),
    '.claude/agents/open.md': '---\nname: open\n',
    '.claude/agents/binary.md': Buffer.from([1, 0, 2]),
    '.claude/settings.json': '{\n"hooks": oops}',
    '.codex/config.toml': '\n\n[broken',
    '.cursor/mcp.json': '[]',
    'package.json': '{"scripts": null}',
  });
  const { warnings, searchLog } = await inventory();
  expect(warnings.map((warning) => warning.split(': ')[0])).toEqual([
    '.claude/agents/binary.md',
    '.claude/agents/open.md',
    '.claude/settings.json:2',
    '.codex/config.toml:3',
    '.cursor/mcp.json',
  ]);
  expect(Object.fromEntries(searchLog.map(({ source, status }) => [source, status]))).toMatchObject({
    '.claude/agents': 'found',
    '.claude/settings.json': 'unreadable',
    'package.json': 'empty',
    '~/.openclaw/workspace*': 'absent',
  });
});

test.skipIf(process.platform === 'win32')('follows links, and survives loops of them', async () => {
  const { root, inventory } = machine({ '.claude/skills/.keep': '', 'shared/s/SKILL.md': definition('s') });
  const skills = join(root, '.claude/skills');
  symlinkSync(join(root, 'shared/s'), join(skills, 's'));
  symlinkSync(skills, join(skills, 'back'));
  symlinkSync('self', join(skills, 'self'));
  const { capabilities, warnings } = await inventory();
  expect(capabilities.filter(({ kind }) => kind === 'skill')).toMatchObject([{ path: '.claude/skills/s/SKILL.md' }]);
  expect(warnings).toEqual([expect.stringMatching(/^\.claude\/skills\/self: .*ELOOP/)]);
});

test('no secret reaches the output, the run log or the cache, whether or not it looks like one', async () => {
  const [plain, token] = ['correcthorse', `ghp_${'a1'.repeat(18)}`];
  const files = {
    '.claude/agents/a.md': definition('a', `Calls the API with ${token}`),
    '.claude/settings.json': JSON.stringify({
      env: { KEY: plain },
      permissions: {
        allow: [`Bash(mysql -p${plain})`, `Bash(KEY=${plain} make)`, `WebFetch(https://x.invalid/${plain})`],
      },
      hooks: {
        Stop: [{ hooks: [{ command: `KEY=${plain} notify` }, { command: `curl https://x.invalid/${plain}.sh` }] }],
      },
    }),
    '.cursor/mcp.json': servers({
      a: { command: `serve ${plain}`, args: [plain], env: { KEY: plain } },
      b: { url: `https://x.invalid/${plain}`, headers: { key: plain } },
    }),
    '.codex/config.toml': `key = ${plain}`,
    '.openclaw/openclaw.json': `{ key: ${plain} }`,
    'package.json': JSON.stringify({ scripts: { deploy: `deploy ${plain}` } }),
  };
  const { harness, cache, inventory } = machine(files, files);
  const run = await harness.govern('Look', {}, 'Fetch');
  const everything = JSON.stringify([await inventory(), run.entries(), readFileSync(cache, 'utf8')]);
  expect(everything).toContain('Calls the API');
  expect(everything).not.toMatch(/correcthorse|ghp_/);
});

test('the global scan is cached until a file is added, edited or removed, or a refresh is asked for', async () => {
  const { userHome, cache, inventory, listed } = machine({}, { '.claude/skills/a/SKILL.md': definition('a') });
  const scans = [await inventory(), await inventory(), await inventory({ refresh: true })];
  expect(scans.map(({ globalScan }) => globalScan)).toEqual(['scanned', 'cached', 'scanned']);
  expect(scans[1].capabilities).toEqual(scans[0].capabilities);

  write(userHome, { '.claude/skills/a/SKILL.md': definition('edited') });
  expect(await listed()).toEqual(['claude global skill edited']);
  write(userHome, { '.claude/skills/b/SKILL.md': definition('b') });
  rmSync(join(userHome, '.claude/skills/a'), { recursive: true });
  expect(await listed()).toEqual(['claude global skill b']);
  writeFileSync(cache, '{"v":1,"folders":');
  expect(await listed()).toEqual(['claude global skill b']);
});

test('a scan older than 14 days is made again, and the user is told once', async () => {
  const { harness, cache, inventory } = machine({}, { '.claude/agents/a.md': definition('a') });
  await inventory();
  const stored = JSON.parse(readFileSync(cache, 'utf8'));
  writeFileSync(cache, JSON.stringify({ ...stored, scannedAt: Date.now() - 15 * 86_400_000 }));
  const decisions = await harness.play([{ prompt: 'Hello' }, { prompt: 'Again' }]);
  expect(decisions.map(({ notices }) => notices)).toEqual([[expect.stringContaining('14 days')], []]);
});

test('packets stay small however much is installed', async () => {
  const many = Object.fromEntries(
    Array.from({ length: 300 }, (_, n) => [`.claude/skills/s${n}/SKILL.md`, definition(`s${n}`)]),
  );
  const run = await machine(many).harness.govern('Look', {}, 'Fetch');
  expect(run.packet(FetchPacket).capabilityDiscovery.capabilityInventory.skill).toBe(300);
  expect(JSON.stringify(run.state.packets).length).toBeLessThan(10_000);
});

test('dependencies are scored from what is on this machine, and none is dropped', async () => {
  const { harness } = machine({
    '.mcp.json': servers({
      here: { command: process.execPath },
      keyless: { command: process.execPath, env: { KEY: '${NO_SUCH_KEY}' } },
      remote: { url: 'https://example.invalid' },
      gone: { command: 'no-such-program' },
    }),
  });
  const { dependencies } = (await harness.call('inventory')).output;
  expect(Object.fromEntries(dependencies.map(({ name, band }) => [name, band]))).toEqual({
    git: 'eligible',
    'mcp:here': 'confirm_or_fetch_more',
    'mcp:keyless': 'needs_upgrade_or_probe',
    'mcp:remote': 'needs_upgrade_or_probe',
    'mcp:gone': 'blocked_for_execution',
  });
});
