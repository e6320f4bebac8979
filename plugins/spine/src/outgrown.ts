import { TaskClassification } from '@keelson/contracts/intake';
import { CapabilityGapPacket } from '@keelson/contracts/route';
import { COMPACT_FILES, PlanPacket } from '@keelson/contracts/spine';
import type { RunView } from '@keelson/plugin-kit';
import { sensitivity } from '@keelson/workspace';

/** The first stages ran before any file changed. Only a small, ordinary change at its first finish leaves them as good as they were. */
export function hasOutgrownItsStart(run: RunView): boolean {
  const { stages, touched } = run.state;
  if (stages.Critical.status === 'pending') return false;
  const isFirstFinish = stages.Thinking.status === 'passed' && stages.Execution.status === 'pending';
  const isSmall = touched && touched.length <= COMPACT_FILES && !touched.some(({ path }) => sensitivity(path));
  const isOrdinary =
    run.packet(TaskClassification)?.path === 'standard_path' &&
    !run.packet(PlanPacket) &&
    !run.packet(CapabilityGapPacket);
  return !(isFirstFinish && isSmall && isOrdinary);
}
