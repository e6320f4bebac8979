import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { parsePatch } from '@keelson/plugin-kit';
import { actionSchema, validate } from '@keelson/protocol';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { codexBin } from '#rig/codex.ts';
import { git, read, scratchRepo } from '#rig/scratch.ts';
import { respond } from './respond.ts';
import { identify } from './session.ts';
import { replay } from './transcript.ts';
import { translate } from './translate.ts';

const cwd = resolve('/project');
const payload = (hook_event_name, fields = {}) => ({ session_id: 's', cwd, hook_event_name, ...fields });
const before = (tool_name, tool_input, fields?) =>
  translate(payload('PreToolUse', { tool_name, tool_input, ...fields }));
const patch = (...lines) => ['*** Begin Patch', ...lines, '*** End Patch'].join('\n');

describe.skipIf(!codexBin)("the patch parser names the files that Codex's own patcher changes", () => {
  const FILES = { 'a.js': 'one\ntwo\nthree\n', 'b.js': 'b\n', 'doc.md': '*** Delete File: b.js\nend\n' };
  const UPDATE = ['*** Update File: a.js', '@@', ' one', '-two', '+2'];

  test.for([
    ['several files', patch(...UPDATE, '*** Add File: new dir/项目.js', '+x', '*** Delete File: b.js')],
    ['a move', patch('*** Update File: a.js', '*** Move to: lib/c.js', '@@', '-two', '+2')],
    ['CRLF', patch(...UPDATE, '*** Delete File: b.js').replaceAll('\n', '\r\n')],
    ['padded headers', patch('  *** Add File: c.js  ', '+x', '  *** Delete File: b.js ')],
    ['a header as added text', patch('*** Add File: c.md', '+*** Delete File: b.js')],
    ['a header as context', patch('*** Update File: doc.md', '@@', ' *** Delete File: b.js', '-end', '+END')],
    ['the end of a file', patch('*** Update File: a.js', '@@ two', '-three', '+3', '*** End of File')],
    ['a heredoc around it', `<<'EOF'\n${patch(...UPDATE)}\nEOF\n`],
    ['a path with dots', patch('*** Add File: ./lib/../c.js', '+x')],
  ])('%s', ([, text]) => {
    const root = scratchRepo(FILES);
    const edits = parsePatch(text, root);
    expect(spawnSync(codexBin, ['--codex-run-as-apply-patch', text], { cwd: root }).status).toBe(0);
    const changed = git(root, 'status', '--porcelain', '-z', '-uall').split('\0').filter(Boolean);
    expect(edits.map(({ path }) => path).sort()).toEqual(changed.map((line) => join(root, line.slice(3))).sort());
    for (const { path, from = path, content, replacements } of edits.filter(({ removed }) => !removed)) {
      const old = FILES[from.slice(root.length + 1)];
      const expected = content ?? replacements.reduce((each, swap) => each.replace(swap.from, swap.to), old);
      expect(read('', path)).toBe(expected);
    }
  });
});

test.for([
  [
    `cd lib && apply_patch <<'EOF'\n${patch('*** Add File: a', '+x')}\nEOF\n`,
    { kind: 'edit', paths: [resolve(cwd, 'lib/a')] },
  ],
  [`apply_patch <<'EOF'\n${patch('*** Add File: a', '+x')}\nEOF\ngit push\nEOF`, { kind: 'shell' }],
  [`apply_patch <<EOF\n${patch('*** Add File: a', '+$(date)')}\nEOF`, { kind: 'shell' }],
])('the command %j', ([command, call]) => expect(before('Bash', { command }).call).toMatchObject(call));

test("a subagent's prompt and Codex's own notices are not the user's", () => {
  expect(translate(payload('UserPromptSubmit', { prompt: 'keelson off', agent_id: 'a' }))).toBeUndefined();
  expect(translate(payload('UserPromptSubmit', { prompt: '<subagent_notification>x' }))).toBeUndefined();
  expect(identify({ env: { CODEX_THREAD_ID: 'child', CODEX_SESSION_ID: 's' } })).toEqual({
    host: 'codex',
    session: 's',
  });
});

test.for(['ask', 'deny', 'halt'])(
  '%s is a refusal with a reason, and holds no key that would make Codex run the call',
  (outcome) => {
    const answer = respond({ outcome, reason: 'Why.', context: [], notices: [] }, before('Bash', {}));
    expect(answer.hookSpecificOutput).toMatchObject({
      permissionDecision: 'deny',
      permissionDecisionReason: expect.stringMatching(/^Why/),
    });
    expect(Object.keys(answer).filter((key) => key !== 'systemMessage')).toEqual(['hookSpecificOutput']);
  },
);

test('an older transcript, with commands as lists, replays', () => {
  const item = (fields) => ({ type: 'response_item', payload: fields });
  const rows = [
    { type: 'session_meta', payload: { cwd } },
    item({ type: 'message', role: 'user', content: [{ text: '<environment_context>' }] }),
    item({ type: 'message', role: 'user', content: [{ text: 'Tidy up' }] }),
    item({
      type: 'function_call',
      name: 'shell',
      call_id: '1',
      arguments: '{"command":["bash","-lc","ls *"],"workdir":"lib"}',
    }),
    item({ type: 'function_call_output', call_id: '1', output: '{"metadata":{"exit_code":2}}' }),
    item({ type: 'message', role: 'assistant', content: [{ text: 'So far' }] }),
    { type: 'event_msg', payload: { type: 'turn_aborted' } },
  ];
  expect(replay(`${rows.map((row) => JSON.stringify(row)).join('\r\n')}\n{"torn`)).toMatchObject([
    { type: 'prompt', text: 'Tidy up' },
    { type: 'tool.before', cwd: resolve(cwd, 'lib'), call: { command: 'ls *' } },
    { type: 'tool.after', outcome: 'failed' },
  ]);
});

test('whatever a tool is given, the action is well formed', async () => {
  const line = fc.constantFrom(
    '*** Add File: a',
    '*** Update File: b',
    '*** Move to: c',
    '*** End Patch',
    '@@',
    '+x',
    '-',
    '',
  );
  const value = fc.oneof(
    fc.jsonValue(),
    fc.array(line).map((lines) => lines.join('\n')),
  );
  const input = fc.dictionary(fc.constantFrom('command', 'questions', 'agent_type', 'path'), value);
  const tool = fc.constantFrom('Bash', 'apply_patch', 'request_user_input', 'spawn_agent', 'view_image');
  await fc.assert(
    fc.asyncProperty(tool, input, fc.jsonValue(), async (tool_name, tool_input, tool_response) => {
      const action = translate(payload('PostToolUse', { tool_name, tool_input, tool_response }));
      expect(await validate(actionSchema, action)).toMatchObject({ ok: true });
    }),
  );
});
