import type { Events } from '@keelson/contracts/kernel';
import { MetaReviewPacket, NOT_WIRED, ReviewPacket } from '@keelson/contracts/review';
import type { RunView, Text } from '@keelson/plugin-kit';
import { type Contribution, packet, type RunContext } from '@keelson/plugin-kit';
import { isDone } from '@keelson/protocol';

/** Meta-Review comes before Verification, so only the run's end shows that a fix held. */
export function closeFixes({ verdict }: Events['run.closed'], { run }: RunContext): Contribution | undefined {
  const meta = run.packet(MetaReviewPacket);
  if (!isDone(verdict) || !meta?.closures?.some(({ status }) => status === 'fixed')) return undefined;
  const closures = meta.closures.map((closure) =>
    closure.status === 'fixed' ? ({ ...closure, closeState: 'verified_closed' } as const) : closure,
  );
  return { packets: [packet(MetaReviewPacket, { ...meta, closures })] };
}

/** It is no fault, but a user who reads "done" would take the feature to be in use. */
export const unwiredIn = (run: RunView): Text[] =>
  (run.packet(ReviewPacket)?.findings ?? [])
    .filter(({ code, severity, accepted }) => code === NOT_WIRED && severity === 'low' && accepted === undefined)
    .slice(0, 2)
    .map(({ message }) => message);
