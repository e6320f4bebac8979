// What a failing check complains of, in a form that stays the same when lines move. Equal symptoms are the same fault.
import { WENT_WELL } from '../results/excerpt.ts';

const MAX_LINES = 5_000;
const COMPLAINT = /error|fail|panic|exception|assert|✖|✗/i;
/** Stack frames, a package manager's own words, and the lines of code that a tool quotes. */
const ASIDE = /^\s+at |^npm |^> |^\s*>?\s*\d*\s*[|│]|^\s*(?:= )?(?:help|note):|^\s*ELIFECYCLE|^make\S*: /;
const PATH = /[\w@./\\[\]-]*\.\w+/g;
const POSITION = /^\s*\d+:\d+\s/;
const TOTAL = /\b(\d+) errors?\b/gi;

const plain = (line: string): string =>
  line
    .slice(0, 300)
    .replace(/\d+(?:\.\d+)?/g, '#')
    .replace(/[\s━─]+/g, ' ')
    .trim();

/** Each line that points into one of the project's files, with that file. Failing that, each line that complains. */
export function symptomsIn(output: string, isFile: (path: string) => boolean): string[] {
  const lines = output
    .split('\n')
    .filter((line) => line.trim() && !ASIDE.test(line) && !WENT_WELL.test(line))
    .slice(-MAX_LINES);
  const found: string[] = [];
  let file: string | undefined;
  for (const [at, line] of lines.entries()) {
    const named = line
      .slice(0, 500)
      .match(PATH)
      ?.find((path) => isFile(path.replaceAll('\\', '/')));
    file = named ?? file;
    // Rust's tools and ruff put the message on the line above the place.
    if (named) found.push(plain(/^\s*-->/.test(line) ? `${lines[at - 1]} ${line}` : line));
    else if (file && POSITION.test(line)) found.push(plain(`${file} ${line}`));
  }
  const isWarning = (line: string): boolean => /\bwarning\b/.test(line) && !/\berror\b/.test(line);
  const placed = found.some((line) => /\berror\b/.test(line)) ? found.filter((line) => !isWarning(line)) : found;
  // A traceback names files on one line, and says what went wrong on another.
  const thrown = lines.filter((line) => /^\s*[\w.]*(?:Error|Exception)\b.*: /.test(line)).map(plain);
  if (placed.length > 0) return [...placed, ...thrown];
  const complaints = lines.filter((line) => COMPLAINT.test(line));
  return (complaints.length > 0 ? complaints : lines).map(plain);
}

/** A tool that prints only its first faults still counts them all. */
export const faultsCounted = (output: string): number =>
  Math.max(0, ...[...output.slice(-2_000).matchAll(TOTAL)].map(([, count]) => Number(count)));
