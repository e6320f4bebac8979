import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { ENTRY, hookSession, keelson } from '#rig/keelson.ts';
import { git, read, scratchRepo, write } from '#rig/scratch.ts';

const ID = 'coding/style.md';
const STYLE = '---\npaths: src/**\ncheck:\n  pattern: \\bvar\\b\n---\n## Naming\n- Be brief\n- Use const\n';
const LIBRARY = { [`.keelson/rules/${ID}`]: STYLE, '.keelson/rules/workflow/release.md': '## Steps\n1. Tag it' };
const TOOLS = [
  'memory_setup',
  'memory_discover',
  'memory_load',
  'memory_refer',
  'memory_submit',
  'memory_reject',
  'draft',
];

async function connect(cwd) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [ENTRY, 'mcp'], cwd, env: process.env }),
  );
  onTestFinished(() => client.close());
  return {
    listed: async () => (await client.listTools()).tools.map(({ name }) => name).filter((name) => TOOLS.includes(name)),
    size: async () => JSON.stringify((await client.listTools()).tools).length,
    async call(name, input = {}) {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
      return isError ? { error: content[0].text } : structuredContent;
    },
  };
}

test('the whole protocol works from an MCP client, and is listed only where there is a library', async () => {
  const root = scratchRepo();
  const { listed, size, call } = await connect(root);
  expect(await listed()).toEqual([]);
  const without = await size();
  write(root, LIBRARY);
  expect(await listed()).toEqual(TOOLS);
  expect((await size()) - without).toBeLessThan(2_100);

  const { mpf, priority } = await call('memory_setup');
  expect([mpf.content, priority[0]]).toEqual([expect.stringContaining('memory_load'), 'PIN.md']);
  expect((await call('memory_discover', { kind: 'workflow' })).items).toMatchObject([{ id: 'workflow/release.md' }]);
  expect((await call('memory_discover', { group: 'coding', query: 'names' })).items).toMatchObject([{ id: ID }]);

  const refer = (constraintId) => call('memory_refer', { refs: [{ ruleId: ID, constraintId }] });
  expect((await refer('Naming/1')).error).toContain('not loaded');
  expect((await call('memory_load', { ids: ['made/up.md'], knownHashes: {} })).error).toContain(ID);
  const [{ content, hash, constraints }] = (await call('memory_load', { ids: [ID], knownHashes: { [ID]: '' } })).items;
  expect([content, constraints.map(({ id }) => id)]).toEqual([STYLE, ['Naming/1', 'Naming/2']]);
  const again = await call('memory_load', { ids: [ID], knownHashes: { [ID]: hash } });
  expect([again.items[0].changed, JSON.stringify(again).includes('Be brief')]).toEqual([false, false]);
  expect((await refer('Naming/3')).error).toContain('"Naming/1", "Naming/2"');
  expect(await refer('Naming/2')).toEqual({ ok: true, count: 1 });

  const draft = (op) => call('draft', { resource: 'rule', op });
  expect((await draft({ create: { path: '../../evil.md', body: 'x' } })).error).toContain('not a safe path');
  expect(await draft({ update: { id: ID, body: 'New.\n', expected_hash: hash } })).toMatchObject({
    ok: true,
    draft_path: ID,
  });
  expect((await call('call', { operation: 'rules accept' })).error).toContain('only from a shell');
  expect(read(root, `.keelson/rules/${ID}`)).toBe(STYLE);
  expect(keelson(root, ['rules', 'accept', ID]).status).toBe(0);
  expect((await call('memory_load', { ids: [ID], knownHashes: { [ID]: hash } })).items[0].content).toBe('New.\n');

  expect((await call('memory_submit', { summary: ' ' })).error).toContain('summary');
  expect(await call('memory_submit', { summary: 'Done' })).toEqual({ ok: true });
  expect(await call('memory_reject', { reason: 'Broke a rule' })).toEqual({ ok: true });
});

test('after a compaction a rule is sent again, though its hash is remembered', async () => {
  const root = scratchRepo(LIBRARY);
  const agent = hookSession(root);
  agent.prompt('Tidy up');
  const { call } = await connect(root);
  const { hash } = (await call('memory_load', { ids: [ID] })).items[0];
  const isSent = async () => (await call('memory_load', { ids: [ID], knownHashes: { [ID]: hash } })).items[0].changed;
  expect(await isSent()).toBe(false);
  agent.send('SessionStart', { source: 'compact' });
  expect([await isSent(), await isSent()]).toEqual([true, false]);
});

test("a rule's check fails `keelson check`, and the agent may not edit the rule", () => {
  const root = scratchRepo(LIBRARY);
  write(root, { 'src/a.js': 'var a;\n' });
  const { status, json } = keelson(root, ['check', '--no-verify', '--json']);
  expect([status, json.findings]).toMatchObject([1, [{ code: 'rule_violated', file: 'src/a.js', line: 1 }]]);
  expect(hookSession(root).shell(`rm .keelson/rules/${ID}`)).toMatchObject({
    decision: 'deny',
    reason: expect.stringContaining('draft'),
  });
});

test("an approved scar's test fails `keelson check` on its files, and on no others", () => {
  const scar =
    '---\nfailurePattern: Cents were lost.\npreventionRule: Use integers.\ntest: git grep -q cents src\npaths: src/a.js\n---\n';
  const root = scratchRepo({ '.keelson/scars/cents.md': scar, 'src/a.js': 'cents\n' });
  write(root, { 'src/b.js': 'other\n' });
  expect(keelson(root, ['check', '--json']).json.evidence).toEqual([]);
  write(root, { 'src/a.js': 'floats\n' });
  expect(keelson(root, ['check'])).toMatchObject({ status: 1, stdout: expect.stringContaining('Cents were lost.') });
});

test('a correction given twice becomes a draft, and once accepted is a rule of the project', () => {
  const root = scratchRepo();
  const noticeAfter = (name, words) => {
    const session = hookSession(root, name);
    session.prompt('Not like that');
    session.run(['memorize', `@always ${words}`]);
    return session.stop().systemMessage;
  };
  expect(noticeAfter('one', 'Install packages with pnpm.')).not.toContain('rules accept');
  const [, command] = /`(keelson rules accept .*?)`/.exec(noticeAfter('two', 'Always install packages with pnpm.'));
  expect(git(root, 'status', '--porcelain')).toBe('');
  hookSession(root, 'two').prompt(command);
  expect(git(root, 'status', '--porcelain', '-uall')).toMatch(/^\?\? .keelson\/rules\/learned\/always-install/);
});
