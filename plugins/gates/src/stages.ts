// The gates' part in a run's stages.

import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { ExecutionGatePacket } from '@keelson/contracts/gates';
import { TaskClassification } from '@keelson/contracts/intake';
import { isOff } from '@keelson/contracts/kernel';
import { PLAN, PlanPacket } from '@keelson/contracts/spine';
import { type Contribution, packet } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { authoredBy, baseNow, changedBy, unnoticed, withAuthored } from './blame.ts';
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
  const tell = why && !given && project.mode !== 'observe' && context.surface === 'hook' && !isQuestion(context);
  return {
    packets: [
      packet(ExecutionGatePacket, {
        mode: project.mode,
        route,
        plannedFilesOnly: enforces(context, 'plannedFilesOnly'),
      }),
    ],
    context: tell ? [messages.planAhead({ why, call: planCall([]) })] : [],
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
  const touched = [...calls.flatMap(({ changed }) => [...changed.named, ...changed.found]), ...unnoticed(context)];
  const authored = calls.flatMap(({ call, changed }) => authoredBy(call, changed));
  const records: Updates = { stale: null, authored: withAuthored(context, authored) };
  return { touched: touched.length > 0 ? touched : undefined, base: baseNow(context, touched), records };
}
