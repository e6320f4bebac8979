// A session as OpenClaw exports it (`session-branch.json`), or as older versions saved it (JSON Lines of the same entries).
import { type Action, Retelling } from '@keelson/plugin-kit';
import { fieldsOf, itemsOf, parsedFields, stringOf, transcriptRows, wordsIn } from '@keelson/plugin-kit/host';
import { HOST } from './session.ts';
import { callOf, instructionFiles } from './tools.ts';

export function replay(transcript: string): Action[] {
  const { header, entries } = parsedFields(transcript);
  const rows = header ? [fieldsOf(header), ...itemsOf(entries)] : transcriptRows(transcript);
  const session = new Retelling(HOST);
  for (const row of rows) {
    // An export hides the folder behind a name, in the header and in every path.
    if (row.type === 'session') session.cwd = unhidden(stringOf(row.cwd) ?? '');
    if (row.type !== 'message' || !session.cwd) continue;
    const { role, content, toolCallId, isError, stopReason } = fieldsOf(row.message);
    if (role === 'user') session.prompt(wordsIn(content), instructionFiles(session.cwd));
    if (role === 'toolResult') session.result(toolCallId, isError === true);
    if (role !== 'assistant') continue;
    session.reply(wordsIn(content));
    for (const { id, name, arguments: given } of itemsOf(content).filter(({ type }) => type === 'toolCall')) {
      const input = parsedFields(unhidden(JSON.stringify(given ?? {})));
      const { call, cwd } = callOf({ id: String(id), tool: String(name), input, cwd: session.cwd });
      session.call({ ...call, batch: stringOf(row.id) }, cwd);
    }
    if (stopReason === 'aborted') session.endTurn({ interrupted: true });
  }
  return session.actions();
}

const unhidden = (text: string): string => text.replaceAll('$WORKSPACE_DIR', '/workspace');
