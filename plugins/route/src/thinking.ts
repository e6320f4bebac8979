import { isLane, WorkOrderPacket } from '@keelson/contracts/dispatch';
import { TaskClassification } from '@keelson/contracts/intake';
import {
  CapabilityGapPacket,
  DispatchBoard,
  layOut,
  RouteScoreBreakdown,
  type WorkerTask,
  WorkerTaskPackets,
} from '@keelson/contracts/route';
import { COMPACT_FILES, PlanPacket } from '@keelson/contracts/spine';
import { type Contribution, packet, type RunContext, type RunView, textOf } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { alternatives, FIRST_FIVE, hintOf, loadout, worthTelling } from './advice.ts';
import { settle } from './branching.ts';
import { candidateOf, choose, type Ranking } from './choose.ts';
import { circumstancesOf, filesOf, hostOf, subjectOf, taskOf } from './circumstances.ts';
import { collect } from './collect.ts';
import { shownDimensions } from './explain.ts';
import { readHistory } from './history.ts';
import { advice, branches, messages } from './messages.ts';
import type { Options } from './options.ts';
import { briefOf, keyOf, selectionOf } from './owners/providers.ts';
import { CapabilityInvocationProbePacket, OwnerDiscoveryPacket } from './packets.ts';
import { ownRecords } from './records.ts';

/** A plan's tasks are already in the order of their dependencies. Without any, the whole work is one task. */
function tasksOf(run: RunView): WorkerTask[] {
  const [planned, exec] = [run.packet(PlanPacket)?.tasks ?? [], run.packet(WorkOrderPacket)?.exec];
  if (planned.length === 0) return [{ id: 'task', subject: subjectOf(run), files: filesOf(run), dependsOn: [], exec }];
  return layOut(planned.map((task) => ({ ...task, dependsOn: task.dependsOn ?? [], exec: task.exec ?? exec })));
}

const isRegulated = (run: RunView): boolean => run.packet(TaskClassification)?.path === 'regulated_path';

function isLarge(run: RunView): boolean {
  const plan = run.packet(PlanPacket);
  return plan !== undefined && (plan.files.length > COMPACT_FILES || (plan.tasks?.length ?? 0) > 1);
}

function whyRoutine({ run, options, project }: RunContext<Options>): Message | undefined {
  const ask = options.ask ?? (project.mode === 'strict' ? 'planned' : 'weighty');
  if (ask === 'never' || project.mode === 'observe' || isLane(run)) return branches.notAsked();
  if (run.packet(WorkOrderPacket)) return branches.workerGiven();
  const weighty = ask === 'planned' ? run.packet(PlanPacket) !== undefined : isLarge(run) && isRegulated(run);
  return weighty ? undefined : branches.everyday();
}

/** Before a plan, the agent hears only of what plainly fits and of a gap that keeps coming back, and of each once. */
function hints({ run, options, project }: RunContext<Options>, ranking: Ranking, task: string): Contribution {
  if (options.hints === false || project.mode === 'observe' || !hostOf(run) || run.packet(PlanPacket)) return {};
  const { gap } = ranking;
  const fitting = worthTelling(ranking, task, run.packet(TaskClassification)?.forced === true);
  const recurring = gap?.subject && gap.gapDecision.startsWith('create_') ? gap : undefined;
  const [key, text] = fitting
    ? [keyOf(fitting.candidate.provider), hintOf(fitting, hostOf(run))]
    : [recurring?.gapDecision, advice.gap({ reason: recurring?.reason ?? '', next: recurring?.nextAction ?? '' })];
  const { told = [] } = ownRecords(run);
  return !key || told.includes(key) ? {} : { context: [text], records: { told: [...told, key] } };
}

export async function thinking(context: RunContext<Options>): Promise<Contribution> {
  const { run, project, options, now } = context;
  const [task, host, files] = [taskOf(run), hostOf(run), filesOf(run)];
  const history = readHistory(project.root, now());
  const around = await circumstancesOf(context, history);
  let ranking = choose(task, await collect(context, history, { host, files }), around);
  if (ranking.gap && run.packet(PlanPacket)) {
    ranking = choose(task, await collect(context, history, { host, files, afresh: true }), around);
  }
  const { route, branching, choice } = settle(ranking, run, {
    task: task.text,
    routine: whyRoutine(context),
    uses: history.uses,
  });

  const [owner, weapon] = [route?.candidate.provider, route?.weapon?.provider];
  const selected = [owner, weapon].flatMap((provider) => (provider ? [selectionOf(provider, host)] : []));
  const dispatches = options.dispatch ?? project.mode === 'strict';
  const mustDispatch = dispatches && host !== undefined && !isLane(run) && isLarge(run);
  const gap = route ? undefined : ranking.gap;
  const mayPick = host && branching?.state !== 'user_choice' && !isLane(run);
  const told = [...loadout(selected, mustDispatch), ...(mayPick ? alternatives(ranking, selected) : [])];
  const shown = route ?? ranking.routes[0];
  const { score = 0, band = 'blocked_for_execution' } = shown ?? {};
  const tasks = tasksOf(run);
  const probes = selected
    .flatMap((each) => history.probes.get(keyOf(each)) ?? [])
    .map((probe) => ({ ...probe, tools: undefined }));
  return {
    packets: [
      packet(RouteScoreBreakdown, {
        owner: owner ? { name: owner.name, brief: briefOf(owner) } : null,
        weapon: weapon?.name ?? null,
        ...{ score, band, dimensions: shownDimensions(shown), selected, branching, mustDispatch },
        advice: gap?.nextAction ? [gap.nextAction] : told.map(textOf),
      }),
      packet(OwnerDiscoveryPacket, {
        checked: ranking.checked,
        candidates: ranking.routes.slice(0, FIRST_FIVE).map(candidateOf),
      }),
      packet(DispatchBoard, {
        carrier: run.packet(WorkOrderPacket) && tasks.some(({ exec }) => exec) ? 'command' : 'main-thread',
        owner: owner?.name ?? null,
        lanes: tasks.map(({ id }) => ({ id: tasks.length > 1 ? id : 'main', tasks: [id] })),
      }),
      packet(WorkerTaskPackets, tasks),
      ...(gap ? [packet(CapabilityGapPacket, gap)] : []),
      ...(probes.length > 0 ? [packet(CapabilityInvocationProbePacket, { probes }, 'observed')] : []),
    ],
    choices: choice ? [choice] : [],
    ...hints(context, ranking, task.text),
    note: owner
      ? messages.routed({ owner: owner.name, score, count: tasks.length })
      : messages.unowned({ count: tasks.length }),
  };
}
