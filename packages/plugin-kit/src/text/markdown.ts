// Other people's text in Markdown for a pull request, where it has to stay text.

/** Entities stay text in every renderer and in a table. GitHub would still link a mention, hence the joiner. */
const plain = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/[&<>\\`*_[\]|~$]|:(?=\/\/)/g, (character) => `&#${character.charCodeAt(0)};`)
    .replaceAll('@', '@&#8288;');

const code = (text: string): string => `<code>${plain(text)}</code>`;

/** Messages mark commands and names with backticks. */
const prose = (text: string): string =>
  text
    .split(/`([^`]+)`/)
    .map((part, at) => (at % 2 === 1 ? code(part) : plain(part)))
    .join('');

function fenced(text: string): string {
  const longest = Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

/** `heading` is three cells with ` | ` between them. No rows, no table. */
const table = (heading: string, rows: string[][]): string =>
  rows.length === 0
    ? ''
    : [heading, '--- | --- | ---', ...rows.map((row) => row.join(' | '))].map((row) => `| ${row} |`).join('\n');

export const md = { plain, code, prose, fenced, table };
