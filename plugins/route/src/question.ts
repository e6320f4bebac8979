// A question is the commonest prompt, so it pays for no ranking.
import {
  type Contribution,
  DispatchBoard,
  OwnerDiscoveryPacket,
  PlanPacket,
  packet,
  RouteScoreBreakdown,
  type RunView,
  TaskClassification,
  WorkerTaskPackets,
  WorkOrderPacket,
} from '@keelson/plugin-kit';
import { messages } from './messages.ts';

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
