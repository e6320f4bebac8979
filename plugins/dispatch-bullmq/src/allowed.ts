import type { LaneJob } from '@keelson/contracts/dispatch';
import { KeelsonError } from '@keelson/plugin-kit';
import { redact } from '@keelson/workspace';
import { messages } from './messages.ts';
import type { Options } from './options.ts';

export interface Rules extends Pick<Options, 'hosts' | 'commands'> {
  allowExec?: boolean;
}

/** Throws unless this worker may start the job. A check that it may not run is left to the coordinator. */
export function allowed(job: LaneJob, { hosts, commands, allowExec }: Rules, worker: string): LaneJob {
  const mayRun = (command: string): boolean => allowExec === true || commands.includes(command);
  if ('host' in job.worker && !hosts.includes(job.worker.host)) {
    throw new KeelsonError(messages.hostRefused({ worker, host: job.worker.host }));
  }
  if ('exec' in job.worker && !mayRun(job.worker.exec)) {
    throw new KeelsonError(messages.commandRefused({ worker, command: redact(job.worker.exec).slice(0, 200) }));
  }
  return { ...job, check: job.check !== undefined && mayRun(job.check) ? job.check : undefined };
}
