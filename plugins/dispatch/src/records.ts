import { type DataOf, type RunView, recordsOf, type WorkerExecutionEvidence } from '@keelson/plugin-kit';

export type Records = {
  /** Present only in a run whose workers Keelson starts. */
  assignment: { attempt: number; timeoutMs: number; feedback: string };
  /** Of every attempt so far. */
  commands: DataOf<typeof WorkerExecutionEvidence>['commands'];
  /** The lane as the latest attempt left it, before any check ran there. */
  tree: string;
};

export const recordsIn = (run: Pick<RunView, 'state'>): Partial<Records> => recordsOf<Records>(run, 'dispatch');
