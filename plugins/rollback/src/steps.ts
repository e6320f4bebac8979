// What a run did to each file, as steps from one version to the next. Between two steps lie other people's edits.
import { join } from 'node:path';
import { touchedPaths } from '@keelson/contracts/kernel';
import type { RunView, Workspace } from '@keelson/plugin-kit';
import { pathsOf } from '@keelson/workspace';
import { type FileVersion, type JournalLine, versionAt, WriteJournal } from '@keelson/workspace/write-journal';
import { same, withLineEndsOf } from './revert.ts';
import type { Rollback } from './stack.ts';
import { forgetsLineEnds, versionsIn } from './trees.ts';

export interface Step {
  before: FileVersion;
  after: FileVersion;
}

export interface History {
  /** By project path, oldest first. Undefined for a file that changed with no record of what it was. */
  steps: Map<string, Step[] | undefined>;
  /** From the new name to the old. */
  renames?: Map<string, string>;
  /** Files that the run is blamed for, but that someone else more likely changed. */
  others?: string[];
}

type End = Pick<JournalLine, 'path' | 'copy' | 'tree' | 'there'>;
type Write = { before: End; after: End };
type Loose = { before: FileVersion | undefined; after: FileVersion | undefined };

/** A write that nobody saw coming goes on from the one before it, or from the tree `base`. */
function writesIn(lines: JournalLine[], base?: string): Map<string, Write[]> {
  const begun = new Map<string, JournalLine>();
  const writes = new Map<string, Write[]>();
  for (const line of lines) {
    const { call, path, when, doubtful } = line;
    const key = `${call} ${path}`;
    if (when === 'before') begun.set(key, line);
    if (when === 'before' || doubtful) continue;
    const own = writes.get(path) ?? [];
    own.push({ before: begun.get(key) ?? own.at(-1)?.after ?? { path, tree: base }, after: line });
    writes.set(path, own);
    begun.delete(key);
  }
  return writes;
}

/** Writes with nothing between them are one step. Undefined when a version is missing. */
function joined(loose: Loose[]): Step[] | undefined {
  const steps: Step[] = [];
  for (const { before, after } of loose) {
    if (before === undefined || after === undefined) return undefined;
    const last = steps.at(-1);
    if (last && same(last.after, before)) last.after = after;
    else if (!same(before, after)) steps.push({ before, after });
  }
  return steps;
}

function stepsOf(writes: Map<string, Write[]>, journal: WriteJournal, workspace: Workspace, scratch: string) {
  const wanted = new Map<string, string[]>();
  for (const { path, tree } of [...writes.values()].flat().flatMap(({ before, after }) => [before, after])) {
    if (tree) (wanted.get(tree) ?? wanted.set(tree, []).get(tree))?.push(path);
  }
  const trees = new Map([...wanted].map(([tree, paths]) => [tree, versionsIn(tree, paths, workspace, scratch)]));
  // That a tree lacks an ignored file says nothing.
  const ignored = new Set(workspace.ignored([...new Set([...wanted.values()].flat())]));
  const versionOf = (end: End): FileVersion | undefined =>
    end.tree
      ? (trees.get(end.tree)?.get(end.path) ?? (end.there || ignored.has(end.path) ? undefined : null))
      : journal.versionIn(end);
  const looseOf = (write: Write): Loose => {
    const [before, after] = [versionOf(write.before), versionOf(write.after)];
    const restyled = write.before.tree && before && after && withLineEndsOf(after, before);
    return { before: restyled && forgetsLineEnds(write.before.path, workspace) ? restyled : before, after };
  };
  return new Map([...writes].map(([path, own]) => [path, joined(own.map(looseOf))]));
}

export function historyOfRollback({ folder, out }: Rollback): History {
  const journal = new WriteJournal(folder);
  const writes = writesIn(journal.lines());
  const stepOf = ({ before, after }: Write) => ({ before: journal.versionIn(before), after: journal.versionIn(after) });
  const steps = (out ?? [...writes.keys()]).map((path) => {
    const own = writes.get(path);
    return [path, own && joined(own.map(stepOf))] as const;
  });
  return { steps: new Map(steps) };
}

/** `trees` are the run's checkpoint and its result. They speak for each file that the journal does not. */
export function historyOf(
  run: RunView,
  { base, end }: { base: string; end: string },
  alreadyOut: Map<string, number>,
  workspace: Workspace,
  scratch: string,
): History {
  const own = run.state.touched && !run.state.workdir ? touchedPaths(run.state) : undefined;
  const isOwn = (path: string): boolean =>
    !own || path.split('/').some((_, at, parts) => own.has(parts.slice(0, at + 1).join('/')));
  // A submodule has neither blob.
  const changes = workspace.changes(base, end).filter(({ before, after }) => before || after);
  const journal = new WriteJournal(run.folder);
  const lines = journal.lines();
  const writes = writesIn(
    lines.filter(({ path }, at) => at >= (alreadyOut.get(path) ?? 0)),
    base,
  );
  const doubtful = new Set(lines.flatMap(({ path, doubtful }) => (doubtful ? path : [])));
  const unseen = pathsOf(changes).filter((path) => isOwn(path) && !writes.has(path) && !alreadyOut.has(path));
  for (const path of unseen.filter((each) => !doubtful.has(each))) {
    const before = lines.find((line) => line.path === path) ?? { path, tree: base };
    writes.set(path, [{ before, after: { path, tree: end } }]);
  }

  const steps = stepsOf(writes, journal, workspace, scratch);
  for (const [path, each] of steps) {
    // An ignored folder, such as one of build output, is not worth a line.
    if (each ? each.length === 0 : versionAt(join(workspace.root, path)) === undefined) steps.delete(path);
  }
  for (const path of alreadyOut.keys()) if (!steps.has(path)) steps.set(path, []);
  return {
    steps,
    renames: new Map(changes.flatMap(({ path, from }) => (from ? [[path, from]] : []))),
    others: unseen.filter((path) => doubtful.has(path)),
  };
}
