// Each task of a plan gets an owner of its own.
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { Classifier } from '@keelson/contracts/intake';
import { layOut, type WorkerTask } from '@keelson/contracts/route';
import { PlanPacket } from '@keelson/contracts/spine';
import type { RunContext } from '@keelson/plugin-kit';
import { choose, type Ranking } from './choose.ts';
import { filesOf, hostOf, subjectOf, taskAbout } from './circumstances.ts';
import type { Collection } from './match/match.ts';
import { ownerOf } from './owners/providers.ts';
import { ownRecords } from './records.ts';
import type { Circumstances } from './score.ts';

/** Ranking takes milliseconds for each, and a larger plan is nearly always one job in many files. */
const MOST_ROUTED = 40;

export interface Routed {
  task: WorkerTask;
  ranking?: Ranking;
  /** A name that the plan gave, and that no owner has. */
  unknown?: string;
}

/** A plan's tasks are already in the order of their dependencies. Without any, the whole work is one task. */
export async function routeTasks(
  { run, service }: RunContext,
  collection: Collection,
  around: Circumstances,
): Promise<Routed[]> {
  const [planned, exec] = [run.packet(PlanPacket)?.tasks ?? [], run.packet(WorkOrderPacket)?.exec];
  if (planned.length === 0)
    return [{ task: { id: 'task', subject: subjectOf(run), files: filesOf(run), dependsOn: [], exec } }];
  const classifier = await service(Classifier);
  const { pickedFor = {} } = ownRecords(run);
  const tasks = layOut(
    planned.map(({ owner: _, ...task }) => ({ ...task, dependsOn: task.dependsOn ?? [], exec: task.exec ?? exec })),
  );
  return Promise.all(
    tasks.map(async (task, at): Promise<Routed> => {
      const wanted = Object.hasOwn(pickedFor, task.id)
        ? pickedFor[task.id]
        : planned.find(({ id }) => id === task.id)?.owner;
      if (at >= MOST_ROUTED && !wanted) return { task };
      const { asks } = (await classifier?.classify(task.subject)) ?? {};
      const ranking = choose(
        { changes: 'code', ...taskAbout(task.subject, task.files), asks, wanted },
        collection,
        around,
      );
      const owner = ranking.chosen && ownerOf(ranking.chosen.candidate.provider, hostOf(run));
      return { task: { ...task, owner }, ranking, unknown: ranking.isAsWanted ? undefined : wanted };
    }),
  );
}
