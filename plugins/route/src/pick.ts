// The agent has read the task and the code, and the ranking only the words. So it may overrule, with a reason.
import { RouteScoreBreakdown, WorkerTaskPackets } from '@keelson/contracts/route';
import { KeelsonError, type OperationContext, textOf } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { FIRST_FIVE } from './advice.ts';
import { collect } from './collect.ts';
import { readHistory } from './history.ts';
import { messages } from './messages.ts';
import { isCalled } from './owners/providers.ts';
import { OwnerDiscoveryPacket } from './packets.ts';
import { ownRecords } from './records.ts';

export interface Pick {
  name: string;
  why: string;
  task?: string;
  run?: string;
}

export async function pick({ name, why, task, run: id }: Pick, context: OperationContext) {
  const run = id ? context.runs.get(id) : context.runs.current();
  const candidates = run?.packet(OwnerDiscoveryPacket)?.candidates ?? [];
  if (!run || run.state.closed || !run.packet(RouteScoreBreakdown)?.branching)
    throw new KeelsonError(messages.nothingRouted());
  const { providers } = await collect(context, readHistory(context.project.root, context.now()));
  const picked = providers.find((each) => isCalled(each, name) && (task === undefined || each.kind === 'agent'));
  if (!picked)
    throw new KeelsonError(
      messages.noSuchOwner({
        name,
        names: (candidates.length > 0 ? candidates : providers.slice(0, FIRST_FIVE))
          .map((each) => each.name)
          .join(', '),
      }),
    );
  const ids = run.packet(WorkerTaskPackets)?.map(({ id }) => id) ?? [];
  if (task !== undefined && !ids.includes(task))
    throw new KeelsonError(messages.noSuchTask({ task, ids: ids.join(', ') }));
  const state = run.packet(RouteScoreBreakdown)?.branching?.state;
  const forTask = task !== undefined && ids.length > 1;
  if (!forTask && (state === 'user_choice' || state === 'awaiting_user'))
    throw new KeelsonError(messages.usersChoice());

  await run.contribute({
    records: forTask
      ? { pickedFor: { ...ownRecords(run).pickedFor, [task]: picked.name } }
      : { picked: { kind: picked.kind, name: picked.name, why: redact(why) } },
  });
  await run.returnTo('Thinking', messages.pickedBecause({ name, why: redact(why) }));
  await run.advance('Thinking');
  const { weapon = null, score = 0, advice = [], ...route } = run.packet(RouteScoreBreakdown) ?? {};
  const owner = forTask
    ? run.packet(WorkerTaskPackets)?.find(({ id }) => id === task)?.owner
    : 'owner' in route
      ? route.owner
      : undefined;
  const lines = [
    ...(owner ? [textOf(messages.owner({ name: owner.name, brief: owner.brief }))] : []),
    ...(forTask ? [] : advice),
  ];
  return { run: run.state.id, owner: owner?.name ?? null, weapon, score, brief: lines.join('\n') };
}
