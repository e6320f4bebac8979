// Shows a plan, asks, and carries it out.
import { dirname, isAbsolute, join } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { isatty } from 'node:tty';
import type { Project } from '@keelson/contracts/kernel';
import { shownPath } from '@keelson/plugin-kit/install';
import { type Colour, paint } from '@keelson/plugin-kit/text';
import { EXIT, type Text, textOf } from '@keelson/protocol';
import { redact } from '@keelson/workspace';
import { createPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Invocation, Result } from '../invocation.ts';
import { messages as common } from '../messages.ts';
import { print } from '../stdio.ts';
import { messages } from './messages.ts';
import type { Change, Plan } from './plan.ts';
import { removeEmpty, requireWritable, transact } from './transaction.ts';

export interface ConsentFlags {
  dryRun?: boolean;
  yes?: boolean;
}

export interface Proposal {
  /** Shown between the diff and the question. */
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

const SUMMARIES = { create: messages.ownCreated, update: messages.ownUpdated, delete: messages.ownDeleted };
const COLOURS: Record<string, Colour> = { '+': 'green', '-': 'red', '@': 'dim' };

const actionOf = ({ before, after }: Change): keyof typeof SUMMARIES =>
  after ? (before ? 'update' : 'create') : 'delete';

const diffOf = ({ name, from, to }: Change): string =>
  redact(createPatch(name, from, to, undefined, undefined, { context: 1, headerOptions: FILE_HEADERS_ONLY }));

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
    // With any change, the plan's own notes have been shown with the diff.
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
  if (!invocation.json) print(review(plan, proposal.summary, invocation.settings.project));
  if (flags.dryRun) return result(false, [common.declined()]);
  if (!flags.yes && (invocation.json || !isatty(0))) return result(false, [common.needsConsent()], EXIT.waiting);
  if (!flags.yes && !(await confirmed())) return result(false, [common.declined()]);
  transact(plan.writes);
  removeEmpty(plan.folders);
  await proposal.settled?.();
  return result(true, proposal.done(changes.length));
}

/** The user's own files in full, and Keelson's by the folder. */
function review({ changes, notes }: Plan, summary: Text | undefined, project: Project): string {
  const lines: string[] = [];
  const counts = new Map<string, { action: keyof typeof SUMMARIES; folder: string; count: number }>();
  for (const change of changes) {
    if (change.own) {
      const [action, folder] = [actionOf(change), groupOf(shownPath({ project }, change.path))];
      counts.set(action + folder, { action, folder, count: (counts.get(action + folder)?.count ?? 0) + 1 });
      continue;
    }
    const given = isAbsolute(change.name) ? change.name : join(project.root, change.name);
    if (given !== change.path) lines.push(textOf(messages.linked({ file: change.name, target: change.path })));
    for (const line of diffOf(change).split(/\r?\n/)) {
      const colour = COLOURS[line[0] ?? ''];
      lines.push(colour ? paint(colour, line) : line);
    }
  }
  for (const { action, ...group } of counts.values()) lines.push(textOf(SUMMARIES[action](group)));
  return [...lines, ...(summary ? [textOf(summary)] : []), ...notes.map((note) => paint('yellow', textOf(note)))].join(
    '\n',
  );
}

/** Each skill has a folder of its own, which would be a line each. */
const groupOf = (path: string): string => /^.*[\\/]skills(?=[\\/])/.exec(path)?.[0] ?? dirname(path);

async function confirmed(): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(textOf(common.confirm())).catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
