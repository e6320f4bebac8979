import { textOf } from '@keelson/plugin-kit';
import { md, termFor } from '@keelson/plugin-kit/text';
import { factsOf, proofLines, type Result, seconds, summaryOf, words, worstFirst } from './result.ts';

/** A pull request comment holds 65,536 characters. */
const MAX_FINDINGS = 100;

const { plain, code, prose, fenced, details, table } = md;

export function markdown(result: Result): string {
  const { verdict, reason, evidence, findings, problems } = result;
  const findingRows = worstFirst(findings)
    .slice(0, MAX_FINDINGS)
    .map(({ severity, file, line, message, accepted, code: id }) => [
      termFor(severity),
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
    .map(({ command, excerpt = '' }) => details(command, fenced(excerpt)));
  return [
    `### Keelson: ${termFor(verdict)}`,
    `${summaryOf(result)}${reason ? `: ${prose(reason)}` : ''}`,
    table(textOf(words.findingsHeading()), findingRows),
    findings.length > MAX_FINDINGS && textOf(words.more({ count: findings.length - MAX_FINDINGS })),
    table(textOf(words.checksHeading()), checkRows),
    ...proofLines(result).map(prose),
    ...failures,
    problems.map((problem) => `- ${prose(problem)}`).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
