// Which run a rollback is about, and the trees between which its changes lie.

import { resolve } from 'node:path';
import { deliveryOf, isBareDiff } from '@keelson/contracts/dispatch';
import { PlanPacket } from '@keelson/contracts/spine';
import {
  KeelsonError,
  type OperationContext,
  type RunControl,
  type RunView,
  type Workspace,
} from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { settleIgnored } from '@keelson/workspace/ignored-files';
import { type JournalLine, versionAt, WriteJournal } from '@keelson/workspace/write-journal';
import { messages } from './messages.ts';
import { rollbacksOf } from './stack.ts';

/** Most of a project's runs are questions. */
const RUNS_SEARCHED = 200;

/** A `keelson check`, or a `keelson finish` with no run before it, looks at work that may be anyone's. */
const onlyJudged = (run: RunView): boolean =>
  run.state.host === TERMINAL && !run.state.workdir && (isBareDiff(run) || !run.packet(PlanPacket));

/** What a turn's tests did to an ignored database is seldom what the user means, so it counts only with `inDoubt`. */
function wroteToProject(run: RunView, workspace: Workspace, inDoubt: boolean): boolean {
  const { workdir, touched, closed } = run.state;
  if (workdir) return deliveryOf(run).delivered === true;
  if (onlyJudged(run)) return false;
  if (touched?.length !== 0 && closed?.verdict !== 'answered') return true;
  // It may have changed only what git does not see: ignored files, or files outside the project.
  settleIgnored(run.folder, workspace);
  const lines = new WriteJournal(run.folder, workspace).lines();
  if (lines.some(({ doubtful, at }) => doubtful === 'ignored' || (inDoubt && at !== undefined))) return true;
  const first = new Map(lines.toReversed().map((line) => [line.path, line.copy]));
  const isChanged = ({ path, when, kept, copy, doubtful }: JournalLine): boolean =>
    !doubtful &&
    (kept
      ? versionAt(resolve(workspace.root, path), 0) === null
      : when === 'after' && !!first.get(path) && first.get(path)?.name !== copy?.name);
  return [...new Map(lines.map((line) => [line.path, line])).values()].some(isChanged);
}

/** Newest first. An agent gets only its own session's. */
async function* candidates({ runs, hosts, env }: OperationContext): AsyncIterable<RunControl> {
  const inSession = (await hosts()).some((host) => host.identify?.({ env }));
  if (inSession) {
    const run = runs.current();
    if (!run || run.state.host === TERMINAL) return;
    yield run;
    for (const { id } of run.earlier()) yield runs.get(id);
    return;
  }
  for (const id of runs.ids().slice(0, RUNS_SEARCHED)) {
    try {
      const run = runs.get(id);
      if (run.state) yield run;
    } catch {
      // A run that was killed before its first line changed nothing.
    }
  }
}

export async function latestToRollBack(context: OperationContext): Promise<RunControl> {
  for (const inDoubt of [false, true])
    for await (const run of candidates(context)) if (wroteToProject(run, context.workspace, inDoubt)) return run;
  throw new KeelsonError(messages.noRun());
}

export async function latestToUndo(context: OperationContext): Promise<RunControl> {
  let latest: { run: RunControl; at: string } | undefined;
  for await (const run of candidates(context)) {
    const at = rollbacksOf(run).at(-1)?.at;
    if (at && at > (latest?.at ?? '')) latest = { run, at };
  }
  if (!latest) throw new KeelsonError(messages.noRollback());
  return latest.run;
}

export function treesOf(run: RunView, workspace: Workspace): { base: string; end: string } {
  const { id, base, closed, workdir } = run.state;
  if (onlyJudged(run)) throw new KeelsonError(messages.onlyRead({ run: id }));
  const { delivered, tree } = deliveryOf(run);
  if (workdir && !delivered) throw new KeelsonError(messages.notApplied({ run: id }));
  if (!base || closed?.verdict === 'answered') {
    const now = base ?? workspace.snapshot();
    return { base: now, end: now };
  }
  return { base, end: tree ?? closed?.tree ?? workspace.snapshot() };
}
