// What a run did to each file, as steps from one version to the next. Between two steps lie other people's edits.
import { resolve } from 'node:path';
import { touchedPaths } from '@keelson/contracts/kernel';
import type { RunView, Workspace } from '@keelson/plugin-kit';
import { isStandIn, pathsOf } from '@keelson/workspace';
import {
  type FileVersion,
  isSameCopy,
  type JournalLine,
  versionAt,
  WriteJournal,
} from '@keelson/workspace/write-journal';
import { same, withLineEndsOf } from './revert.ts';
import { alreadyOut, type Rollback } from './stack.ts';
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
  /** Files with a change that is not taken out, each with the reason. */
  kept?: Map<string, 'kept' | 'moved_in' | 'committed' | 'overwritten'>;
  /** The project's commit as the run began to write. */
  head?: string;
}

/** What a write left, when only its checksum was kept and the file has changed again. No later edit merges with it. */
const UNKNOWN: FileVersion = { kind: 'file', bytes: Buffer.from('\0unknown') };

type End = Pick<JournalLine, 'path' | 'copy' | 'tree' | 'there' | 'doubtful' | 'turn' | 'head'> & { at?: number };
type Write = { before: End; after: End };
type Loose = { before: FileVersion | undefined; after: FileVersion | undefined };

const inOrder = (one: Write, other: Write): number => (one.after.at ?? 0) - (other.after.at ?? 0);

/** A write that nobody saw coming goes on from the one before it, or from the tree `base`. */
function writesIn(lines: JournalLine[], base?: string): { writes: Map<string, Write[]>; unended: JournalLine[] } {
  const begun = new Map<string, JournalLine>();
  const writes = new Map<string, Write[]>();
  for (const [at, line] of lines.entries()) {
    const { call, path, when } = line;
    const key = `${call} ${path}`;
    if (when === 'before') {
      if (!begun.get(key)?.kept) begun.set(key, line);
      continue;
    }
    const own = writes.get(path) ?? [];
    const before = begun.get(key) ?? own.at(-1)?.after ?? { path, tree: base };
    // Its copy may be gone, since nothing needs it.
    if (!(begun.get(key)?.kept && isSameCopy(before, line)))
      writes.set(path, [...own, { before, after: { at, ...line } }].sort(inOrder));
    begun.delete(key);
  }
  return { writes, unended: [...begun.values()] };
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
  const versionOf = (end: End): FileVersion | undefined => {
    if (!end.tree) return journal.versionIn(end);
    const version = trees.get(end.tree)?.get(end.path);
    if (version) return isStandIn(version.bytes) ? undefined : version;
    return end.there || ignored.has(end.path) ? undefined : null;
  };
  const looseOf = (write: Write, at: number, own: Write[]): Loose => {
    const goesOn = isSameCopy(write.before, own[at - 1]?.after);
    const [before = goesOn ? UNKNOWN : undefined, after = write.after.copy ? UNKNOWN : undefined] = [
      write.before,
      write.after,
    ].map(versionOf);
    const restyled = write.before.tree && before && after && withLineEndsOf(after, before);
    return { before: restyled && forgetsLineEnds(write.before.path, workspace) ? restyled : before, after };
  };
  return new Map([...writes].map(([path, own]) => [path, joined(own.map(looseOf))]));
}

export function historyOfRollback({ folder, out }: Rollback, workspace: Workspace): History {
  const journal = new WriteJournal(folder, workspace);
  const { writes } = writesIn(journal.lines());
  const stepOf = ({ before, after }: Write) => ({ before: journal.versionIn(before), after: journal.versionIn(after) });
  const steps = (out ?? [...writes.keys()]).map((path) => {
    const own = writes.get(path);
    return [path, own && joined(own.map(stepOf))] as const;
  });
  return { steps: new Map(steps) };
}

/**
 * A run goes on over several requests until it is finished. What was in a commit by the time that its last request began to
 * write is settled, so those writes are dropped. Returns their paths.
 */
