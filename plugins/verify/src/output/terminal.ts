import { type Colour, type Evidence, findingLine, indent, paint, textOf, type Verdict } from '@keelson/plugin-kit';
import { factsOf, fixLine, type Result, seconds, summaryOf, words, worstFirst } from './result.ts';

const COLOURS: Record<Verdict, Colour> = {
  verified: 'green',
  answered: 'dim',
  partial: 'yellow',
  unverified: 'yellow',
  failed: 'red',
  blocked: 'red',
};

/** A file's name or a test's output must not move the reader's cursor. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');

function evidenceBlock(evidence: Evidence): string {
  const { passed, blamed, command, excerpt, outputFile } = evidence;
  const mark = passed ? paint('green', '✓') : blamed ? paint('red', '✗') : paint('yellow', '!');
  const line = `${mark} ${printable(command)} ${paint('dim', `(${printable([...factsOf(evidence), seconds(evidence)].join('; '))})`)}`;
  if (passed || !excerpt) return line;
  const whole = outputFile ? paint('dim', textOf(words.wholeOutput({ file: outputFile }))) : '';
  return `${line}\n${indent(blamed ? `${printable(excerpt.replaceAll('\r', '\n'))}\n${whole}` : whole, 4)}`.trimEnd();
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
    `${paint(COLOURS[verdict], verdict)}: ${verdict === 'answered' && why ? why : summaryOf(result) + graded}`,
    verdict !== 'answered' && why,
    receipt && verdict === 'verified' && paint('dim', textOf(words.receipt({ file: receipt }))),
  ];
  return [findings, [...evidence.map(evidenceBlock), fixLine(result)], problems.map(printable), ending]
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}
