import { setTimeout } from 'node:timers/promises';
import { messages } from '../messages.ts';
import { carriesMark, listenersOn } from '../system/holders.ts';
import { send } from '../system/processes.ts';
import { JobError, MARK } from './job.ts';
import type { Verb } from './verbs.ts';

const GRACE_MS = 2_000;

/** Ends the listeners on a port, but only those that came of a spool job. */
export const killPort: Verb = async (job, { families, token }) => {
  const port = /^:?\d{1,5}$/.test(job.text) ? Number(job.text.replace(':', '')) : 0;
  if (port < 1 || port > 65_535) throw new JobError('bad_input', messages.whichPort());
  const own = (): number[] => {
    const started = new Set(families.living().map(({ pid }) => pid));
    return listenersOn(port).filter((pid) => started.has(pid) || carriesMark(pid, `${MARK}=${token}`));
  };
  const ended = own();
  for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
    for (const pid of own()) send(pid, signal);
    for (const limit = Date.now() + GRACE_MS; own().length > 0 && Date.now() < limit; ) await setTimeout(50);
  }
  if (ended.length > 0) job.print(messages.endedListeners({ port, pids: ended.join(', ') }));
  if (listenersOn(port).length > 0) throw new JobError('refused', messages.strangersPort({ port }));
  if (ended.length === 0) job.print(messages.portFree({ port }));
  return undefined;
};
