// A question is the commonest prompt, so it pays for no ranking.

import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { TaskClassification } from '@keelson/contracts/intake';
import { DispatchBoard, RouteScoreBreakdown, WorkerTaskPackets } from '@keelson/contracts/route';
import { PlanPacket } from '@keelson/contracts/spine';
import { type Contribution, packet, type RunView } from '@keelson/plugin-kit';
import { messages } from './messages.ts';
import { OwnerDiscoveryPacket } from './packets.ts';

export const isQuestion = (run: RunView): boolean =>
  run.packet(TaskClassification)?.path === 'fast_path' &&
  !(run.state.touched?.length || run.packet(PlanPacket)?.files.length || run.packet(WorkOrderPacket));

export const nothingToBuild = (): Contribution => ({
  packets: [
    packet(RouteScoreBreakdown, { owner: null, weapon: null, score: 0, band: 'not_required', dimensions: [] }),
    packet(OwnerDiscoveryPacket, { checked: 0, candidates: [] }),
    packet(DispatchBoard, { carrier: 'main-thread', owner: null, lanes: [] }),
    packet(WorkerTaskPackets, []),
  ],
  skipped: messages.nothingToBuild(),
});

/** The agent makes a small change by itself, with no plan. */
export const isCompact = (run: RunView): boolean =>
  !(run.packet(PlanPacket) || run.packet(WorkOrderPacket) || run.packet(TaskClassification)?.forced);
