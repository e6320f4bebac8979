// What is still open, for the next session's agent and for the user.
import { type Text, textOf } from '@keelson/plugin-kit';
import { readSheet } from './file/store.ts';
import type { Ledger } from './ledger.ts';
import { messages } from './messages.ts';
import { itemOf } from './model.ts';
import { rowsOf } from './operations/board.ts';
import { brief } from './operations/present.ts';
import type { Planning } from './options.ts';

const TOLD_ITEMS = 5;
const NAMED_ITEMS = 3;

/** What was begun comes first, then what can begin. */
export function openWork(ledger: Ledger, { project, options }: Planning): Text {
  const open = rowsOf(readSheet(project.root, 'prd'), ledger, options).filter(({ status }) => status !== 'completed');
  const rank = ({ status, ready }: (typeof open)[number]): number => (status === 'in_progress' ? 2 : Number(ready));
  const lines = open
    .sort((a, b) => rank(b) - rank(a) || b.budget - a.budget)
    .slice(0, TOLD_ITEMS)
    .map(({ id, subject, status, waitingFor }) => {
      const waits = waitingFor.length > 0 && messages.waitsFor({ ids: brief(waitingFor.join(', ')) });
      const note = status === 'in_progress' ? messages.begun() : waits;
      return `- ${brief(id)}: ${brief(subject)}${note ? ` (${textOf(note)})` : ''}`;
    });
  return messages.openWork({ file: ledger.prd.file, count: open.length, list: lines.join('\n') });
}

export function leftOpen(root: string): Text[] {
  const { entries, file } = readSheet(root, 'prd');
  const open = entries.map(itemOf).filter(({ status }) => status !== 'completed');
  const subjects = open.slice(0, NAMED_ITEMS).map(({ id, subject }) => brief(subject || id));
  const list = [...subjects, ...(open.length > NAMED_ITEMS ? ['…'] : [])].join('; ');
  return open.length > 0 ? [messages.leftOpen({ file, count: open.length, list })] : [];
}
