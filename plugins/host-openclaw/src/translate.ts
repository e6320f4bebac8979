// A payload is one of OpenClaw's plugin hooks as `bridge.ts` forwards it: `{hook, session, workspace, event, context}`.
import { resolve } from 'node:path';
import type { Action } from '@keelson/plugin-kit';
import { type Fields, fieldsOf, repliesTo, requiredString, stringOf } from '@keelson/plugin-kit/host';
import { uniqueSuffix } from '@keelson/workspace';
import { HOST } from './session.ts';
import { callOf, instructionFiles } from './tools.ts';

export function translate(input: unknown): Action | undefined {
  const payload = fieldsOf(input);
  const [hook, session, workspace] = ['hook', 'session', 'workspace'].map((field) =>
    requiredString(payload, field, HOST),
  ) as [string, string, string];
  const [event, context, cwd] = [fieldsOf(payload.event), fieldsOf(payload.context), resolve(workspace)];
  const subagent = stringOf(payload.subagent);
  const where = { host: HOST, session, cwd, started: cwd, subagent };

  switch (hook) {
    case 'session_start':
      return { ...where, type: 'session.start', source: stringOf(event.source) ?? 'startup' };
    case 'before_prompt_build': {
      const text = stringOf(event.currentUserMessage) ?? requiredString(event, 'prompt', HOST);
      if (subagent || !isUsersOwn(context)) return undefined;
      return { ...where, type: 'prompt', id: stringOf(context.runId), text, shown: instructionFiles(cwd) };
    }
    case 'before_tool_call':
      return { ...where, type: 'tool.before', ...callIn(event, cwd) };
    case 'after_tool_call':
      return { ...where, type: 'tool.after', ...callIn(event, cwd), outcome: event.isError ? 'failed' : 'ok' };
    case 'before_agent_finalize': {
      const reply = stringOf(event.lastAssistantMessage) ?? '';
      return subagent ? undefined : { ...where, type: 'stop', reply, backgroundWork: payload.backgroundWork === true };
    }
    default:
      return undefined;
  }
}

/** Heartbeats, timers and other sessions start turns too. They open no run and grant nothing. */
const isUsersOwn = ({ trigger = 'user', inputProvenance }: Fields): boolean =>
  trigger === 'user' && (fieldsOf(inputProvenance).kind ?? 'external_user') === 'external_user';

function callIn(event: Fields, cwd: string): ReturnType<typeof callOf> {
  // In code mode, `exec` takes JavaScript, whose own calls come here one by one.
  const tool =
    stringOf(event.toolKind) === 'code_mode_exec' ? 'code_mode_exec' : requiredString(event, 'toolName', HOST);
  const [input, details] = [fieldsOf(event.params), fieldsOf(event.details)];
  const made = callOf({ id: stringOf(event.toolCallId) ?? uniqueSuffix(), tool, input, cwd });
  if (details.status === 'running') made.call.background = true;
  if (details.status === 'answered') {
    made.call.answers = repliesTo(input, ({ id }) => fieldsOf(fieldsOf(details.answers).answers)[String(id)]);
  }
  return made;
}
