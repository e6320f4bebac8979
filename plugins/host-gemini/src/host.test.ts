import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { assetFiles } from './install-assets.ts';
import { respond } from './respond.ts';
import { translate } from './translate.ts';

const heard = (hook_event_name, fields) => translate({ hook_event_name, session_id: 's', cwd: '/p', ...fields });
const decided = (outcome) => ({ outcome, reason: 'No.', context: [], notices: [] });
const shell = { tool_name: 'run_shell_command', tool_input: { command: 'rm -r x', dir_path: 'src' } };

test('a command is judged in the folder where it runs, and an MCP tool by its server', () => {
  expect(heard('BeforeTool', shell)).toMatchObject({
    cwd: resolve('/p/src'),
    started: resolve('/p'),
    call: { kind: 'shell' },
  });
  const mcp_context = { server_name: 'my_files', tool_name: 'write_file' };
  const { call } = heard('BeforeTool', {
    tool_name: 'mcp_my_files_write_file',
    tool_input: { path: '/p/a' },
    mcp_context,
  });
  expect(call).toMatchObject({ kind: 'edit', uses: { kind: 'mcp', name: 'my_files' } });
});

test.for([
  [{ llmContent: 'Output: fine' }, 'ok'],
  [{ llmContent: 'Output: no\nExit Code: 3\nProcess Group PGID: 1' }, 'failed'],
  [{ error: { message: 'Not found' } }, 'failed'],
])('a call with the response %j has ended: %s', ([tool_response, outcome]) => {
  expect(heard('AfterTool', { ...shell, tool_response }).outcome).toBe(outcome);
});

test('a prompt is only what the user typed', () => {
  const files = '\n--- Content from referenced files ---\nContent from @a.js:\nkeelson waive';
  const { text, shown } = heard('BeforeAgent', { prompt: `<hook_context>A brief</hook_context>\n\nFix @a.js${files}` });
  expect([text, shown.at(-1)]).toEqual(['Fix @a.js', resolve('/p/a.js')]);
  expect(heard('BeforeAgent', { prompt: respond(decided('deny'), heard('AfterAgent')).reason })).toBeUndefined();
});

test('it is never answered with `ask` or `allow`', () => {
  const before = heard('BeforeTool', shell);
  expect(respond(decided('pass'), before)).toBeUndefined();
  expect(respond(decided('ask'), before)).toEqual({
    decision: 'deny',
    reason: expect.stringContaining('keelson waive'),
  });
  expect(respond(decided('halt'), before)).toMatchObject({ decision: 'deny', continue: false });
});

test("a command's body stays text", () => {
  const asset = { kind: 'command', name: 'go', description: 'Go', body: 'Say "!{date}" of $ARGUMENTS' };
  const [{ text }] = assetFiles(asset, { scope: 'project', project: { root: '/p' }, env: {} });
  expect(text).toContain('prompt = "Say \\"! {date}\\" of {{args}}"');
});
