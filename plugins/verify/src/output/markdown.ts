import { textOf } from '@keelson/plugin-kit';
import { factsOf, fixLine, type Result, seconds, summaryOf, words, worstFirst } from './result.ts';

/** A pull request comment holds 65,536 characters. */
const MAX_FINDINGS = 100;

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

const table = (heading: string, rows: string[][]): string =>
  rows.length === 0
    ? ''
    : [heading, '--- | --- | ---', ...rows.map((row) => row.join(' | '))].map((row) => `| ${row} |`).join('\n');

export function markdown(result: Result): string {
  const { verdict, reason, evidence, findings, problems } = result;
  const findingRows = worstFirst(findings)
    .slice(0, MAX_FINDINGS)
    .map(({ severity, file, line, message, accepted, code: id }) => [
      severity,
      file ? code([file, line].filter(Boolean).join(':')) : '',
      `${prose(message)} (${code(id)}${accepted === undefined ? '' : `, ${plain(textOf(words.accepted({ reason: accepted })))}`})`,
    ]);
  const checkRows = evidence.map((found) => [
    `${found.passed ? '✓' : '✗'} ${code(found.command)}`,
    prose(factsOf(found).join('; ') || textOf(words.passed())),
    seconds(found),
  ]);
  const failures = evidence
    .filter(({ blamed, excerpt }) => blamed && excerpt)
    .map(
      ({ command, excerpt = '' }) => `<details><summary>${code(command)}</summary>\n\n${fenced(excerpt)}\n\n</details>`,
    );
  return [
    `### Keelson: ${verdict}`,
    `${summaryOf(result)}${reason ? `: ${prose(reason)}` : ''}`,
    table(textOf(words.findingsHeading()), findingRows),
    findings.length > MAX_FINDINGS && textOf(words.more({ count: findings.length - MAX_FINDINGS })),
    table(textOf(words.checksHeading()), checkRows),
    fixLine(result),
    ...failures,
    problems.map((problem) => `- ${prose(problem)}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
