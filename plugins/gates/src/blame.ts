// Which changes a run answers for: all that differs between the trees before and after each of its agent's calls.
// What changed between calls is someone else's, and becomes part of the base.
import { join } from 'node:path';
import { touchedPaths } from '@keelson/contracts/kernel';
import { type Change, entryAt, fileKind, pathsOf, type Workspace } from '@keelson/workspace';
import { committedHere, mergedUnseen } from './commits.ts';
import { madeDuringGlances } from './glances.ts';
import { writtenBy } from './knowledge.ts';
import type { Gates } from './options.ts';
import { type Pending, recordsIn } from './records.ts';

const MAX_AUTHORED = 50;

export interface Blamed {
  /** Of the files that the call named, those that it changed. */
  named: string[];
  /** The other files that the run now answers for. */
  found: string[];
  /** Every change during the call that is not known to be someone else's, and the tree after it. */
  seen: Change[];
  tree?: string;
  /** What came with other people's commits. */
  foreign: string[];
}

/** Differs once a file has been written, replaced or removed. */
export function stampOf(root: string, path: string): string {
  const found = entryAt(join(root, path));
  return found ? `${found.ino} ${found.size} ${found.mtimeMs} ${found.ctimeMs}` : '';
}

/** A submodule that has changed is listed, and so is each of its changed files. One that arrives, as by a clone, is one change. */
function changesBetween(workspace: Workspace, from: string, to: string): Change[] {
  const changes = workspace.changes(from, to);
  const submodules = changes.filter(({ before, after }) => !before && !after);
  if (submodules.length === 0) return changes;
  const arrived = submodules.flatMap(({ path, status }) => (status === 'added' ? `${path}/` : []));
  const files = workspace.fileChanges(from, to).filter(({ path }) => !arrived.some((top) => path.startsWith(top)));
  return [...files, ...submodules];
}

function notOthers({ run, project }: Gates, changes: Change[]): Change[] {
  const others = changes.length > 0 ? run.others() : [];
  return changes.filter(({ path }) => !others.some((other) => writtenBy(other, project.root, path)));
}

/** A file that is as the last finish saw it, or as the run found it, is no news. */
function stillDiffering(paths: string[], now: string, { run: { state }, workspace }: Gates): string[] {
  const since = state.closed?.tree ?? state.base;
  if (!since || paths.length === 0) return paths;
  const differing = new Set(pathsOf(changesBetween(workspace, since, now)));
  return paths.filter((path) => differing.has(path) && !(state.closed && fileKind(path) === 'generated'));
}

/** Of the changes that a pull, a merge or a checkout made, those that no one has verified for us. */
function ownAfterSync(call: Pending, changes: Change[], now: string, context: Gates): Change[] {
  const { workspace } = context;
  const { head } = workspace;
  if (changes.length === 0 || !head) return changes;
  const uncommitted = pathsOf(changesBetween(workspace, workspace.treeOf(head), now));
  const own = new Set([...uncommitted, ...committedHere(call, head, context)]);
  return changes.filter(({ path }) => own.has(path));
}

export function changedBy(call: Pending, context: Gates): Blamed {
  const { workspace, project, run } = context;
  const written = call.writes.filter((path, at) => stampOf(project.root, path) !== call.stamps?.[at]);
  const tree = call.tree || (run.state.closed && written.length > 0) ? workspace.snapshot() : undefined;
  if (!tree) return { named: written, found: [], seen: [], foreign: [] };
  const all = call.tree ? changesBetween(workspace, call.tree, tree) : [];
  const seen = notOthers(context, call.syncs ? ownAfterSync(call, all, tree, context) : all);
  const own = new Set([...pathsOf(seen), ...written]);
  return {
    named: run.state.closed ? stillDiffering(written, tree, context) : written,
    found: stillDiffering(
      [...own].filter((path) => !written.includes(path)),
      tree,
      context,
    ),
    foreign: call.syncs && workspace.head !== call.head ? pathsOf(all).filter((path) => !own.has(path)) : [],
    seen,
    tree,
  };
}

/** Those of a call's changes that count towards a plan. */
export const authoredBy = (call: Pending, { named, found }: Pick<Blamed, 'named' | 'found'>): string[] => [
  ...call.authored.filter((path) => named.includes(path) || found.includes(path)),
  ...(call.sweep === 'authored' ? found : []),
];

export const withAuthored = ({ run }: Gates, paths: string[]): string[] =>
  [...new Set([...(recordsIn(run).authored ?? []), ...paths])].slice(-MAX_AUTHORED);

/** A server or a test watcher runs beside the user's own work, and must not claim it. */
export const mayGoOnWriting = ({ sweep, authored }: Pending): boolean => sweep === 'authored' || authored.length > 0;

/**
 * What no call's end has shown: the work of a command that is still running, or that ended unheard, a write that the
 * system did not report, and a merge made from another worktree. After a finish, also the run's own files, whoever changed them.
 */
export function unnoticed(context: Gates): { paths: string[]; base?: string } {
  const { workspace, run } = context;
  const { base, closed } = run.state;
  const { watching, glanced, pending = [] } = recordsIn(run);
  const running = pending.flatMap((call) => (!call.refused && mayGoOnWriting(call) && call.tree) || []);
  const trees = new Set([...(watching ? [watching] : []), ...running]);
  const merged = mergedUnseen(context);
  if (trees.size === 0 && !merged && !closed?.tree && !glanced) return { paths: [] };

  const now = workspace.snapshot();
  const own = touchedPaths(run.state);
  const unclaimed = glanced && base ? changesBetween(workspace, base, now).filter(({ path }) => !own.has(path)) : [];
  const written = notOthers(context, [
    ...[...trees].flatMap((tree) => changesBetween(workspace, tree, now)),
    ...madeDuringGlances(unclaimed, context),
  ]);
  const fresh = [...new Set([...pathsOf(written), ...(merged?.paths ?? [])])].filter((path) => !own.has(path));
  const paths = stillDiffering([...fresh, ...(closed?.tree ? own : [])], now, context);
  const unmerged = merged && !base ? workspace.revert(now, merged.before, new Set(merged.paths)) : undefined;
  return { paths: paths.filter((path) => fileKind(path) !== 'generated'), base: unmerged };
}
