// A session as Codex saves it under `~/.codex/sessions`: JSON Lines of the model's items, and of events around them.
import { resolve } from 'node:path';
import { type Action, Retelling } from '@keelson/plugin-kit';
import { type Fields, fieldsOf, parsedFields, stringOf, transcriptRows, wordsIn } from '@keelson/plugin-kit/host';
import { instructionFiles, isUsersOwn } from './prompt.ts';
import { HOST } from './session.ts';
import { callOf } from './tools.ts';

/** A result has no flag for failure. Its first lines say it. */
const FAILED =
  /^(Process exited with code|Exit code:) [1-9]|^apply_patch verification failed|blocked by PreToolUse hook|"exit_code":[1-9]/m;

export function replay(transcript: string): Action[] {
  const session = new Retelling(HOST);
  let batch = 'first';
  for (const row of transcriptRows(transcript)) {
    const item = fieldsOf(row.payload);
    if (row.type === 'session_meta' || row.type === 'turn_context') session.cwd = stringOf(item.cwd) ?? session.cwd;
    if (row.type === 'event_msg' && item.type === 'turn_aborted') session.endTurn({ interrupted: true });
    if (row.type !== 'response_item' || !session.cwd) continue;

    const text = wordsIn(item.content);
    if (item.role === 'assistant') session.reply(text);
    else if (item.role === 'user' && isUsersOwn(text)) session.prompt(text, instructionFiles(session.cwd));
    else if (item.role === 'user' && text.startsWith('<hook_prompt')) session.endTurn();
    else if (item.type === 'function_call' || item.type === 'custom_tool_call') {
      const input = inputOf(item);
      const cwd = resolve(session.cwd, stringOf(input.workdir) ?? '.');
      const server = stringOf(item.namespace)?.match(/^mcp__.*?(?=(__)?$)/)?.[0];
      const tool = server ? `${server}__${item.name}` : String(item.name);
      session.call({ ...callOf({ id: String(item.call_id), tool, input, cwd }), batch }, cwd);
    } else if (String(item.type).endsWith('_call_output')) {
      batch = String(item.call_id);
      session.result(item.call_id, FAILED.test(wordsIn(item.output).slice(0, 200)));
    }
  }
  return session.actions();
}

/** A patch is plain text. Older versions give a command as `["bash", "-lc", script]`. */
function inputOf({ input, arguments: json }: Fields): Fields {
  if (typeof input === 'string') return { input };
  const fields = parsedFields(json);
  if (!Array.isArray(fields.command)) return fields;
  const words = fields.command.map(String);
  const quoted = words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');
  return { ...fields, command: words.length === 3 && /^-l?c$/.test(words[1] ?? '') ? words[2] : quoted };
}
