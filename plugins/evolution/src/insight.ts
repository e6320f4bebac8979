import { PlanPacket, StatementsPacket } from '@keelson/contracts/spine';
import { Checks } from '@keelson/contracts/verify';
import type { RunContext } from '@keelson/plugin-kit';
import type { Failure } from './failures.ts';
import type { Insight } from './scar.ts';

export async function insightInto(failure: Failure, { run, service }: RunContext): Promise<Insight> {
  const { lesson } = run.packet(StatementsPacket) ?? {};
  if (failure.kind !== 'check') return { lesson };
  const criterion = run.packet(PlanPacket)?.criteria.find(({ check }) => check === failure.command)?.text;
  const checks = failure.tests.length > 0 ? await service(Checks) : undefined;
  return { lesson, criterion, test: await checks?.narrowed(failure.command, failure.tests) };
}
