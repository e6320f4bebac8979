// Decides what one run of a check showed.

import type { CheckOutcome, Grade } from '@keelson/contracts/verify';
import { type Text, textOf } from '@keelson/plugin-kit';
import { messages } from '../messages.ts';
import type { Tally } from '../results/tally.ts';
import type { Flaw } from '../script/flaws.ts';
import type { Step } from '../script/steps.ts';

export interface Observation {
  exitCode: number | null;
  output: string;
  tally?: Tally;
  /** What its text already showed to be wrong, or why Keelson stopped it. */
  flaw?: Flaw;
}

export interface Ending {
  outcome: CheckOutcome;
  reason?: string;
}

/** What sh and cmd.exe exit with when there is no such command. */
const NOT_FOUND_STATUSES = [127, 9009];
const NOT_FOUND =
  /^(?:\S*sh: (?:line )?(?:\d+: )?(\S+): (?:command )?not found|make\S*: (\S+): (?:No such file or directory|Command not found)|'(\S+)' is not recognized as an internal|\S*python[\w.]*: No module named (\S+))/m;
const UNKNOWN_TO_PYTEST = /^(?:py\.?test|__main__\.py): error: unrecognized arguments: (--?[\w-]+)/m;
/** Runners fail with these when they find nothing to run, which is no failing test. */
const FOUND_NOTHING = /no tests ran|NO TESTS RAN|^No test(?: file)?s found|\d+ deselected|matched 0 tests/m;

export function endingOf({ exitCode, output, tally, flaw }: Observation): Ending {
  const ending = (outcome: CheckOutcome, reason: Text): Ending => ({ outcome, reason: textOf(reason) });
  if (flaw?.outcome === 'watch_mode' || flaw?.outcome === 'timed_out') return flaw;
  if (tally?.failed) {
    const count = tally.failed;
    if (exitCode !== 0) return ending('failed', messages.testsFailed({ count }));
    const reason = textOf(messages.failedUnderCover({ count }));
    return ending('failed', flaw ? `${reason}: ${flaw.reason}` : reason);
  }
  if (exitCode === null) return ending('failed', messages.killed());
  if (exitCode !== 0) {
    const program = NOT_FOUND.exec(output.slice(-2_000))?.slice(1).find(Boolean);
    if (NOT_FOUND_STATUSES.includes(exitCode) || (program && !tally)) {
      return ending('missing_program', messages.missingProgram({ program: program ?? messages.aProgram() }));
    }
    const option = UNKNOWN_TO_PYTEST.exec(output.slice(-2_000))?.[1];
    if (option) return ending('missing_program', messages.missingPlugin({ option }));
    const foundNothing = tally?.passed === 0 && FOUND_NOTHING.test(output);
    if (!foundNothing) return ending('failed', messages.exited({ status: exitCode }));
  } else if (flaw) return flaw;
  if (tally?.passed !== 0) return { outcome: 'passed' };
  return tally.skipped > 0
    ? ending('all_skipped', messages.allSkipped({ count: tally.skipped }))
    : ending('no_tests', messages.noTests());
}

/** From what ran, so that no name or label can raise it. */
export function gradeOf(steps: Step[], tally: Tally | undefined): Grade {
  const runsCode = steps.some(({ role, delegates }) => !delegates && (role === 'tests' || role === 'other'));
  if (!runsCode) return 'structural';
  return tally && tally.passed + tally.failed > 0 ? 'live' : 'smoke';
}
