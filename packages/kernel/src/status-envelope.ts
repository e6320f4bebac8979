import { type RunState, reportOf, stageDue } from '@keelson/contracts/kernel';

/** The `runStatusEnvelope`: a small file for status lines and other programs. */
export function statusEnvelope(state: Readonly<RunState>): object {
  const { run, verdict, degraded, stages } = reportOf(state);
  const { host, session, updatedAt } = state;
  return {
    v: 1,
    run,
    host,
    session,
    updatedAt,
    stage: state.closed ? null : stageDue(state),
    verdict,
    degraded,
    stages,
  };
}
