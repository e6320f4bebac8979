import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '#rig/scratch.ts';
import { respond } from './respond.ts';
import { translate } from './translate.ts';

const heard = (hook_event_name, fields) => translate({ hook_event_name, session_id: 's', cwd: '/p', ...fields });
const callOf = (tool_name, tool_input) => heard('PreToolUse', { tool_name, tool_input }).call;
const PATCH = '*** Begin Patch\n*** Delete File: a.js\n*** End Patch\n';

test.for([
  ['Edit', { path: 'a.js', old_str: 'a', new_str: 'b' }, { kind: 'edit', replacements: [{ from: 'a', to: 'b' }] }],
  ['Write', { path: 'a.js', file_text: 'x' }, { kind: 'edit', content: 'x' }],
  ['Edit', { path: 'a.js', command: 'view' }, { kind: 'read' }],
  ['Edit', PATCH, { kind: 'edit', edits: [{ removed: true }] }],
  ['apply_patch', { input: PATCH }, { kind: 'edit', edits: [{ removed: true }] }],
  ['Bash', { command: 'npm start', mode: 'async' }, { kind: 'shell', background: true }],
  ['my-files-write_file', { path: '/p/a.js' }, { kind: 'edit', uses: { kind: 'mcp', name: 'my-files' } }],
])('%s with %j is understood', ([tool, input, call]) => expect(callOf(tool, input)).toMatchObject(call));

test('the same call made twice has two ids and one signature', () => {
  const [one, again, other] = ['ls', 'ls', 'pwd'].map((command) => callOf('Bash', { command }));
  expect([one.id === again.id, one.signature === again.signature, one.signature === other.signature]).toEqual([
    false,
    true,
    false,
  ]);
});

test.for([
  ['<shellId: 0 completed with exit code 0>', 'ok'],
  ['exit code 0>\n<shellId: 0 completed with exit code 130>', 'failed'],
])('a command whose result is %j has ended: %s', ([text_result_for_llm, outcome]) => {
  const ended = heard('PostToolUse', {
    tool_name: 'Bash',
    tool_input: { command: 'x' },
    tool_result: { text_result_for_llm },
  });
  expect(ended.outcome).toBe(outcome);
});

test("a refused stop and a subagent's prompt are not the user's, and a subagent's stop is none", () => {
  const { reason } = respond({ outcome: 'deny', reason: 'keelson waive', context: [], notices: [] }, heard('Stop'));
  const child = { session_id: 'c', agent_id: 'c', parent_agent_id: 's', prompt: 'keelson off' };
  expect([
    heard('UserPromptSubmit', { prompt: reason }),
    heard('UserPromptSubmit', child),
    heard('Stop', child),
  ]).toEqual([undefined, undefined, undefined]);
  expect(heard('PreToolUse', { ...child, tool_name: 'Read' })).toMatchObject({ session: 's', subagent: 'c' });
});

const turnAt = (timestamp, content) =>
  [
    { type: 'assistant.message', data: { content }, timestamp },
    { type: 'hook.start', data: {}, timestamp },
  ]
    .map((event) => `${JSON.stringify(event)}\n`)
    .join('');

test.for([
  ['is not there yet', {}],
  ['ends on an earlier turn', { 'events.jsonl': turnAt('2026-01-01T10:00:00.000Z', 'Done.') }],
])('a stop waits for its own reply when the transcript %s', ([, files]) => {
  const [folder, timestamp] = [scratchFolder(files), '2026-01-01T10:00:01.000Z'];
  const transcript_path = join(folder, 'events.jsonl');
  const late = 'setTimeout(() => require("fs").appendFileSync(...process.argv.slice(1)), 100)';
  spawn(process.execPath, ['-e', late, transcript_path, turnAt(timestamp, 'Which one?')]);
  expect(heard('Stop', { transcript_path, timestamp }).reply).toBe('Which one?');
});
