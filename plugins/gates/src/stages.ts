// The gates' part in a run's stages.

import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { ExecutionGatePacket } from '@keelson/contracts/gates';
import { TaskClassification } from '@keelson/contracts/intake';
import { isOff, touchedPaths } from '@keelson/contracts/kernel';
import { PLAN, PlanPacket } from '@keelson/contracts/spine';
import { type Contribution, packet } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { authoredBy, changedBy, unnoticed, withAuthored } from './blame.ts';
import { claim } from './carry.ts';
import { messages } from './messages.ts';
import { addedPrograms, enforces, type Gates } from './options.ts';
import { recordsIn, type Updates } from './records.ts';
import { planCall, whyPlanFirst } from './rules/plan.ts';

/** Where no hook sees the work, every change in the tree is the run's. */
export const isHooked = ({ run }: Gates): boolean => run.state.host !== TERMINAL;

export async function beginRun(context: Gates): Promise<Contribution> {
  const { problems } = await addedPrograms(context);
  return {
    touched: isHooked(context) && !context.run.state.touched ? [] : undefined,
    degraded: problems.length > 0 ? messages.badPrograms({ problems: problems.slice(0, 3).join('; ') }) : undefined,
  };
}

export function terms(context: Gates): Contribution {
  const { run, project } = context;
  const why = isHooked(context) && !isOff(context, PLAN) ? whyPlanFirst(context) : undefined;
  const given = run.packet(PlanPacket) ? 'planned' : run.packet(WorkOrderPacket) ? 'work_order' : undefined;
  const route = given ?? (why ? 'plan_required' : 'compact');
  // Told now, the agent plans first and meets no block. A question in strict mode needs no such word.
  const tell = why && !given && context.surface === 'hook' && !isQuestion(context);
  return {
    packets: [
      packet(ExecutionGatePacket, {
        mode: project.mode,
        route,
        plannedFilesOnly: enforces(context, 'plannedFilesOnly'),
      }),
    ],
    directions: tell ? [messages.planAhead({ why, call: planCall([]) })] : [],
  };
}

const isQuestion = ({ run }: Gates): boolean => run.packet(TaskClassification)?.path === 'fast_path';

/** `keelson finish` may be the tail of a command that has just written files, and whose end no hook has seen yet. */
export function beginExecution(context: Gates): Contribution | undefined {
  if (!isHooked(context) || context.surface === 'hook') return undefined;
  const running = (recordsIn(context.run).pending ?? []).filter(
    ({ callsKeelson, refused }) => callsKeelson && !refused,
  );
  const calls = running.map((call) => ({ call, changed: changedBy(call, context) }));
  const late = unnoticed(context);
  const paths = [...calls.flatMap(({ changed }) => [...changed.named, ...changed.found]), ...late.paths];
  const authored = calls.flatMap(({ call, changed }) => authoredBy(call, changed));
  const records: Updates = { stale: null, finishing: null };
  if (authored.length > 0) records.authored = withAuthored(context, authored);
  const { run, workspace } = context;
  const now = workspace.snapshot();
  const claimed = claim(paths, late.base ?? run.state.base ?? now, records, context);
  // Measured from the present tree without the run's own changes, what someone else broke has already failed on the base.
  const own = new Set([...touchedPaths(run.state), ...(claimed.touched ?? [])]);
  const base = workspace.revert(now, claimed.base ?? run.state.base ?? now, own);
  return { ...claimed, base: base === run.state.base ? undefined : base };
}
