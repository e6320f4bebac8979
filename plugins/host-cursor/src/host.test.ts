// Cursor cannot run in a test, so these are the payloads that its documentation gives.
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { respond } from './respond.ts';
import { translate } from './translate.ts';

const heard = (hook_event_name, fields) =>
  translate({ hook_event_name, conversation_id: 'c', generation_id: 'g', workspace_roots: ['/p'], ...fields }, {});
const decided = (outcome, context = []) => ({ outcome, reason: 'No.', context, notices: [] });
const file = resolve('/p/a.js');

test.for([
  [
    'preToolUse',
    { tool_name: 'Write', tool_input: '{"file_path":"a.js"}' },
    { type: 'tool.before', call: { kind: 'edit', paths: [file] } },
  ],
  [
    'preToolUse',
    { tool_name: 'Shell', tool_input: { command: 'ls', working_directory: 'src' } },
    { cwd: resolve('/p/src'), started: '/p' },
  ],
  ['postToolUseFailure', { tool_name: 'Shell', is_interrupt: true }, { type: 'tool.after', outcome: 'interrupted' }],
  [
    'beforeSubmitPrompt',
    { prompt: 'Go', attachments: [{ file_path: 'a.js' }] },
    { shown: expect.arrayContaining([file]) },
  ],
  [
    'subagentStop',
    { parent_conversation_id: 'top', modified_files: ['a.js'] },
    { session: 'top', call: { paths: [file] } },
  ],
])('%s with %j is understood', ([event, fields, action]) => expect(heard(event, fields)).toMatchObject(action));

test.for([
  ['postToolUseFailure', { tool_name: 'Shell', failure_type: 'permission_denied' }],
  ['stop', { status: 'aborted' }],
  ['afterTabFileEdit', {}],
  ['sessionStart', { workspace_roots: [] }],
])('%s with %j is no action', ([event, fields]) => expect(heard(event, fields)).toBeUndefined());

test("a stop has the words of this turn's last reply, and its refusal is no prompt of the user's", () => {
  heard('afterAgentResponse', { text: 'Of an earlier turn', generation_id: 'earlier' });
  expect(heard('stop').reply).toBe('');
  heard('afterAgentResponse', { text: 'Which port?' });
  const stop = heard('stop');
  expect(stop.reply).toBe('Which port?');
  expect(heard('beforeSubmitPrompt', { prompt: respond(decided('deny'), stop).followup_message })).toBeUndefined();
});

test('only the hook that can ask is answered with `ask`, and one with no room for context gets none', () => {
  const calls = [heard('preToolUse', { tool_name: 'Shell' }), heard('beforeShellExecution', { command: 'x' })];
  expect(calls.map((action) => respond(decided('ask'), action).permission)).toEqual(['deny', 'ask']);
  expect(respond(decided('pass', ['A hint']), heard('beforeReadFile', { file_path: file }))).toBeUndefined();
});
