// Work that is neither verified nor committed never becomes a base: the next run that changes a file, or finishes, takes it on.
import { join } from 'node:path';
import { touchedPaths } from '@keelson/contracts/kernel';
import type { Contribution } from '@keelson/plugin-kit';
import { isDone } from '@keelson/protocol';
import { pathsOf, privateFolder, readVersioned, writeAtomically } from '@keelson/workspace';
import type { Gates } from './options.ts';
import { submoduleOf } from './places.ts';
import { recordsIn, type Updates } from './records.ts';

const VERSION = 1;
const MAX_RUNS = 20;

/** What a run left, the tree from before it, and the commit that the project had as it ended. */
interface Left {
  session?: string;
  paths: string[];
  base: string;
  head?: string;
}

const fileOf = ({ project }: Gates): string => join(privateFolder(project.root, 'state'), 'unverified.json');
const readLeft = (context: Gates): Left[] => readVersioned<{ left: Left[] }>(fileOf(context), VERSION)?.left ?? [];

/** As a run closes, or its session ends. Work that passed Review and its checks is settled, even if a part is still to do. */
export function noteUnverified(context: Gates): undefined {
  const { state } = context.run;
  const { base, closed, session, stages, touched, workdir } = state;
  if (!base || workdir || touched?.length === 0) return;
  const hasPassed = stages.Review.status === 'passed' && stages.Verification.status === 'passed';
  const isSettled = isDone(closed?.verdict) || (closed?.verdict === 'partial' && hasPassed);
  const earlier = readLeft(context);
  if (isSettled ? earlier.length === 0 : !touched) return;
  const judged = touched ? touchedPaths(state) : new Set(pathsOf(context.run.changes()));
  const left = [
    ...earlier.map((each) => ({ ...each, paths: each.paths.filter((path) => !judged.has(path)) })),
    ...(isSettled ? [] : [{ session, paths: [...judged], base, head: context.workspace.head }]),
  ].filter(({ paths }) => paths.length > 0);
  writeAtomically(fileOf(context), JSON.stringify({ v: VERSION, left: left.slice(-MAX_RUNS) }), 0o600);
}

/** The log of the session's last run is gone, and with it all that was known of its work. */
export function hasLostHistory({ run }: Gates): boolean {
  const [earlier] = run.earlier();
  return run.state.previous !== undefined && !earlier;
}

/** Before the first commit, it is the empty tree. */
export const committedTree = ({ workspace }: Gates, head: string | undefined): string =>
  head ? workspace.treeOf(head) : workspace.ask(['mktree']);

function takeOn(start: string, context: Gates): { paths: string[]; base: string } {
  const { workspace, run } = context;
  const isLost = hasLostHistory(context);
  const all = readLeft(context);
  if (all.length === 0 && !isLost) return { paths: [], base: start };
  const committed = committedTree(context, workspace.head);
  const uncommitted = pathsOf(workspace.changes(committed, start));
  if (isLost) return { paths: uncommitted, base: committed };

  const atWork = run.others().flatMap(({ closed, touched, session }) => (!closed && touched?.length && session) || []);
  let base = start;
  for (const left of all.filter(({ session = '' }) => !atWork.includes(session))) {
    const hasMoved = left.head !== workspace.head && (!left.head || workspace.has(left.head));
    const then = hasMoved ? committedTree(context, left.head) : committed;
    const committedSince = pathsOf(workspace.changes(then, committed));
    const standing = left.paths.filter((path) => uncommitted.includes(path) && !committedSince.includes(path));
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
  return {
    touched: touched.length > 0 ? touched : undefined,
    base: carried.base === run.state.base ? undefined : carried.base,
    records,
  };
}