function dropCommitted(
  writes: Map<string, Write[]>,
  journal: WriteJournal,
  workspace: Workspace,
  scratch: string,
): string[] {
  const all = [...writes.values()].flat().sort(inOrder);
  const turn = all.findLast(({ after }) => !after.doubtful)?.after.turn;
  const [first, last] = [all[0], all.find(({ after }) => after.turn === turn)];
  const [from, to] = [first?.before.head, last?.before.head ?? last?.after.head];
  if (!to || from === to || first === last || !workspace.has(to)) return [];
  const start = from && workspace.has(from) ? workspace.treeOf(from) : workspace.ask(['mktree']);
  const paths = pathsOf(workspace.changes(start, workspace.treeOf(to))).filter((path) => writes.has(path));
  const committed = versionsIn(workspace.treeOf(to), paths, workspace, scratch);
  for (const path of paths) {
    const own = writes.get(path) ?? [];
    const earlier = own.filter(({ after }) => after.turn !== turn);
    const held = earlier.findLastIndex(({ after }) =>
      same(journal.versionIn(after) ?? null, committed.get(path) ?? null),
    );
    writes.set(path, own.slice(held < 0 ? earlier.length : held + 1));
  }
  return paths.filter((path) => writes.get(path)?.length === 0);
}

export interface Scope {
  /** The run's checkpoint and its result. They speak for each file that the journal does not. */
  trees: { base: string; end: string };
  /** Also what nothing shows to be the agent's. */
  all: boolean;
  earlier: Rollback[];
}

export function historyOf(
  run: RunView,
  { trees, all, earlier }: Scope,
  workspace: Workspace,
  scratch: string,
): History {
  const { base, end } = trees;
  const own = run.state.touched && !run.state.workdir ? touchedPaths(run.state) : undefined;
  const isOwn = (path: string): boolean =>
    !own || path.split('/').some((_, at, parts) => own.has(parts.slice(0, at + 1).join('/')));
  const changes = workspace.fileChanges(base, end);
  const journal = new WriteJournal(run.folder, workspace);
  const lines = journal.lines();
  const { writes, unended } = writesIn(lines, base);
  // No hook told of the end of the call that it was kept for.
  for (const before of unended.filter(({ kept, path }) => kept && !writes.has(path))) {
    const { path } = before;
    if (versionAt(resolve(workspace.root, path), 0) === null)
      writes.set(path, [{ before, after: { path, copy: null } }]);
  }
  // Where hooks watched, a change that they did not see the agent make may be anyone's.
  for (const path of pathsOf(changes).filter((each) => isOwn(each) && !writes.has(each))) {
    const named = unended.find((line) => line.path === path);
    const doubtful = (own && !named) || undefined;
    writes.set(path, [{ before: named ?? { path, tree: base }, after: { path, tree: end, doubtful } }]);
  }

  const kept: NonNullable<History['kept']> = new Map();
  for (const path of all ? [] : dropCommitted(writes, journal, workspace, scratch)) kept.set(path, 'committed');
  const [out, allOut] = [alreadyOut(earlier), alreadyOut(earlier.filter((each) => each.all))];
  for (const [path, each] of writes) {
    const standing = each.filter(
      ({ after: { at = -1, doubtful } }) => at >= ((doubtful ? allOut : out).get(path) ?? -1),
    );
    const doubt = all ? undefined : standing.find(({ after }) => after.doubtful);
    const isGone = doubt && !doubt.before.tree && doubt.before.copy === undefined;
    if (doubt) kept.set(path, doubt.after.doubtful === 'moved' ? 'moved_in' : isGone ? 'overwritten' : 'kept');
    writes.set(path, all ? standing : standing.filter(({ after }) => !after.doubtful));
  }

  const steps = stepsOf(writes, journal, workspace, scratch);
  for (const [path, each] of steps) {
    // An ignored folder, such as one of build output, is not worth a line.
    if (each ? each.length === 0 : versionAt(resolve(workspace.root, path)) === undefined) steps.delete(path);
  }
  // A name that is not UTF-8 has lost bytes on its way here, so the file cannot be reached.
  for (const [path, each] of writes)
    if (path.includes('\ufffd') && each.length > 0 && !steps.has(path)) steps.set(path, undefined);
  for (const path of out.keys()) if (!steps.has(path)) steps.set(path, []);
  const renames = new Map(changes.flatMap(({ path, from }) => (from ? [[path, from]] : [])));
  return { steps, renames, kept, head: lines[0]?.head ?? workspace.head };
}
