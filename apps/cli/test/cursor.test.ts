// Cursor cannot run in a test. These are the payloads that its documentation gives, sent to the built command.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exampleRepo, FIXED_SPLIT, keelson } from '#rig/keelson.ts';
import { scratchFolder, write } from '#rig/scratch.ts';

let sessions = 0;

function conversation() {
  const [root, id, elsewhere] = [exampleRepo(), `conversation-${++sessions}`, scratchFolder()];
  const common = { conversation_id: id, generation_id: 'g1', cursor_version: '3.2.0', workspace_roots: [root] };
  // A user's own hooks start outside the project, and on Windows the payload has a BOM.
  const send = (hook_event_name, fields = {}, host = 'cursor') =>
    keelson(elsewhere, ['hook', host], { input: `\uFEFF${JSON.stringify({ ...common, hook_event_name, ...fields })}` })
      .json;
  const file_path = join(root, 'src/split.js');
  const fixing = { tool_name: 'Write', tool_input: { file_path, content: FIXED_SPLIT }, tool_use_id: 'w1', cwd: '' };
  const shell = (args) => keelson(root, args, { env: { CURSOR_CONVERSATION_ID: id } });
  send('beforeSubmitPrompt', { prompt: 'Fix split', attachments: [] });
  return { root, send, shell, file_path, fixing };
}

test('a fix is read first, finished, and only then may stop', () => {
  const { root, send, shell, file_path, fixing } = conversation();
  expect(send('preToolUse', { ...fixing, tool_use_id: 'w0' })).toMatchObject({
    permission: 'deny',
    agent_message: expect.stringContaining('unread'),
  });
  send('postToolUse', { tool_name: 'Read', tool_input: { file_path }, tool_use_id: 'r1' });
  expect(send('preToolUse', fixing)).toBeUndefined();
  write(root, { 'src/split.js': FIXED_SPLIT });
  expect(send('postToolUse', fixing).additional_context).toContain('keelson finish');

  expect(send('stop', { status: 'aborted', loop_count: 0 })).toBeUndefined();
  send('afterAgentResponse', { text: 'Should spare cents go to the first people or the last?' });
  expect(send('stop', { status: 'completed', loop_count: 0 })).toBeUndefined();
  const { followup_message } = send('stop', { status: 'completed', loop_count: 0 });
  expect(followup_message).toContain('keelson finish');
  // The follow-up comes back as a prompt. Were it a new turn, the refusals would never add up.
  send('beforeSubmitPrompt', { prompt: followup_message, generation_id: 'g2' });
  expect(send('stop', { status: 'completed', loop_count: 1 }).followup_message).toContain('second');
  expect(shell(['finish', '--json']).json).toMatchObject({ verdict: 'verified', request: 'Fix split' });
  expect(send('stop', { status: 'completed', loop_count: 2 })).toBeUndefined();
});

test('a destructive command is refused, or put to the user by the one hook that can ask', () => {
  const { root, send } = conversation();
  const command = 'git push --force origin main';
  expect(send('preToolUse', { tool_name: 'Shell', tool_input: { command, working_directory: root } })).toMatchObject({
    permission: 'deny',
    agent_message: expect.stringContaining('keelson waive'),
  });
  expect(send('beforeShellExecution', { command, cwd: root, sandbox: false }).permission).toBe('ask');
  const file_path = join(root, '.keelson/config.jsonc');
  write(root, { '.keelson/config.jsonc': '{}' });
  expect(send('preToolUse', { tool_name: 'Delete', tool_input: { file_path } }).agent_message).toContain('protected');
});

test("where Cursor also fires Claude Code's hooks, an event counts once", () => {
  const { root, send, shell } = conversation();
  const call = {
    session_id: 'also-sent',
    tool_name: 'Shell',
    tool_input: { command: 'git push -f' },
    tool_use_id: 's1',
  };
  for (const event of ['preToolUse', 'PreToolUse', 'Stop']) expect(send(event, call, 'claude')).toBeUndefined();
  expect(send('preToolUse', call).permission).toBe('deny');
  const { entries } = shell(['log', '--json']).json;
  expect(entries.filter(({ action }) => action === 'tool.before')).toHaveLength(1);
  expect(readdirSync(join(root, '.keelson/state/default/runs'))).toHaveLength(1);
});

test("a subagent's changes hold up its parent's stop", () => {
  const { root, send, fixing } = conversation();
  const child = { conversation_id: 'child' };
  send('postToolUse', { ...fixing, ...child, tool_name: 'Read', tool_use_id: 'r1' });
  write(root, { 'src/split.js': FIXED_SPLIT });
  send('postToolUse', { ...fixing, ...child });
  expect(send('subagentStop', { status: 'completed', modified_files: ['src/split.js'] })).toBeUndefined();
  expect(send('stop', { status: 'completed' }).followup_message).toContain('src/split.js');
});

test('a transcript replays, though it holds no folder and no results', () => {
  const use = (name, input) => ({ role: 'assistant', message: { content: [{ type: 'tool_use', name, input }] } });
  const rows = [
    { role: 'user', message: { content: [{ type: 'text', text: '<user_query>\nFix split\n</user_query>' }] } },
    use('Read', { path: '/home/dev/shop/package.json' }),
    use('StrReplace', { path: '/home/dev/shop/src/split.js', old_string: 'round', new_string: 'floor' }),
    { role: 'assistant', message: { content: [{ type: 'text', text: 'Done.' }] } },
    { type: 'turn_ended', status: 'success' },
  ];
  const root = scratchFolder({ 'saved.jsonl': rows.map((row) => JSON.stringify(row)).join('\n') });
  expect(keelson(root, ['replay', 'saved.jsonl', '--json']).json).toMatchObject({
    turns: 1,
    calls: 2,
    stops: [{ code: 'unread', call: 'src/split.js' }, { code: 'unfinished' }],
  });
});
