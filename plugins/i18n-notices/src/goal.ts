import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { IntentPacket } from '@keelson/contracts/intake';
import { PlanPacket } from '@keelson/contracts/spine';
import type { RunView } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { brief } from './voice.ts';

/** Work that was laid out beforehand. Only such a run is followed step by step. */
export const isPlanned = (run: RunView): boolean =>
  run.packet(PlanPacket) !== undefined || run.packet(WorkOrderPacket)?.exec !== undefined;

/** Empty for a bare diff, which nobody asked for in words. */
export function goalOf(run: RunView): string {
  if (run.state.host === TERMINAL && !isPlanned(run)) return '';
  return brief(run.packet(PlanPacket)?.outcome ?? run.packet(IntentPacket)?.realIntent ?? run.state.request, 100);
}
