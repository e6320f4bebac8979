// `keelson decide`: lists the choices that wait, or answers one.

import { choicesOf } from '@keelson/contracts/choices';
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import type { AskedChoice, Runs } from '@keelson/contracts/kernel';
import { defineOperation, EXIT, KeelsonError, type RunControl, textOf } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import { askAtTerminal } from './terminal.ts';
import { optionLines, optionNamed } from './wording.ts';

interface Open {
  run: RunControl;
  choice: AskedChoice;
}

interface Decided {
  decided?: { run: string; choice: string; option: string };
  /** Those that are still unanswered. The first option of each is the recommended one. */
  choices: { run: string; id: string; question: string; deferred: boolean; options: { id: string; label: string }[] }[];
  summary: string;
}

/** Older runs are looked at only when `--run` names one. */
const RECENT_RUNS = 100;

export const decide = defineOperation({
  name: 'decide',
  summary: 'Answer a choice that a run waits for, or list those that wait',
  caller: 'user',
  input: () =>
    z.object({
      option: z.optional(z.string()).check(z.describe("the option's number, id or label")),
      choice: z.optional(z.string()).check(z.describe("the choice's id, if several wait")),
      run: z.optional(z.string()).check(z.describe("the run's id, if several wait")),
    }),
  args: ['option'],
  async run({ option: given, choice: id, run: runId }, { runs, signal }): Promise<Decided> {
    const all = openChoices(runs, runId).filter(({ choice }) => id === undefined || choice.id === id);
    if (all.length === 0 && id !== undefined) throw new KeelsonError(messages.noSuchChoice({ choice: id }));
    if (given === undefined && all.length !== 1) return listing(all);

    const { run, choice } = theOneOf(all);
    const option = given === undefined ? await askAtTerminal(choice, signal) : optionNamed(choice, given);
    if (!option && given === undefined) return listing(all);
    if (!option) throw new KeelsonError(messages.noSuchOption({ given: given ?? '', options: optionLines(choice) }));
    await run.contribute({ answers: [{ choice: choice.id, option: option.id, via: 'command' }] });

    const inSession = run.state.host !== TERMINAL;
    // The agent may still be in its turn, with its edits held by the blocked stage.
    if (inSession && !choice.deferred) await run.advance('Thinking');
    const resume = run.packet(WorkOrderPacket) && messages.resumeRun({ run: run.state.id });
    const next = choice.deferred ? undefined : inSession ? messages.resumeAgent() : resume;
    return {
      decided: { run: run.state.id, choice: choice.id, option: option.id },
      choices: listing(openIn(run)).choices,
      summary: [messages.decided({ label: option.label }), next ?? []].flat().map(textOf).join('\n'),
    };
  },
  present: ({ summary }) => summary,
  exitCode: ({ decided, choices }) => (!decided && choices.some(({ deferred }) => !deferred) ? EXIT.waiting : EXIT.ok),
});

const openIn = (run: RunControl): Open[] =>
  choicesOf(run)
    .filter(({ answer, lapsed, deferred }) => !answer && !lapsed && (deferred || !run.state.closed))
    .map((choice) => ({ run, choice }));

function openChoices(runs: Runs, id: string | undefined): Open[] {
  if (id) return openIn(runs.get(id));
  return runs
    .ids()
    .slice(0, RECENT_RUNS)
    .flatMap((each) => {
      try {
        return openIn(runs.get(each));
      } catch {
        // A damaged run waits for nothing. `keelson log --verify` reports it.
        return [];
      }
    });
}

/** A choice that holds a run up comes before those that can wait. Beyond that, guessing could answer the wrong one. */
function theOneOf(all: Open[]): Open {
  const urgent = all.filter(({ choice }) => !choice.deferred);
  const [first, ...others] = urgent.length > 0 ? urgent : all;
  if (!first) throw new KeelsonError(messages.nothingWaits());
  if (others.every(({ run, choice }) => run.state.id === first.run.state.id && !choice.deferred)) return first;
  const names = [first, ...others].slice(0, 5).map(({ run, choice }) => `${choice.id} (${run.state.id})`);
  throw new KeelsonError(messages.severalWait({ count: others.length + 1, choices: names.join(', ') }));
}

function listing(open: Open[]): Decided {
  const texts = open.map(({ run, choice }) => {
    const question = textOf(choice.question);
    return textOf(messages.listed({ question, options: optionLines(choice), run: run.state.id, choice: choice.id }));
  });
  return {
    choices: open.map(({ run, choice: { id, question, deferred = false, options } }) => ({
      run: run.state.id,
      id,
      question: textOf(question),
      deferred,
      options: options.map((option) => ({ id: option.id, label: textOf(option.label) })),
    })),
    summary: texts.join('\n\n') || textOf(messages.nothingWaits()),
  };
}
