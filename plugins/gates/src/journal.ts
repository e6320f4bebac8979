// Keeps the journal of the agent's writes, by which `keelson rollback` tells them from the user's.

import { isToolMade } from '@keelson/workspace';
import { type JournalWrite, WriteJournal } from '@keelson/workspace/write-journal';
import { changedUnnamed, changedWithin } from './blame.ts';
import type { Gates } from './options.ts';
import type { Pending } from './records.ts';

const SNAPSHOT = /(^|\/)(__snapshots__|snapshots)\/|\.(snap|ambr|golden)$/;

/** A full disk must not switch the gates off. Without the journal, a rollback goes by the run's trees. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Returns a tree hash before a command that may write any file. Tests are run too often to pay for one. */
export function journalBefore(call: Pending, { run, workspace }: Gates): string | undefined {
  return attempt(() => {
    new WriteJournal(run.folder).note(call.id, 'before', workspace, call.writes);
    return call.sweep && !call.syncs && !call.onlyChecks ? workspace.snapshot() : undefined;
  });
}

/** `named` are the files that the host says it wrote, and `found` those that a command is blamed for and did not name. */
export function journalAfter(call: Pending, blamed: { named?: string[]; found: string[] }, context: Gates): void {
  const { found } = blamed;
  const { id, tree } = call;
  attempt(() => {
    const journal = new WriteJournal(context.run.folder);
    // What a merge or a stash brings is not the agent's.
    const named =
      blamed.named ?? changedWithin(context, call.syncs ? call.authored : call.writes, [[call.start, null]]);
    const seen = call.syncs ? [] : tree ? changedUnnamed(call, tree, context) : found;
    const doubtful = call.onlyChecks ? seen.filter((path) => !isToolMade(path) && !SNAPSHOT.test(path)) : [];
    const unnamed = call.onlyChecks ? seen.filter((path) => !doubtful.includes(path)) : seen;
    journal.add([
      ...doubtful.map((path): JournalWrite => ({ call: id, path, when: 'after', doubtful: true })),
      ...(tree ? unnamed.map((path): JournalWrite => ({ call: id, path, when: 'before', tree })) : []),
    ]);
    journal.note(id, 'after', context.workspace, [...named, ...unnamed]);
  });
}
