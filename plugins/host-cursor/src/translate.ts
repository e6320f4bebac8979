import { resolve } from 'node:path';
import type { Action, ToolCall } from '@keelson/plugin-kit';
import {
  type Fields,
  fieldsOf,
  isFollowUp,
  itemsOf,
  parsedFields,
  requiredString,
  stringOf,
} from '@keelson/plugin-kit/host';
import { uniqueSuffix } from '@keelson/workspace';
import { keepReply, takeReply } from './reply.ts';
import { HOST } from './session.ts';
import { callOf } from './tools.ts';

/** On Windows, a root is written as in a URL: `/c:/Users`. */
const stringsIn = (list: unknown): string[] =>
  Array.isArray(list) ? list.flatMap((each) => stringOf(each)?.replace(/^\/(?=[a-z]:)/i, '') || []) : [];

export function translate(given: unknown, env: NodeJS.ProcessEnv): Action | undefined {
  const payload = fieldsOf(given);
  const event = requiredString(payload, 'hook_event_name', HOST);
  if (event === 'workspaceOpen' || event.includes('Tab')) return undefined;
  const session = stringOf(payload.conversation_id) || requiredString(payload, 'session_id', HOST);
  const input = 'tool_input' in payload ? parsedFields(payload.tool_input) : payload;
  const roots = stringsIn(payload.workspace_roots);
  const [folder] = stringsIn([input.working_directory, input.cwd, payload.cwd]);
  // A user's own hooks run in `~/.cursor`, so the process's folder says nothing.
  const started = roots[0] ?? env.CURSOR_PROJECT_DIR ?? folder;
  if (!started) return undefined;
  const cwd = resolve(started, folder ?? '.');
  const where = { host: HOST, session, cwd, started };
  const call = (tool = requiredString(payload, 'tool_name', HOST)): ToolCall =>
    callOf({ id: stringOf(payload.tool_use_id) || uniqueSuffix(), tool, input, cwd });

  switch (event) {
    case 'sessionStart':
      return { ...where, type: 'session.start', source: 'startup' };
    case 'beforeSubmitPrompt':
      return promptIn(payload, where);
    case 'preToolUse':
      return { ...where, type: 'tool.before', call: call() };
    case 'postToolUse':
      return { ...where, type: 'tool.after', call: call(), outcome: 'ok' };
    case 'postToolUseFailure': {
      // Cursor reports a refused call too, which never ran.
      if (payload.failure_type === 'permission_denied') return undefined;
      return { ...where, type: 'tool.after', call: call(), outcome: payload.is_interrupt ? 'interrupted' : 'failed' };
    }
    case 'beforeShellExecution':
      return { ...where, type: 'tool.before', call: call(event) };
    case 'afterShellExecution':
    case 'beforeReadFile':
    case 'afterFileEdit':
      return { ...where, type: 'tool.after', call: call(event), outcome: 'ok' };
    case 'subagentStop': {
      // A subagent's calls come in a conversation of its own. Here its changes become its parent's.
      const paths = stringsIn(payload.modified_files).map((path) => resolve(started, path));
      const edit = { id: uniqueSuffix(), tool: event, kind: 'edit' as const, paths };
      const parent = { ...where, session: stringOf(payload.parent_conversation_id) ?? session };
      return paths.length > 0 ? { ...parent, type: 'tool.after', call: edit, outcome: 'ok' } : undefined;
    }
    case 'afterAgentResponse':
      return void keepReply(payload);
    case 'stop': {
      const reply = takeReply(payload);
      const ended = (payload.status ?? 'completed') === 'completed';
      return ended ? { ...where, type: 'stop', reply, backgroundWork: false } : undefined;
    }
    case 'sessionEnd':
      return { ...where, type: 'session.end' };
    default:
      return undefined;
  }
}

function promptIn(payload: Fields, where: { host: string; session: string; cwd: string }): Action | undefined {
  const text = requiredString(payload, 'prompt', HOST);
  if (isFollowUp(text)) return undefined;
  const attached = stringsIn(itemsOf(payload.attachments).map(({ file_path, filePath }) => file_path ?? filePath));
  const shown = [...attached, 'AGENTS.md'].map((path) => resolve(where.cwd, path));
  return { ...where, type: 'prompt', id: stringOf(payload.generation_id), text, shown };
}
