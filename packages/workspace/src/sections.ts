// A run of lines that is added to the end of somebody's text, and later cut out without a trace.

export const lineEndOf = (text: string): string => /\r\n|\n/.exec(text)?.[0] ?? (text.includes('\r') ? '\r' : '\n');

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(/\r\n|\n|\r/).length;

/** After a blank line. A text that had no final line break still has none. */
export function appendSection(text: string, lines: string[]): string {
  const eol = lineEndOf(text);
  const section = lines.join(eol);
  if (text === '') return section + eol;
  return /[\r\n]$/.test(text) ? text + eol + section + eol : text + eol + eol + section;
}

/** Cuts whole lines, from the start of the first to just before the last one's line break, and the blank line above. */
export function cutSection(text: string, from: number, to: number): string {
  const [before, after] = [text.slice(0, from), text.slice(to)];
  const [, first = '', second = ''] = /(\r\n|\n|\r(?!\n))(\r\n|\n|\r)?$/.exec(before.slice(-4)) ?? [];
  const kept = before.slice(0, before.length - second.length - (after === '' ? first.length : 0));
  return kept + after.replace(/^(\r\n|\n|\r)/, '');
}
