// The hook payloads that Claude Code defined, and that Codex sends too.
import { resolve } from 'node:path';
import type { Action, ToolCall } from '@keelson/protocol';
import { uniqueSuffix } from '@keelson/workspace';
import { type Fields, fieldsOf, requiredString, stringOf } from './payload.ts';
import type { CallInput } from './tool-call.ts';

interface Dialect {
  host: string;
  /** Undefined when the text is not the user's own. */
  prompt(text: string, cwd: string): { id?: string; shown: string[] } | undefined;
  call(input: CallInput, ended: boolean): ToolCall;
}

export function hookAction(payload: Fields, { host, prompt, call }: Dialect): Action | undefined {
  const required = (field: string): string => requiredString(payload, field, host);
  const event = required('hook_event_name');
  const cwd = resolve(stringOf(payload.cwd) ?? '.');
  const where = { host, session: required('session_id'), cwd, subagent: stringOf(payload.agent_id) };
  const callIn = (ended: boolean): ToolCall => {
    const id = stringOf(payload.tool_use_id) ?? uniqueSuffix();
    return call({ id, tool: required('tool_name'), input: fieldsOf(payload.tool_input), cwd }, ended);
  };

  switch (event) {
    case 'SessionStart':
      return { ...where, type: 'session.start', source: stringOf(payload.source) ?? 'startup' };
    case 'UserPromptSubmit': {
      // A subagent's prompt is the words of the agent that started it.
      const text = required('prompt');
      const own = where.subagent ? undefined : prompt(text, cwd);
      return own && { ...where, type: 'prompt', text, ...own };
    }
    case 'PreToolUse':
      return { ...where, type: 'tool.before', call: callIn(false) };
    case 'PostToolUse':
      return { ...where, type: 'tool.after', call: callIn(true), outcome: 'ok' };
    case 'PostToolUseFailure': {
      const outcome = payload.is_interrupt === true ? 'interrupted' : 'failed';
      return { ...where, type: 'tool.after', call: callIn(false), outcome };
    }
    case 'Stop': {
      const tasks = Array.isArray(payload.background_tasks) ? payload.background_tasks.map(fieldsOf) : [];
      const commands = tasks.flatMap(({ command }) => stringOf(command) ?? []);
      const reply = stringOf(payload.last_assistant_message) ?? '';
      return {
        ...where,
        type: 'stop',
        reply,
        backgroundWork: tasks.length > commands.length,
        ...(commands.length > 0 && { backgroundCommands: commands }),
      };
    }
    case 'SessionEnd':
      return { ...where, type: 'session.end' };
    default:
      return undefined;
  }
}
