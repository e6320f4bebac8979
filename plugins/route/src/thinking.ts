import { isLane, WorkOrderPacket } from '@keelson/contracts/dispatch';
import { TaskClassification } from '@keelson/contracts/intake';
import { CapabilityGapPacket, DispatchBoard, RouteScoreBreakdown, WorkerTaskPackets } from '@keelson/contracts/route';
import { COMPACT_FILES, PlanPacket } from '@keelson/contracts/spine';
import { type Contribution, packet, type RunContext, type RunView, textOf } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { adviceOnTasks, adviceOnWork, FIRST_FIVE, hintOf, worthTelling } from './advice.ts';
import { settle } from './branching.ts';
import { candidateOf, choose, type Ranking, type Task } from './choose.ts';
import { circumstancesOf, hostOf, taskOf } from './circumstances.ts';
import { collect } from './collect.ts';
import { shownDimensions } from './explain.ts';
import { readHistory } from './history.ts';
import { routeTasks } from './lanes.ts';
import { advice, branches, messages } from './messages.ts';
import type { Options } from './options.ts';
import { briefOf, keyOf, ownerOf, selectionOf } from './owners/providers.ts';
import { OwnerDiscoveryPacket } from './packets.ts';
import { isCompact } from './question.ts';
import { ownRecords } from './records.ts';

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
function hints({ run, options }: RunContext<Options>, ranking: Ranking, task: Task): Contribution {
  if (options.hints === false || !hostOf(run) || run.packet(PlanPacket)) return {};
  const { gap } = ranking;
  const fitting = worthTelling(ranking, task, run.packet(TaskClassification)?.forced === true);
  const recurring = gap?.subject && gap.gapDecision.startsWith('create_') ? gap : undefined;
  const [key, text] = fitting
    ? [keyOf(fitting.candidate.provider), hintOf(fitting, hostOf(run))]
    : [recurring?.gapDecision, advice.gap({ reason: recurring?.reason ?? '', next: recurring?.nextAction ?? '' })];
  const { told = [] } = ownRecords(run);
  return !key || told.includes(key) ? {} : { directions: [text], records: { told: [...told, key] } };
}

export async function thinking(context: RunContext<Options>): Promise<Contribution> {
  const { run, project, options, now } = context;
  const [task, host] = [taskOf(run), hostOf(run)];
  const history = readHistory(project.root, now());
  const around = await circumstancesOf(context, history);
  let collection = await collect(context, history, { host });
  let ranking = choose(task, collection, around);
  if (ranking.gap && run.packet(PlanPacket)) {
    collection = await collect(context, history, { host, afresh: true });
    ranking = choose(task, collection, around);
  }
  const routed = await routeTasks(context, collection, around);
  const [first] = routed;
  const isSplit = routed.length > 1;
  const { route, branching, choice } = settle(ranking, run, {
    task: task.text,
    routine: isSplit ? branches.ownersByTask() : whyRoutine(context),
    uses: history.uses,
  });

  const [owner, weapon] = [route?.candidate.provider, route?.weapon?.provider];
  const selected = [owner, weapon].flatMap((provider) => (provider ? [selectionOf(provider, host)] : []));
  // Nobody reads the owner, the reasons and the rivals of a small change. `keelson route` works them out on request.
  const isBrief = isCompact(run) && owner?.scope === 'builtin' && !weapon;
  const isNamed = first?.ranking?.chosen?.candidate.named && branching?.state !== 'agent_choice';
  if (first && owner && !isSplit && !isNamed && !isBrief) first.task.owner = ownerOf(owner, host);
  const tasks = routed.map((each) => each.task);
  const { forced = false, inParallel } = run.packet(TaskClassification) ?? {};
  const dispatches = options.dispatch ?? project.mode === 'strict';
  const fansOut = new Set(tasks.map(({ parallelGroup }) => parallelGroup)).size < tasks.length;
  const isDue = (dispatches && isLarge(run)) || (forced && inParallel === true && fansOut);
  const mustDispatch = isDue && host !== undefined && !isLane(run);
  const gap = route ? undefined : ranking.gap;
  const mayPick = host && branching?.state !== 'user_choice' && branching?.state !== 'agent_choice' && !isLane(run);
  const telling = { mustDispatch, isWeighty: forced || mustDispatch };
  const told =
    isSplit || !first
      ? adviceOnTasks(routed, telling)
      : adviceOnWork(mayPick ? ranking : { ...ranking, offered: [] }, first, selected[1], telling);
  const rivals = isBrief ? ranking.offered : ranking.routes;
  const shown = route ?? ranking.routes[0];
  const { score = 0, band = 'blocked_for_execution' } = shown ?? {};
  return {
    packets: [
      packet(RouteScoreBreakdown, {
        owner: owner ? { name: owner.name, brief: isBrief ? '' : briefOf(owner) } : null,
        weapon: weapon?.name ?? null,
        ...{
          score,
          band,
          dimensions: isBrief ? [] : shownDimensions(shown),
          selected,
          branching,
          mustDispatch: mustDispatch || undefined,
        },
        advice: gap?.nextAction && gap.gapDecision !== 'worker_task_only' ? [gap.nextAction] : told.map(textOf),
      }),
      packet(OwnerDiscoveryPacket, {
        checked: ranking.checked,
        candidates: rivals.slice(0, FIRST_FIVE).map(candidateOf),
      }),
      packet(DispatchBoard, {
        carrier: run.packet(WorkOrderPacket) && tasks.some(({ exec }) => exec) ? 'command' : 'main-thread',
        owner: owner?.name ?? null,
        lanes: tasks.map(({ id }) => ({ id: tasks.length > 1 ? id : 'main', tasks: [id] })),
      }),
      packet(WorkerTaskPackets, tasks),
      ...(gap ? [packet(CapabilityGapPacket, gap)] : []),
    ],
    choices: choice ? [choice] : [],
    ...hints(context, ranking, task),
    note: owner
      ? messages.routed({ owner: owner.name, score, count: tasks.length })
      : messages.unowned({ count: tasks.length }),
  };
}
