import { textOf } from '@keelson/plugin-kit';
import { paint } from '@keelson/plugin-kit/text';
import { messages } from '../messages.ts';
import type { Board, MutableList } from './board.ts';

const SUBJECT_CHARS = 100;

/** One line, with nothing in it that a terminal would obey. */
export const brief = (text: string): string => {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ');
  return line.length > SUBJECT_CHARS ? `${line.slice(0, SUBJECT_CHARS - 1)}…` : line;
};

const remarks = ({ problems, warnings }: Pick<Board, 'problems' | 'warnings'>): string[] =>
  [...problems.map(({ message }) => message), ...warnings].map((line) => paint('yellow', line));

export function presentBoard(board: Board): string {
  const { items, file, phase } = board;
  const open = items.filter(({ status }) => status !== 'completed');
  if (items.length === 0) return [textOf(messages.noItems({ file })), ...remarks(board)].join('\n');
  const rows = open.map(({ id, subject, status, ready, budget, waitingFor }) => {
    const mark = status === 'in_progress' ? paint('cyan', '…') : ready ? paint('green', '○') : paint('dim', '·');
    const notes = [
      ...(budget > 0 ? [messages.budget({ budget })] : []),
      ...(waitingFor.length > 0 ? [messages.waitsFor({ ids: brief(waitingFor.join(', ')) })] : []),
    ];
    return [mark, paint('bold', brief(id)), brief(subject), ...notes.map((note) => paint('dim', textOf(note)))].join(
      '  ',
    );
  });
  const heading = messages.heading({ file, phase, open: open.length, completed: items.length - open.length });
  return [textOf(heading), ...rows, ...remarks(board)].join('\n');
}

export function presentMutables(list: MutableList): string {
  const rows = list.mutables.flatMap(({ id, claim, status, why }) => [
    `${status === 'unknown' ? paint('red', '?') : paint('green', '✓')}  ${paint('bold', brief(id))}  ${brief(claim)}`,
    ...(why ? [`   ${paint('yellow', why)}`] : []),
  ]);
  return [...(rows.length > 0 ? rows : [textOf(messages.noMutables({ file: list.file }))]), ...remarks(list)].join(
    '\n',
  );
}
