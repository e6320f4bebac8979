import { redact } from '@keelson/workspace';

const MAX_CHARS = 2_400;
const TAIL_LINES = 8;
const MAX_LINE_CHARS = 240;

/** Where runners start to explain a failure, the most telling first. */
const EXPLANATIONS = [
  /^=+ (?:FAILURES|ERRORS) =+$|^failures:$|^✖ failing tests:$|⎯ Failed (?:Tests|Suites)|^ {2}\d+ failing$|^ {2}● (?!Console)/,
  /^ *not ok\b(?!.*# *TODO)|^ *--- FAIL|^(?:FAIL|ERROR): |<<< (?:FAILURE|ERROR)!/,
  /\berror\b|Error\b|\bFAIL|panic/,
];

/** A test, or a file of tests, that passed or has started. */
export const WENT_WELL =
  /^\s*(?:ok \d|# Subtest|✓|✔|PASS |=== (?:RUN|PAUSE|CONT)|--- PASS)|\.\.\. ok$|::\S+ PASSED\b|^PASSED /;

const NOISE = [
  // Frames of the runtime and the runner.
  /\(node:[\w/]+:\d+:\d+\)|^\s*(?:at )?(?:async )?node:|^\s*at (?:.*node_modules|org\.junit\.|java\.base\/|org\.apache\.maven\.)/,
  WENT_WELL,
  // Framing.
  /^\s*(?:---|\.\.\.|\[INFO\] *-*)?$|^\s*(?:duration_ms|failureType|type):|^TAP version|^npm (?:notice|error A complete log)/,
  /^\s*(?:code: 'ERR_ASSERTION'|name: 'AssertionError')$/,
];

/** The part of a failing check's output that someone needs to repair it: the first failure, and the last lines. */
export function excerptOf(output: string, failures: string[] = []): string {
  const lines = output
    .split('\n')
    .map((line) => line.slice(0, MAX_LINE_CHARS * 4))
    .filter((line) => !NOISE.some((pattern) => pattern.test(line)))
    .filter((line, at, all) => line !== all[at - 1]);
  const shown = (part: string[]): string =>
    redact(part.join('\n'))
      .split('\n')
      .map((line) => line.slice(0, MAX_LINE_CHARS))
      .join('\n');
  if (lines.length <= 200 && shown(lines).length <= MAX_CHARS) return shown(lines);

  const tail = shown(lines.slice(-TAIL_LINES)).slice(-MAX_CHARS / 3);
  const body = lines.slice(0, -TAIL_LINES);
  const start = startOf(body, failures[0]);
  const room = MAX_CHARS - tail.length;
  if (start < 0) return `…\n${shown(body.slice(-100)).slice(-room).replace(/^.*\n/, '')}\n${tail}`;
  const first = shown(body.slice(start, start + 100));
  return `${first.length > room ? first.slice(0, room).replace(/\n.*$/, '') : first}\n…\n${tail}`;
}

function startOf(lines: string[], failure = ''): number {
  for (const pattern of EXPLANATIONS) {
    const named = lines.findIndex((line) => pattern.test(line) && line.includes(failure));
    const at = named < 0 ? lines.findIndex((line) => pattern.test(line)) : named;
    // Go prints a test's messages before its verdict.
    if (at >= 0) return lines[at]?.includes('--- FAIL') ? Math.max(at - 6, 0) : at;
  }
  return -1;
}
