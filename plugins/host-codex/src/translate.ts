import { existsSync } from 'node:fs';
import { type Action, hookAction, type ToolCall } from '@keelson/plugin-kit';
import {
  type CallInput,
  type Fields,
  fieldsOf,
  lastLineWith,
  parsedFields,
  repliesTo,
  stringOf,
} from '@keelson/plugin-kit/host';
import { instructionFiles, isUsersOwn } from './prompt.ts';
import { HOST } from './session.ts';
import { callOf } from './tools.ts';

export function translate(input: unknown): Action | undefined {
  const payload = fieldsOf(input);
  const action = hookAction(payload, {
    host: HOST,
    prompt: (text, cwd) =>
      isUsersOwn(text) ? { id: stringOf(payload.turn_id), shown: instructionFiles(cwd) } : undefined,
    call: (given, ended) => callIn(payload, given, ended),
  });
  return action && { ...action, started: stringOf(payload.workspace_cwd) ?? sessionFolder(payload) };
}

/** A call's `cwd` is wherever the command runs. A live session, which has a transcript, starts hooks in its own folder. */
const sessionFolder = ({ transcript_path: transcript }: Fields): string | undefined =>
  typeof transcript === 'string' && existsSync(transcript) ? process.cwd() : undefined;

function callIn(payload: Fields, given: CallInput, ended: boolean): ToolCall {
  if (payload.tool_target_is_remote === true) return { id: given.id, tool: given.tool, kind: 'other', paths: [] };
  // A patch that Codex took out of a shell command comes a second time, and is the same call.
  const call = callOf({ ...given, id: stringOf(payload.parent_tool_use_id) ?? given.id });
  if (ended && call.kind === 'question') {
    const answers = fieldsOf(parsedFields(payload.tool_response).answers);
    call.answers = repliesTo(given.input, ({ id }) => fieldsOf(answers[String(id)]).answers);
  }
  // Codex saves a count of tokens once all the calls of a reply have ended. So those of one reply follow the same count.
  const lastCount = () => lastLineWith('"payload":{"type":"token_count"', payload.transcript_path);
  const batch = () => stringOf(lastCount().timestamp) ?? (sessionFolder(payload) && stringOf(payload.turn_id));
  return Object.defineProperty(call, 'batch', { get: batch });
}
