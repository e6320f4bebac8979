import { chmodSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DependencyCapabilityAuditPacket, FetchPacket, Inventory } from '@keelson/contracts/fetch-inventory';
import { TaskClassification } from '@keelson/contracts/intake';
import { definePlugin, packet } from '@keelson/plugin-kit';
import { Harness } from '@keelson/plugin-kit/testing';
import { validate } from '@keelson/protocol';
import { expect, onTestFinished, test } from 'vitest';
import { write } from '#rig/scratch.ts';
import plugin from './index.ts';
import { outputSchema } from './operations.ts';

const definition = (name, description = 'Helps') =>
  `---\nname: ${name}\ndescription: ${description}\n---\nBody of ${name}\n`;
const asker = definePlugin({
  name: 'asker',
  operations: [{ name: 'service', summary: '', run: (_, { service }) => service(Inventory) }],
});

function machine(files = {}, homeFiles = {}, setup = {}) {
  const harness = new Harness([plugin, asker], setup);
  onTestFinished(() => harness.dispose());
  const { root, userHome } = harness.project;
  const asText = (all) =>
    Object.fromEntries(
      Object.entries(all).map(([path, value]) => [path, typeof value === 'string' ? value : JSON.stringify(value)]),
    );
  write(root, asText(files));
  write(userHome, asText(homeFiles));
  const inventory = async (input = {}) => (await harness.call('inventory', input)).output;
  const listed = async () =>
    (await inventory()).capabilities
      .filter(({ kind }) => kind !== 'tool')
      .map(({ host, kind, name, plugin }) => `${host} ${kind} ${plugin ? `${plugin}:` : ''}${name}`)
      .sort();
  return { harness, root, userHome, inventory, listed, service: async () => (await harness.call('service')).output };
}

test("reads inside every host's plugins, as their manifests say", async () => {
  const { listed, inventory } = machine(
    {},
    {
      '.claude/plugins/cache/m/a/1/.claude-plugin/plugin.json': {
        agents: ['./crew/one.md', '../../../outside'],
        mcpServers: { db: {} },
      },
      '.claude/plugins/cache/m/a/1/crew/one.md': definition('one'),
      '.claude/plugins/cache/m/a/0/.orphaned_at': '',
      '.claude/plugins/cache/m/a/0/agents/old.md': definition('old'),
      '.claude/plugins/cache/m/b/1/agents/one.md': definition('one', 'Does something else'),
      '.claude/plugins/cache/m/c/1/.claude-plugin/marketplace.json': {
        plugins: [{ name: 'c', skills: ['./skills/mine'] }],
      },
      '.claude/plugins/cache/m/c/1/skills/mine/SKILL.md': definition('mine'),
      '.claude/plugins/cache/m/c/1/skills/theirs/SKILL.md': definition('theirs'),
      '.codex/config.toml': '[plugins."off@m"]\nenabled = false',
      '.codex/plugins/cache/m/on/local/skills/s/SKILL.md': definition('s'),
      '.codex/plugins/cache/m/off/local/skills/t/SKILL.md': definition('t'),
      '.cursor/plugins/local/kit/rules/style.mdc': 'Be brief',
      '.openclaw/extensions/voice/SKILL.md': definition('speak'),
      '.openclaw/openclaw.json': "{ skills: { load: { extraDirs: ['~/more'] } } }",
      'more/x/SKILL.md': definition('x'),
    },
  );
  expect(await listed()).toEqual([
    'claude agent a:one',
    'claude agent b:one',
    'claude mcp a:db',
    'claude plugin a@m',
    'claude plugin b@m',
    'claude plugin c@m',
    'claude skill c:mine',
    'codex plugin on@m',
    'codex skill on:s',
    'cursor plugin kit',
    'cursor rule kit:style',
    'openclaw plugin voice',
    'openclaw skill voice:speak',
    'openclaw skill x',
  ]);
  const output = await inventory();
  expect([output.warnings, (await validate(outputSchema, output)).ok]).toEqual([[], true]);
});

test("finds a package's skills, an index's entries and what an administrator installed", async () => {
  const files = {
    'packages/web/.claude/skills/s/SKILL.md': definition('s'),
    'config/capability-index/all.json': { byCapabilityType: { agents: { 'repo:a': { id: 'a' } } } },
    'canonical/runtime-assets/codex/commands/go.md': 'Go',
    'system/etc/codex/skills/admin/SKILL.md': definition('admin'),
  };
  const { listed } = machine(files, {}, { options: { 'fetch-inventory': { systemRoot: 'system' } } });
  expect(await listed()).toEqual(['any agent a', 'any command go', 'claude skill s', 'codex skill admin']);
});

