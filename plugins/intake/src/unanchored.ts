// Whether a request gives an agent nothing to hold on to. What that means is for the agent to judge.
import { posix } from 'node:path';
import type { RunContext } from '@keelson/plugin-kit';
import { namesBlemish } from './kind-of-work.ts';
import type { Request } from './request.ts';

const LONGEST = 80;
/** A number, a quotation, a path or a name given with `@`. */
const PARTICULAR = /[\d"“「/@]/;

/** As in "fix it". */
const TWO_WORDS = /^\w+ \w+[.!]*$/;

/** It opens a session, is short, and names no file of the project, no code and no way to tell that it is done. */
export function isUnanchored({ criteria, classification }: Request, { run, workspace }: RunContext): boolean {
  const { previous, turn } = run.state;
  const isOpening = !previous && turn.number === 1 && classification.path === 'standard_path';
  // A fix or an addition says what it is about, even in words that no file has.
  const isPlain =
    (classification.asks && classification.asks !== 'refactor' && !TWO_WORDS.test(turn.prompt)) ||
    namesBlemish(turn.prompt);
  if (!isOpening || isPlain || criteria.length > 0 || turn.prompt.length > LONGEST) return false;
  if (PARTICULAR.test(turn.prompt) || classification.namesCode) return false;
  const words = new Set(turn.prompt.toLowerCase().match(/[a-z]{3,}/g));
  const files = workspace.repository && words.size > 0 ? workspace.git(['ls-files', '-z']).toString().split('\0') : [];
  return !files.some((path) => words.has(posix.parse(path).name.toLowerCase()));
}
