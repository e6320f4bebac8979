import type { RunReport } from '@keelson/kernel/views';
import { defineMessages, type StageStatus, textOf } from '@keelson/protocol';

const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
export type Colour = keyof typeof COLOURS;

/** Plain when stdout is not a terminal, or `NO_COLOR` is set. */
export function paint(colour: Colour, text: string): string {
  const { NO_COLOR, TERM } = process.env;
  return process.stdout.isTTY && !NO_COLOR && TERM !== 'dumb' ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
}

export const indent = (text: string, by: number): string => text.replace(/^(?=.)/gm, ' '.repeat(by));

const MARKS: Record<StageStatus, [string, Colour]> = {
  passed: ['✓', 'green'],
  skipped: ['-', 'dim'],
  degraded: ['!', 'yellow'],
  blocked: ['✗', 'red'],
  running: ['…', 'cyan'],
  pending: ['·', 'dim'],
};

const words = defineMessages('kit', {
  accepted: 'accepted: {reason}',
  counts: '{passed} passed, {failed} failed',
});

export function stageLine({ name, status, notes }: RunReport['stages'][number]): string {
  const [mark, colour] = MARKS[status];
  const said = status === 'passed' ? notes : [[status, ...notes.slice(0, 1)].join(': '), ...notes.slice(1)];
  return `${paint(colour, mark)} ${name.padEnd(13)} ${paint('dim', said.join('; '))}`.trimEnd();
}

export function findingLine({ severity, file, line, message, code, accepted }: RunReport['findings'][number]): string {
  const place = [file, line].filter(Boolean).join(':');
  const colour = severity === 'low' || accepted ? 'dim' : severity === 'medium' ? 'yellow' : 'red';
  const tag = accepted === undefined ? code : `${code}, ${textOf(words.accepted({ reason: accepted }))}`;
  return `${paint(colour, severity)} ${place ? `${place} ` : ''}${message} ${paint('dim', `(${tag})`)}`;
}

export function evidenceLine({ passed, command, counts, reason, durationMs }: RunReport['evidence'][number]): string {
  const [mark, colour] = MARKS[passed ? 'passed' : 'blocked'];
  const facts = [reason ?? (counts && textOf(words.counts(counts))), `${(durationMs / 1000).toFixed(1)} s`].filter(
    Boolean,
  );
  return `${paint(colour, mark)} ${command} ${paint('dim', `(${facts.join(', ')})`)}`;
}
