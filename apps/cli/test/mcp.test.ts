import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { ENTRY, hookSession, keelson } from '#rig/keelson.ts';
import { scratchRepo } from '#rig/scratch.ts';

const PLAN = { outcome: 'It works', criteria: [{ text: 'It runs' }], files: [{ path: 'a.js', why: 'the fix' }] };

async function connect(cwd) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [ENTRY, 'mcp'], cwd, env: process.env }),
  );
  onTestFinished(() => client.close());
  return client;
}

test('a few tools are listed, and the rest are reached through one', async () => {
  const client = await connect(scratchRepo());
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['plan', 'call']));
  expect(JSON.stringify(tools).length).toBeLessThan(6_000);
  const { content } = await client.callTool({
    name: 'call',
    arguments: { operation: 'inspect', input: { command: 'ls' } },
  });
  expect(content[0].text).toContain('read');
});

test("what runs project code, or is the user's, is refused, and so is bad input", async () => {
  const client = await connect(scratchRepo());
  for (const operation of ['finish', 'run', 'verify', 'waive']) {
    expect(await client.callTool({ name: 'call', arguments: { operation } })).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining('only from a shell') }],
    });
  }
  expect(await client.callTool({ name: 'plan', arguments: { outcome: 'x' } })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('criteria') }],
  });
});

test('a call joins the run of the session that made it', async () => {
  const root = scratchRepo();
  const [first, second] = [hookSession(root, 'one'), hookSession(root, 'two')];
  for (const agent of [first, second]) agent.prompt('Fix a');
  first.send('PreToolUse', { tool_name: 'mcp__keelson__plan', tool_input: PLAN, tool_use_id: 'toolu_plan' });
  const client = await connect(root);
  await client.callTool({ name: 'plan', arguments: PLAN, _meta: { 'claudecode/toolUseId': 'toolu_plan' } });
  const planned = (agent) => agent.run(['status', '--json']).json.packets.some(({ name }) => name === 'planPacket');
  expect([planned(first), planned(second)]).toEqual([true, false]);
  expect(keelson(root, ['plan'], { input: JSON.stringify(PLAN) }).stderr).toContain('Say which with --run');
});

test('a batch answers line by line, and a bad line keeps its place', () => {
  const { stdout, status } = keelson(scratchRepo(), ['inspect', '--batch', '--json'], {
    input: '\uFEFF"ls"\r\nls\r\n\r\n"git push -f"',
  });
  const results = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([status, results]).toMatchObject([
    2,
    [{ verdict: 'pass' }, { error: { message: expect.stringContaining('Line 2') } }, { verdict: 'ask' }],
  ]);
});
