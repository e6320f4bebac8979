import { type Action, hookAction, type ToolCall } from '@keelson/plugin-kit';
import { type CallInput, type Fields, fieldsOf, lastLineWith, repliesTo, stringOf } from '@keelson/plugin-kit/host';
import { filesShownWith, isUsersOwn } from './prompt.ts';
import { HOST } from './session.ts';
import { callOf } from './tools.ts';

export function translate(input: unknown): Action | undefined {
  const payload = fieldsOf(input);
  // Cursor also runs the hooks in Claude Code's settings, with payloads of its own. Its own hooks report those events.
  if ('cursor_version' in payload || ('conversation_id' in payload && 'generation_id' in payload)) return undefined;
  return hookAction(payload, {
    host: HOST,
    prompt: (text, cwd) =>
      isUsersOwn(text) ? { id: stringOf(payload.prompt_id), shown: filesShownWith(text, cwd) } : undefined,
    call: (given, ended) => callIn(payload, given, ended),
  });
}

function callIn(payload: Fields, given: CallInput, ended: boolean): ToolCall {
  const call = callOf(given, payload.permission_mode === 'plan');
  const response = fieldsOf(payload.tool_response);
  // A command that runs too long is moved to the background without having asked for it.
  if (response.backgroundTaskId) call.background = true;
  // WebFetch ends well on an error page, and on a redirect that it does not follow.
  if (call.urls && Number(response.code) >= 300) call.urls = [];
  if (ended && call.kind === 'question') {
    call.answers = repliesTo(given.input, ({ question }) => fieldsOf(response.answers)[String(question)]);
  }
  // The id of the model's reply that made the call. It is undefined until the host has saved that reply.
  const reply = () => fieldsOf(lastLineWith(`"id":${JSON.stringify(call.id)}`, payload.transcript_path).message);
  return Object.defineProperty(call, 'batch', { get: () => stringOf(reply().id) });
}
