// What the agent states with `finish --done "2: src/cart.js"`.
import { StatementsPacket } from '@keelson/contracts/spine';
import type { RunView, Text } from '@keelson/plugin-kit';
import { oneLine } from '@keelson/plugin-kit/text';
import { pathsOf } from '@keelson/workspace';
import { messages } from '../messages.ts';

/** The part of each statement that says which item it is about. */
export const statedItems = (run: RunView): string[] =>
  (run.packet(StatementsPacket)?.done ?? []).map((statement) => statement.split(/[:=：]/)[0] ?? '');

/** A statement that points at no changed file is only the agent's word, so the user gets to read it. */
export function statedDoneIn(run: RunView): Text[] {
  const statements = run.packet(StatementsPacket)?.done ?? [];
  const changed = statements.length > 0 ? pathsOf(run.changes()).filter((path) => !/\.md$/i.test(path)) : [];
  return statements
    .filter(
      (statement) =>
        !changed.some((path) => statement.replaceAll('\\', '/').includes(path.slice(path.lastIndexOf('/') + 1))),
    )
    .map((statement) => messages.statedDone({ words: oneLine(statement, 160) }));
}
