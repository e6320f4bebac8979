import { join } from 'node:path';
import { isBareDiff } from '@keelson/contracts/dispatch';
import { FileChangeFactCard } from '@keelson/contracts/gates';
import { Graph } from '@keelson/contracts/graphify';
import { IntentPacket } from '@keelson/contracts/intake';
import { PlanPacket, scopeOfPlan } from '@keelson/contracts/spine';
import { type Change, type Contribution, packet, textOf } from '@keelson/plugin-kit';
import { entryAt } from '@keelson/workspace';
import { wasReadFirst } from './knowledge.ts';
import { messages } from './messages.ts';
import type { Gates } from './options.ts';
import { isHooked } from './stages.ts';

const MAX_CARDS = 500;
const MAX_NEIGHBOURS = 10;

/** A card for each file that is planned, and once the work is done, for each that changed. */
export async function factCards(context: Gates, changes: Change[]): Promise<Contribution | undefined> {
  const { run, workspace } = context;
  const plan = run.packet(PlanPacket);
  const planned =
    context.run.state.stages.Execution.status === 'pending' ? (plan?.files.map(({ path }) => path) ?? []) : [];
  const paths = [...new Set([...changes.map(({ path }) => path), ...planned])].slice(0, MAX_CARDS);
  if (paths.length === 0) return undefined;

  // Refreshing the graph takes too long for a hook, and nobody reads the cards of a bare diff.
  const graph = context.surface === 'hook' || isBareDiff(run) ? undefined : await context.service(Graph);
  const neighbours = await graph?.neighbours(paths);
  const request = (run.packet(IntentPacket)?.realIntent ?? run.state.request).slice(0, 160);
  const scope = plan && (await scopeOfPlan(plan));
  const files = paths.map((path) => {
    const [why, change, near] = [scope?.why(path), changes.find((each) => each.path === path), neighbours?.get(path)];
    return {
      path,
      purpose: why ?? textOf(messages.planPurpose({ request })),
      purposeOrigin: why !== undefined ? (run.state.packets[PlanPacket.id]?.origin ?? 'asserted') : 'derived',
      planned: why !== undefined,
      existed: change ? change.status !== 'added' : entryAt(join(workspace.root, path)) !== undefined,
      readFirst: isHooked(context) ? wasReadFirst(context, path) : null,
      consumers: near?.consumers.slice(0, MAX_NEIGHBOURS) ?? null,
      overlap: near?.overlap.slice(0, MAX_NEIGHBOURS) ?? null,
    } as const;
  });
  return { packets: [packet(FileChangeFactCard, { files })] };
}
