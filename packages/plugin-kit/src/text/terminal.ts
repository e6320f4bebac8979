import type { RunReport } from '@keelson/contracts/kernel';
import { defineMessages, type StageStatus, textOf } from '@keelson/protocol';
import { eastAsianWidth } from 'get-east-asian-width';

const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };
export type Colour = keyof typeof COLOURS;

/** Plain when stdout is not a terminal, or `NO_COLOR` is set. */
export function paint(colour: Colour, text: string): string {
  const { NO_COLOR, TERM } = process.env;
  return process.stdout.isTTY && !NO_COLOR && TERM !== 'dumb' ? `\x1b[${COLOURS[colour]}m${text}\x1b[0m` : text;
}

/** How many columns a terminal gives the text: two for most Chinese, Japanese and Korean characters, none for a colour. */
export function displayWidth(text: string): number {
  let width = 0;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a colour starts with the escape character
  for (const character of text.replace(/\x1b\[[\d;]*m|[\u0300-\u036f]|[\u200b-\u200d]|\ufe0f/g, '')) {
    width += character < '\u1100' ? 1 : eastAsianWidth(character.codePointAt(0) ?? 0);
  }
  return width;
}

/** As `padEnd`, by columns. */
export const padColumns = (text: string, width: number): string =>
  text + ' '.repeat(Math.max(0, width - displayWidth(text)));

/** Rows as lines, with each column as wide as its widest cell. */
export function columns(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, displayWidth(cell));
  }
  return rows.map((row) =>
    row
      .map((cell, at) => padColumns(cell, widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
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
  seconds: '{seconds} s',
});

/** The words of the protocol's vocabulary, as a person reads them. */
const terms = defineMessages('kit.term', {
  passed: 'passed',
  skipped: 'skipped',
  degraded: 'degraded',
  blocked: 'blocked',
  running: 'running',
  pending: 'pending',
  open: 'open',
  verified: 'verified',
  checked: 'checked',
  partial: 'partial',
  failed: 'failed',
  unverified: 'unverified',
  answered: 'answered',
  critical: 'critical',
  high: 'high',
  medium: 'medium',
  low: 'low',
});

/** A stage's status, a verdict or a severity, in the present language. */
export const termFor = (term: keyof typeof terms): string => textOf(terms[term]());

export function stageLine({ name, status, notes }: RunReport['stages'][number]): string {
  const [mark, colour] = MARKS[status];
  const said = status === 'passed' ? notes : [[termFor(status), ...notes.slice(0, 1)].join(': '), ...notes.slice(1)];
  return `${paint(colour, mark)} ${name.padEnd(13)} ${paint('dim', said.join('; '))}`.trimEnd();
}

export function findingLine({ severity, file, line, message, code, accepted }: RunReport['findings'][number]): string {
  const place = [file, line].filter(Boolean).join(':');
  const colour = severity === 'low' || accepted ? 'dim' : severity === 'medium' ? 'yellow' : 'red';
  const tag = accepted === undefined ? code : `${code}, ${textOf(words.accepted({ reason: accepted }))}`;
  return `${paint(colour, termFor(severity))} ${place ? `${place} ` : ''}${message} ${paint('dim', `(${tag})`)}`;
}

export function evidenceLine({ passed, command, counts, reason, durationMs }: RunReport['evidence'][number]): string {
  const [mark, colour] = MARKS[passed ? 'passed' : 'blocked'];
  const facts = [
    reason ?? (counts && textOf(words.counts(counts))),
    textOf(words.seconds({ seconds: (durationMs / 1000).toFixed(1) })),
  ].filter(Boolean);
  return `${paint(colour, mark)} ${command} ${paint('dim', `(${facts.join(', ')})`)}`;
}
