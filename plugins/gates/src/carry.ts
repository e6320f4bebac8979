// Work that is neither verified nor committed never becomes a base: the next run that changes a file, or finishes, takes it on.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type RunState, touchedPaths } from '@keelson/contracts/kernel';
import type { Contribution } from '@keelson/plugin-kit';
import { isDone } from '@keelson/protocol';
import { pathsOf, privateFolder, readVersioned, writeAtomically } from '@keelson/workspace';
import type { Gates } from './options.ts';
import { submoduleOf } from './places.ts';
import { recordsIn, type Updates } from './records.ts';
import { endTrail, extendTrail, lostTrail } from './trail.ts';

const VERSION = 1;
const MAX_RUNS = 20;
const MAX_ABANDONED = 50;
const IDLE_MS = 15 * 60 * 1000;

/** What a run left, the tree from before it, and the commit that the project had as it ended. */
interface Left {
  session?: string;
  paths: string[];
  base: string;
  head?: string;
  /** Those of `paths` that were committed before the run ended badly. */
  committed?: string[];
}

const fileOf = ({ project }: Gates): string => join(privateFolder(project.root, 'state'), 'unverified.json');

interface Ledger {
  left: Left[];
  /** The open runs whose work is in `left`, or was, each with the time of its last event. */
  abandoned: string[];
}

const read = (context: Gates): Ledger => ({
  left: [],
  abandoned: [],
  ...readVersioned<Ledger>(fileOf(context), VERSION),
});

function save({ left, abandoned }: Ledger, context: Gates): void {
  const ledger = { v: VERSION, left: left.slice(-MAX_RUNS), abandoned: abandoned.slice(-MAX_ABANDONED) };
  writeAtomically(fileOf(context), JSON.stringify(ledger), 0o600);
}

/** What runs have left, but for those of sessions that are still at work. A session that is killed never says that it ends. */
function leftByNow(context: Gates): Left[] {
  const { left, abandoned } = read(context);
  const open = context.run.others().filter(({ closed, touched }) => !closed && touched?.length);
  const atWork = open.filter(({ updatedAt }) => context.now() - Date.parse(updatedAt) < IDLE_MS);
  const keyOf = ({ id, updatedAt }: RunState): string => `${id} ${updatedAt}`;
  const found = open.filter((state) => !atWork.includes(state) && !abandoned.includes(keyOf(state)));
  for (const state of found) {
    const { session, base } = state;
    if (base) left.push({ session, paths: [...touchedPaths(state)], base, head: recordsIn({ state }).head });
  }
  if (found.length > 0) save({ left, abandoned: [...abandoned, ...found.map(keyOf)] }, context);
  return left.filter((each) => !atWork.some(({ session }) => session === each.session));
}

/** As a run closes, or its session ends. Work that passed Review and its checks is settled, even if a part is still to do. */
export function noteUnverified(context: Gates): undefined {
  const { state } = context.run;
  const { base, closed, session, stages, touched, workdir } = state;
  if (!base || workdir || touched?.length === 0) return;
  const hasPassed = stages.Review.status === 'passed' && stages.Verification.status === 'passed';
  const isSettled = isDone(closed?.verdict) || (closed?.verdict === 'partial' && hasPassed);
  endTrail(isSettled, context);
  const { left: earlier, abandoned } = read(context);
  if (isSettled ? earlier.length === 0 : !touched) return;
  const judged = touched ? touchedPaths(state) : new Set(pathsOf(context.run.changes()));
  const { workspace } = context;
  const { head } = workspace;
  const endedBadly = !isSettled && head && closed?.tree && closed.verdict !== 'unverified';
  const differing = endedBadly ? pathsOf(workspace.changes(workspace.treeOf(head), closed.tree ?? base)) : undefined;
  const committed = differing && [...judged].filter((path) => !differing.includes(path));
  const left = [
    ...earlier.map((each) => ({ ...each, paths: each.paths.filter((path) => !judged.has(path)) })),
    ...(isSettled ? [] : [{ session, paths: [...judged], base, head, committed }]),
  ].filter(({ paths }) => paths.length > 0);
  save({ left, abandoned }, context);
}

/** The log of the session's last run is gone, and with it all that was known of its work. A pruned run leaves no folder. */
export function hasLostHistory({ run }: Gates): boolean {
  const [[earlier], { previous }] = [run.earlier(), run.state];
  return previous !== undefined && !earlier && existsSync(join(run.folder, '..', previous));
}

/** Before the first commit, it is the empty tree. */
export const committedTree = ({ workspace }: Gates, head: string | undefined): string =>
  head ? workspace.treeOf(head) : workspace.ask(['mktree']);

function takeOn(start: string, context: Gates): { paths: string[]; base: string } {
  const { workspace } = context;
  const isLost = hasLostHistory(context);
  const [all, trail] = [leftByNow(context), lostTrail(context)];
  if (all.length === 0 && !isLost && !trail) return { paths: [], base: start };
  const committed = committedTree(context, workspace.head);
  const uncommitted = pathsOf(workspace.changes(committed, start));
  if (isLost) return { paths: uncommitted, base: committed };

  let base = start;
  if (trail) {
    const since = context.run.state.turn.number === 0 && trail.since && workspace.has(trail.since);
    base = workspace.revert(base, since ? committedTree(context, trail.since) : committed, new Set(trail.paths));
  }
  for (const left of all) {
    const hasMoved = left.head !== workspace.head && (!left.head || workspace.has(left.head));
    const then = hasMoved ? committedTree(context, left.head) : committed;
    const committedSince = pathsOf(workspace.changes(then, committed));
    // The agent cannot settle its own failure by committing it. Any later commit does.
    const unsettled = [...uncommitted, ...((left.head === workspace.head && left.committed) || [])];
    const standing = left.paths.filter((path) => unsettled.includes(path) && !committedSince.includes(path));
    base = workspace.revert(base, workspace.has(left.base) ? left.base : committed, new Set(standing));
  }
  return { paths: pathsOf(workspace.changes(base, start)), base };
}

/** Makes `paths` the run's, measured from `base`. The first time, that takes in what earlier runs left. */
export function claim(paths: string[], base: string | undefined, records: Updates, context: Gates): Contribution {
  const { run, project } = context;
  const carried = base && !recordsIn(run).carried ? takeOn(base, context) : { paths: [], base };
  if (base && !recordsIn(run).carried) records.carried = true;
  const submodules = paths.flatMap((path) => submoduleOf(project.root, path) ?? []);
  const touched = [...new Set([...paths, ...submodules, ...carried.paths])];
  if (touched.length > 0) extendTrail(touched, context);
  return {
    touched: touched.length > 0 ? touched : undefined,
    base: carried.base === run.state.base ? undefined : carried.base,
    records,
  };
}
