import type { Evidence } from '@keelson/contracts/verify';
import { textOf } from '@keelson/plugin-kit';
import { type Colour, findingLine, indent, paint, termFor } from '@keelson/plugin-kit/text';
import { isDone, type Verdict } from '@keelson/protocol';
import { factsOf, proofLines, type Result, seconds, summaryOf, words, worstFirst } from './result.ts';

const COLOURS: Record<Verdict, Colour> = {
  verified: 'green',
  checked: 'cyan',
  answered: 'dim',
  partial: 'yellow',
  unverified: 'yellow',
  failed: 'red',
  blocked: 'red',
};

/** A file's name or a test's output must not move the reader's cursor. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');

function evidenceBlock(evidence: Evidence): string {
  const { passed, blamed, command, exitCode, failures, excerpt = '', outputFile, addedFor } = evidence;
  const mark = passed ? paint('green', '✓') : blamed ? paint('red', '✗') : paint('yellow', '!');
  const facts = printable([...factsOf(evidence), seconds(evidence)].join('; '));
  const why = blamed && addedFor ? `\n${indent(printable(addedFor), 4)}` : '';
  const line = `${mark} ${printable(command)} ${paint('dim', `(${facts})`)}${why}`;
  if (passed || !excerpt || !outputFile) return line;
  // Failures that are not the change's have been named in a finding, where they have names.
  const shown = blamed ? excerpt : exitCode !== 0 && !failures ? excerpt.split('\n').slice(-6).join('\n') : '';
  const details = [
    printable(shown.replaceAll('\r', '\n')),
    paint('dim', textOf(words.wholeOutput({ file: outputFile }))),
  ];
  return `${line}\n${indent(details.filter(Boolean).join('\n'), 4)}`;
}

export function terminal(result: Result): string {
  const { verdict, reason, grade, evidence, problems, receipt } = result;
  const findings = worstFirst(result.findings).map((finding) =>
    findingLine({ ...finding, file: finding.file && printable(finding.file), message: printable(finding.message) }),
  );
  const graded = verdict === 'verified' && grade ? `, ${textOf(words.grade({ grade }))}` : '';
  // A check's own line has already said why it did not pass.
  const why = evidence.every(({ passed }) => passed) ? reason : undefined;
  const ending = [
    `${paint(COLOURS[verdict], termFor(verdict))}: ${verdict === 'answered' && why ? why : summaryOf(result) + graded}`,
    verdict !== 'answered' && why && printable(why),
    receipt && isDone(verdict) && paint('dim', textOf(words.receipt({ file: receipt }))),
  ];
  return [
    findings,
    [...evidence.map(evidenceBlock), ...proofLines(result).map(printable)],
    problems.map(printable),
    ending,
  ]
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}
