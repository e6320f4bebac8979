// A session as Claude Code saves it: JSON Lines of `user` and `assistant` messages.
import { type Action, Retelling } from '@keelson/plugin-kit';
import { fieldsOf, itemsOf, stringOf, transcriptRows, wordsIn } from '@keelson/plugin-kit/host';
import { filesShownWith, isUsersOwn } from './prompt.ts';
import { HOST } from './session.ts';
import { callOf } from './tools.ts';

export function replay(transcript: string): Action[] {
  const session = new Retelling(HOST);
  for (const row of transcriptRows(transcript)) {
    const [cwd, message] = [stringOf(row.cwd), fieldsOf(row.message)];
    if (!cwd || row.isMeta || row.isCompactSummary || (row.type !== 'user' && row.type !== 'assistant')) continue;
    Object.assign(session, { cwd, subagent: stringOf(row.agentId) });
    const [blocks, text] = [itemsOf(message.content), row.isSidechain ? '' : wordsIn(message.content)];

    if (row.type === 'assistant') session.reply(text);
    else if (text && !blocks.some(({ type }) => type === 'tool_result')) {
      session.endTurn({ interrupted: text.startsWith('[Request interrupted') });
      if (isUsersOwn(text)) session.prompt(text, filesShownWith(text, cwd));
    }
    for (const { type, id, name, input, tool_use_id, is_error } of blocks) {
      if (type === 'tool_result') session.result(tool_use_id, is_error === true);
      if (type !== 'tool_use') continue;
      const call = callOf({ id: String(id), tool: String(name), input: fieldsOf(input), cwd });
      session.call({ ...call, batch: stringOf(message.id) });
    }
  }
  return session.actions();
}
