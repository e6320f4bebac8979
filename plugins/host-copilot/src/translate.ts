import { resolve } from 'node:path';
import { type Action, hookAction, type ToolCall } from '@keelson/plugin-kit';
import { type Fields, fieldsOf, isFollowUp, lastLineWith, requiredString, stringOf } from '@keelson/plugin-kit/host';
import { HOST } from './session.ts';
import { callOf } from './tools.ts';

const INSTRUCTIONS = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.github/copilot-instructions.md'];

const PAUSE_MS = 10;
const MAX_WAIT_MS = 10_000;

const isUsersOwn = (text: string): boolean => !isFollowUp(text) && !/^\s*<system[_-]\w+>/.test(text);

export function translate(input: unknown): Action | undefined {
  const payload = fieldsOf(input);
  // A subagent has a session of its own, and its calls belong to its parent's run.
  const session = stringOf(payload.parent_agent_id) ?? requiredString(payload, 'session_id', HOST);
  // A patch comes as bare text.
  const tool_input = typeof payload.tool_input === 'string' ? { input: payload.tool_input } : payload.tool_input;

  const action = hookAction(
    { ...payload, session_id: session, tool_input },
    {
      host: HOST,
      prompt: (text, cwd) => (isUsersOwn(text) ? { shown: INSTRUCTIONS.map((name) => resolve(cwd, name)) } : undefined),
      call: (given) => callOf(given, stringOf(payload.timestamp)),
    },
  );
  if (action?.type === 'session.start' && action.source === 'new') return { ...action, source: 'startup' };
  if (action?.type === 'tool.after' && action.outcome === 'ok')
    return { ...action, outcome: outcomeOf(action.call, payload) };
  if (action?.type !== 'stop') return action;
  return action.subagent ? undefined : { ...action, reply: replyIn(payload) };
}

/**
 * Copilot writes its transcript in batches, so at a stop it may be missing, or end on an earlier turn's reply. It holds
 * this turn's once it has an event as late as the stop: the start of this hook is one.
 */
function replyIn({ transcript_path: transcript, timestamp }: Fields): string {
  const timeOf = (value: unknown): number => Date.parse(stringOf(value) ?? '');
  const isBehind = (): boolean => (timeOf(lastLineWith(/\}$/, transcript).timestamp) || 0) < timeOf(timestamp);
  for (let waited = 0; transcript && isBehind(); waited += PAUSE_MS) {
    if (waited >= MAX_WAIT_MS) return '';
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
  }
  const { type, data } = lastLineWith(/^\{"type":"(?:assistant|user)\.message"/, transcript);
  return type === 'assistant.message' ? (stringOf(fieldsOf(data).content) ?? '') : '';
}

/** Only the last line of a command's result says how it ended, or that it has outlasted the wait. */
function outcomeOf(call: ToolCall, { tool_result }: Fields): 'ok' | 'failed' {
  if (call.kind !== 'shell') return 'ok';
  const ending = stringOf(fieldsOf(tool_result).text_result_for_llm)?.slice(-400) ?? '';
  if (/<[^<]*still running[^<]*$/.test(ending)) call.background = true;
  return /exit code (?!0>)-?\d+>\s*$/.test(ending) ? 'failed' : 'ok';
}
