// A session as Claude Code saves it: JSON Lines of `user` and `assistant` messages.
import type { Action, ToolCall } from '@keelson/plugin-kit';
import { readOutput } from '@keelson/workspace';
import { filesShownWith, isUsersOwn } from './prompt.ts';
import { HOST } from './session.ts';
import { callOf, type Fields, fieldsOf, stringOf } from './tools.ts';

const TAIL_BYTES = 512 * 1024;

function parse(line: string | undefined): Fields {
  try {
    return fieldsOf(JSON.parse(line ?? ''));
  } catch {
    return {};
  }
}

/** The id of the model's reply that made this call. Undefined when the host has not saved that reply yet. */
export function replyWith(call: string, transcript: string | undefined): string | undefined {
  try {
    const lines = transcript ? readOutput(transcript, TAIL_BYTES).split('\n') : [];
    const line = lines.findLast((each) => each.includes(`"id":${JSON.stringify(call)}`));
    return stringOf(fieldsOf(parse(line).message).id);
  } catch {
    return undefined;
  }
}

export function replay(transcript: string): Action[] {
  const actions: Action[] = [];
  const calls = new Map<string, ToolCall>();
  /** The agent's last words, which were its stop unless a call follows them. */
  let stop: Action | undefined;

  for (const row of transcript.split('\n').map(parse)) {
    const [cwd, message] = [stringOf(row.cwd), fieldsOf(row.message)];
    if (!cwd || row.isMeta || row.isCompactSummary || (row.type !== 'user' && row.type !== 'assistant')) continue;
    const where = { host: HOST, session: 'replay', cwd, subagent: stringOf(row.agentId) };
    const blocks = Array.isArray(message.content) ? message.content.map(fieldsOf) : [{ text: message.content }];
    const text = blocks.flatMap((block) => stringOf(block.text) ?? []).join('\n');

    if (text && !row.isSidechain && row.type === 'assistant') {
      stop = { ...where, type: 'stop', reply: text, backgroundWork: false };
    } else if (text && !row.isSidechain && !blocks.some(({ type }) => type === 'tool_result')) {
      if (stop && !text.startsWith('[Request interrupted')) actions.push(stop);
      stop = undefined;
      if (isUsersOwn(text)) actions.push({ ...where, type: 'prompt', text, shown: filesShownWith(text, cwd) });
    }
    for (const block of blocks) {
      const answered = calls.get(stringOf(block.tool_use_id) ?? '');
      if (answered)
        actions.push({ ...where, type: 'tool.after', call: answered, outcome: block.is_error ? 'failed' : 'ok' });
      if (block.type !== 'tool_use') continue;
      const call = callOf(String(block.id), String(block.name), fieldsOf(block.input), cwd);
      calls.set(call.id, call);
      actions.push({ ...where, type: 'tool.before', call: { ...call, batch: stringOf(message.id) } });
      stop = undefined;
    }
  }
  return stop ? [...actions, stop] : actions;
}
