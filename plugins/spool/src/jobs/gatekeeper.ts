// A job's code passes the gates as a shell call of the session that dropped it, and is logged in that session's run.

import { appendFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { INSPECT, type Inspected } from '@keelson/contracts/gates';
import { PLAN_COMMANDS } from '@keelson/contracts/plan';
import type { Decision, ToolCall } from '@keelson/plugin-kit';
import { SPOOL_TOOL } from '../hooks.ts';
import { messages } from '../messages.ts';
import type { Spooling } from '../options.ts';
import { type Job, JobError, type Outcome } from './job.ts';

/** With no session there is no run, so only the rules that need none apply. These operations hold them. */
const JUDGES: string[] = [INSPECT, PLAN_COMMANDS.judge];

export class Gatekeeper {
  readonly #context: Spooling;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(context: Spooling) {
    this.#context = context;
  }

  async through(command: string, job: Job, run: () => Promise<Outcome>): Promise<Outcome> {
    const { relay, project } = this.#context;
    const id = `spool-${job.id}-${job.startedAt}`;
    const call: ToolCall = { id, tool: SPOOL_TOOL, kind: 'shell', paths: [], command, dialect: 'bash' };
    const action = job.owner && { ...job.owner, cwd: project.root, call };
    job.stopClock();
    const { outcome, reason = '' } = await this.#inTurn(() =>
      action ? relay.act({ ...action, type: 'tool.before' }) : this.#judge(command),
    );
    // No dialog can be shown from here, so what needs the user's word does not run.
    if (outcome !== 'pass')
      throw new JobError('refused', (outcome === 'ask' ? messages.needsUser : messages.refused)({ why: reason }));

    job.restartClock();
    let result: Outcome;
    try {
      result = await run();
      return result;
    } finally {
      job.stopClock();
      const ended = result?.exitCode === 0 ? 'ok' : 'failed';
      const after = action && (await this.#inTurn(() => relay.act({ ...action, type: 'tool.after', outcome: ended })));
      // The gates say some things only once, and the agent is not there to hear them.
      for (const line of after ? [...after.context, ...after.notices] : []) appendFileSync(job.err, `${line}\n`);
    }
  }

  async #judge(command: string): Promise<Pick<Decision, 'outcome' | 'reason'>> {
    const { relay, project } = this.#context;
    const judges = project.mode === 'observe' ? [] : relay.operations.filter(({ name }) => JUDGES.includes(name));
    for (const { name } of judges) {
      const { verdict, reasons } = (await relay.call(name, { command })).output as Omit<Inspected, 'effect'>;
      if (verdict !== 'pass') return { outcome: verdict, reason: reasons[0]?.message };
    }
    return { outcome: 'pass' };
  }

  /** One at a time: the gates take a lock, and the heartbeat must get a turn between them. */
  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const turn = this.#queue.then(() => setImmediate()).then(work);
    this.#queue = turn.catch(() => {});
    return turn;
  }
}
