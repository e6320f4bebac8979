// Other people's text in Markdown for a pull request, where it has to stay text.

/** What GitHub would turn into a link, or into a notice to somebody. */
const LINKED = /((?<![\w.])@[\w/-]+|\b\w{1,20}:\/\/[^\s`]*[\w/]|\bwww\.[^\s`]*\w)/;
/** An underscore within a word marks nothing. */
const MARKUP = /[\\`*[\]~$]|(?<![a-z\d])_|_(?![a-z\d])|^(?:#|[-+](?= )|>)/gi;

const inHtml = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/&(?=#?\w+;)/g, '&amp;')
    .replaceAll('<', '&lt;');

const ticks = (text: string, least: number): string =>
  '`'.repeat(Math.max(least, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));

function code(given: string): string {
  // In a table, renderers differ on whether a bar after a backslash ends the cell.
  const text = given
    .replace(/\s+/g, ' ')
    .replace(/\\(?=\|)/g, '\\ ')
    .trim();
  const gap = text.includes('`') ? ' ' : '';
  return text && `${ticks(text, 1)}${gap}${text}${gap}${ticks(text, 1)}`;
}

/** Two spans of code must not touch, or their backticks would be read as one run. */
const joined = (parts: string[]): string =>
  parts.reduce((all, part) => (all.endsWith('`') && part.startsWith('`') ? `${all} ${part}` : all + part), '');

/** It is escaped only as far as needed, since people also read and edit the source. */
const plain = (text: string): string =>
  joined(text.split(LINKED).map((part, at) => (at % 2 === 1 ? code(part) : inHtml(part).replace(MARKUP, '\\$&'))));

/** Messages mark commands and names with backticks. */
const prose = (text: string): string =>
  joined(text.split(/`([^`]+)`/).map((part, at) => (at % 2 === 1 ? code(part) : plain(part))));

const fenced = (text: string): string => `${ticks(text, 3)}text\n${text}\n${ticks(text, 3)}`;

/** `summary` is text, and `body` is Markdown. */
const details = (summary: string, body: string): string =>
  `<details><summary>${inHtml(summary).replaceAll('@', '@&#8288;')}</summary>\n\n${body}\n\n</details>`;

/** `heading` has ` | ` between its cells. No rows, no table, and a column that no row fills is left out. */
function table(heading: string, rows: string[][]): string {
  if (rows.length === 0) return '';
  const titles = heading.split(' | ');
  const filled = (cells: string[]): string[] => cells.filter((_, at) => rows.some((row) => row[at]));
  return [titles, titles.map(() => '---'), ...rows.map((row) => row.map((cell) => cell.replaceAll('|', '\\|')))]
    .map((cells) => `| ${filled(cells).join(' | ')} |`)
    .join('\n');
}

export const md = { plain, code, prose, fenced, details, table };