test.skipIf(process.platform === 'win32')('a folder that is in the way of many sources is one warning', async () => {
  const { root, userHome, inventory } = machine(
    { '.claude/agents/a.md': definition('a') },
    { '.codex/skills/s/SKILL.md': definition('s') },
  );
  symlinkSync('.cursor', join(userHome, '.cursor'));
  for (const [from, to] of ['xy', 'yx']) symlinkSync(from, join(root, '.claude/agents', to));
  chmodSync(join(userHome, '.codex'), 0);
  const { warnings } = await inventory();
  chmodSync(join(userHome, '.codex'), 0o700);
  // No mode keeps root out.
  const locked = process.getuid() === 0 ? [] : ['~/.codex'];
  expect(warnings.map((warning) => warning.split(':')[0])).toEqual(['.claude/agents/x', ...locked, '~/.cursor']);
});

test('the ways to find facts follow the host, its settings and its servers', async () => {
  const { inventory } = machine({
    '.claude/settings.json': { permissions: { deny: ['WebSearch'] } },
    '.mcp.json': {
      mcpServers: { context7: { url: 'https://example.invalid' }, playwright: { command: 'no-such-program' } },
    },
  });
  const statuses = async (host) =>
    Object.fromEntries((await inventory({ host })).retrieval.map(({ ability, status }) => [ability, status]));
  expect(await statuses('claude')).toMatchObject({
    web_search: 'unavailable',
    url_fetch: 'available',
    docs_lookup: 'needs_probe',
    browser_open: 'unavailable',
  });
  expect(await statuses('codex')).toMatchObject({ web_search: 'available', docs_lookup: 'unavailable' });
});

test('a run has its row of the matrices, and keeps references and protocols out of execution', async () => {
  const { harness } = machine({
    'config/runtime-capability-matrix.json': { terminal: { hook: 'partial', agent: 'nonsense' } },
    'config/capability-index/dependency-project-registry.json': { projects: [{ id: 'paper' }] },
    '.claude/skills/k/SKILL.md': definition('kim-decision'),
  });
  const run = await harness.govern('Look', {}, 'Fetch');
  expect(run.packet(FetchPacket).support.runtime).toMatchObject({
    hook: 'partial',
    agent: 'partial',
  });
  // A run logs only what its host lacks.
  expect(run.packet(FetchPacket).support.runtime).not.toHaveProperty('script');
  expect(run.packet(DependencyCapabilityAuditPacket).dependencies.slice(0, 2)).toMatchObject([
    { name: 'paper', role: 'reference', band: 'blocked_for_execution' },
    { name: 'skill:kim-decision', role: 'decision_protocol', band: 'confirm_or_fetch_more' },
  ]);
});

test('the user hears once that the server they ask for cannot start', async () => {
  const { harness } = machine({ '.mcp.json': { mcpServers: { tickets: { command: 'no-such-program' } } } });
  const asks = { prompt: 'Use the tickets MCP server' };
  const decisions = await harness.play([{ prompt: 'List the tickets' }, asks, asks]);
  expect(decisions.map(({ notices }) => notices)).toEqual([[], [expect.stringContaining('program is missing')], []]);
});

test('a regulated run scans past the cache', async () => {
  const packets = [
    packet(TaskClassification, { path: 'regulated_path', flow: 'E', language: 'en', fanOut: false, reasons: [] }),
  ];
  const { harness, inventory } = machine({}, { '.claude/agents/a.md': definition('a') }, { packets });
  await inventory();
  const file = join(harness.project.home, 'inventory.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"name":"a"', '"name":"stale"'));
  expect((await inventory()).capabilities[0].name).toBe('stale');
  await harness.play([{ prompt: 'Add OAuth' }]);
  expect((await inventory()).capabilities[0].name).toBe('a');
});

test('the service gives bodies, a launch and a revision, and no body of a config', async () => {
  const { root, service } = machine(
    {
      '.claude/agents/a.md': definition('a'),
      '.codex/config.toml': '[mcp_servers.db]\ncommand = "db"\nargs = ["${PORT:-1}", "${MODE}"]',
    },
    {},
    { env: { MODE: 'ro' } },
  );
  const api = await service();
  expect((await api.bodies(await api.capabilities())).filter(Boolean)).toEqual(['Body of a']);
  expect(await api.launch('db')).toEqual({ command: 'db', args: ['1', 'ro'], env: {}, cwd: root });
  expect(await (await service()).revision()).toBe(await api.revision());
  write(root, { '.claude/agents/a.md': `${definition('a')}More` });
  expect(await (await service()).revision()).not.toBe(await api.revision());
});

test("a permission that the agent takes out of the user's own settings is a finding", async () => {
  const { harness, userHome } = machine(
    {},
    { '.claude/settings.json': { permissions: { deny: ['Bash(git push:*)'] } } },
  );
  const edit = {
    edit: join(userHome, '.claude/settings.json'),
    content: '{"permissions":{"deny":["Bash(git log:*)"]}}',
  };
  await harness.play([{ prompt: 'Speed up the build' }, edit, { stop: 'Done' }]);
  expect((await harness.run()).state.findings).toMatchObject([
    { finding: { code: 'capability_removed', file: '~/.claude/settings.json' } },
  ]);
});
