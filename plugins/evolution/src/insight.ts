import { PlanPacket, StatementsPacket } from '@keelson/contracts/spine';
import type { RunContext } from '@keelson/plugin-kit';
import type { Failure } from './failures.ts';
import type { Insight } from './scar.ts';

export function insightInto(failure: Failure, { run }: RunContext): Insight {
  const { lesson } = run.packet(StatementsPacket) ?? {};
  if (failure.kind !== 'check') return { lesson };
  const criterion = run.packet(PlanPacket)?.criteria.find(({ check }) => check === failure.command)?.text;
  return { lesson, criterion };
}
