// Shows a plan, asks, and carries it out.
import { createInterface } from 'node:readline/promises';
import { isatty } from 'node:tty';
import { paint } from '@keelson/plugin-kit/text';
import { EXIT, type Text, textOf } from '@keelson/protocol';
import type { Invocation, Result } from '../invocation.ts';
import { messages as common } from '../messages.ts';
import { print } from '../stdio.ts';
import type { Plan } from './plan.ts';
import { actionOf, diffOf, diffsOf, listOf } from './review.ts';
import { removeEmpty, requireWritable, transact } from './transaction.ts';

export interface ConsentFlags {
  dryRun?: boolean;
  yes?: boolean;
}

export interface Proposal {
  /** Shown between the list and the question. */
  summary?: Text;
  /** When no file would change. */
  idle: Text[];
  /** Called once the files are as planned. It gives what to say. */
  done(count: number): Text[];
  /** Called whenever the files stand as planned, even if none had to change. Never in a dry run. */
  settled?(): Promise<void>;
  /** More fields for `--json`. */
  output?: object;
}

export async function propose(
  plan: Plan,
  proposal: Proposal,
  flags: ConsentFlags,
  invocation: Invocation,
): Promise<Result> {
  plan.changes.forEach(requireWritable);
  const changes = plan.changes.map((change) => ({ path: change.name, action: actionOf(change), diff: diffOf(change) }));
  const result = (applied: boolean, said: Text[], exitCode: number = EXIT.ok): Result => {
    const notes = [...plan.notes, ...said].map(textOf);
    // With any change, the plan's own notes have been shown with the list.
    const text = () => notes.slice(changes.length > 0 ? plan.notes.length : 0).join('\n');
    return { output: { changes, applied, ...proposal.output, notes }, text, exitCode };
  };

  if (changes.length === 0) {
    // A teammate's commit may have brought everything. This project relies on the shared files all the same.
    if (!flags.dryRun) {
      transact(plan.writes);
      await proposal.settled?.();
    }
    return result(false, proposal.idle);
  }
  if (!invocation.json) {
    const lines = [
      ...(flags.dryRun ? diffsOf(plan.changes) : []),
      ...listOf(plan.changes, invocation.settings.project),
      ...(proposal.summary ? [textOf(proposal.summary)] : []),
      ...plan.notes.map((note) => paint('yellow', textOf(note))),
    ];
    print(lines.join('\n'));
  }
  if (flags.dryRun) return result(false, [common.declined()]);
  if (!flags.yes && (invocation.json || !isatty(0))) return result(false, [common.needsConsent()], EXIT.waiting);
  if (!flags.yes && !(await confirmed(plan))) return result(false, [common.declined()]);
  transact(plan.writes);
  removeEmpty(plan.folders);
  await proposal.settled?.();
  return result(true, proposal.done(changes.length));
}

/** "d" shows the diff, and asks again. */
async function confirmed({ changes }: Plan): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const ask = async (): Promise<string> => (await terminal.question(textOf(common.confirm())).catch(() => '')).trim();
  let answer = await ask();
  while (/^d(iff)?$/i.test(answer)) {
    print(diffsOf(changes).join('\n'));
    answer = await ask();
  }
  terminal.close();
  return /^y(es)?$/i.test(answer);
}
