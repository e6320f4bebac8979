import { resolve } from 'node:path';
import { type Action, KeelsonError, type ToolCall } from '@keelson/plugin-kit';
import { uniqueSuffix } from '@keelson/workspace';
import { messages } from './messages.ts';
import { filesShownWith, isUsersOwn } from './prompt.ts';
import { HOST } from './session.ts';
import { callOf, type Fields, fieldsOf, stringOf } from './tools.ts';
import { replyWith } from './transcript.ts';

function required(payload: Fields, field: string): string {
  const value = stringOf(payload[field]);
  if (value === undefined) throw new KeelsonError(messages.badPayload({ field }));
  return value;
}

export function translate(input: unknown): Action | undefined {
  const payload = fieldsOf(input);
  // Cursor also runs the hooks in Claude Code's settings, with payloads of its own.
  if ('cursor_version' in payload) return undefined;
  const event = required(payload, 'hook_event_name');
  const cwd = resolve(stringOf(payload.cwd) ?? '.');
  const where = { host: HOST, session: required(payload, 'session_id'), cwd, subagent: stringOf(payload.agent_id) };

  switch (event) {
    case 'SessionStart':
      return { ...where, type: 'session.start', source: stringOf(payload.source) ?? 'startup' };
    case 'UserPromptSubmit': {
      const text = required(payload, 'prompt');
      if (!isUsersOwn(text)) return undefined;
      return { ...where, type: 'prompt', id: stringOf(payload.prompt_id), text, shown: filesShownWith(text, cwd) };
    }
    case 'PreToolUse':
      return { ...where, type: 'tool.before', call: callIn(payload, cwd) };
    case 'PostToolUse': {
      const call = callIn(payload, cwd);
      // A command that runs too long is moved to the background without having asked for it.
      if (fieldsOf(payload.tool_response).backgroundTaskId) call.background = true;
      return { ...where, type: 'tool.after', call, outcome: 'ok' };
    }
    case 'PostToolUseFailure': {
      const outcome = payload.is_interrupt === true ? 'interrupted' : 'failed';
      return { ...where, type: 'tool.after', call: callIn(payload, cwd), outcome };
    }
    case 'Stop': {
      const tasks = payload.background_tasks;
      const reply = stringOf(payload.last_assistant_message) ?? '';
      return { ...where, type: 'stop', reply, backgroundWork: Array.isArray(tasks) && tasks.length > 0 };
    }
    case 'SessionEnd':
      return { ...where, type: 'session.end' };
    default:
      return undefined;
  }
}

function callIn(payload: Fields, cwd: string): ToolCall {
  const id = stringOf(payload.tool_use_id) ?? uniqueSuffix();
  const planning = payload.permission_mode === 'plan';
  const call = callOf(id, required(payload, 'tool_name'), fieldsOf(payload.tool_input), cwd, planning);
  return Object.defineProperty(call, 'batch', { get: () => replyWith(id, stringOf(payload.transcript_path)) });
}
