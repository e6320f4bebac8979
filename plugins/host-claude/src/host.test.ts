import { resolve } from 'node:path';
import { actionSchema, validate } from '@keelson/protocol';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { respond } from './respond.ts';
import { translate } from './translate.ts';

const cwd = resolve('/project');
const payload = (hook_event_name, fields = {}) => ({ session_id: 's', cwd, hook_event_name, ...fields });
const callOf = (tool_name, tool_input, fields?) =>
  translate(payload('PreToolUse', { tool_name, tool_input, ...fields })).call;

test.for([
  ['NotebookEdit', { notebook_path: 'a.ipynb' }, { kind: 'edit', paths: [resolve(cwd, 'a.ipynb')] }],
  [
    'MultiEdit',
    { file_path: 'a', edits: [{ old_string: 'x', new_string: 'y' }] },
    { replacements: [{ from: 'x', to: 'y' }] },
  ],
  ['PowerShell', { command: 'dir' }, { kind: 'shell', dialect: 'powershell' }],
  ['Write', { file_path: '.claude/plans/one.md' }, { hostOwned: true }],
  ['Write', { file_path: '.claude/settings.json' }, { hostOwned: false }],
  ['mcp__files__write_file', { path: resolve(cwd, 'a') }, { kind: 'edit' }],
  ['mcp__forge__write_file', { path: 'remote/a' }, { kind: 'other', paths: [] }],
  ['constructor', {}, { kind: 'other' }],
])('%s with %j', ([tool, input, call]) => expect(callOf(tool, input)).toMatchObject(call));

test("in plan mode, the plan is the host's own wherever it is kept", () => {
  expect(callOf('Write', { file_path: 'plans/one.md' }, { permission_mode: 'plan' }).hostOwned).toBe(true);
});

test('a file that a prompt mentions has been shown, and a notification is no prompt', () => {
  expect(translate(payload('UserPromptSubmit', { prompt: 'Fix @src/a.js, mail me@example.com' })).shown[0]).toBe(
    resolve(cwd, 'src/a.js'),
  );
  expect(
    translate(payload('UserPromptSubmit', { prompt: '<task-notification>done</task-notification>' })),
  ).toBeUndefined();
});

test('whatever a tool is given, the action is well formed', async () => {
  const input = fc.dictionary(
    fc.constantFrom('command', 'file_path', 'edits', 'content', 'old_string', 'new_string'),
    fc.jsonValue(),
  );
  const event = fc.constantFrom('PreToolUse', 'PostToolUse', 'PostToolUseFailure');
  await fc.assert(
    fc.asyncProperty(
      event,
      fc.constantFrom('Bash', 'Read', 'Edit', 'MultiEdit'),
      fc.oneof(input, fc.jsonValue()),
      async (name, tool_name, tool_input) => {
        expect(await validate(actionSchema, translate(payload(name, { tool_name, tool_input })))).toMatchObject({
          ok: true,
        });
      },
    ),
  );
});

test('a call that passes is never answered with a permission', () => {
  const action = translate(payload('PreToolUse', { tool_name: 'Bash' }));
  expect(respond({ outcome: 'pass', context: [], notices: [] }, action)).toBeUndefined();
  expect(JSON.stringify(respond({ outcome: 'pass', context: ['a'], notices: ['b'] }, action))).not.toContain(
    'permission',
  );
});
