// When a run keeps failing, or ends badly: Fix escalates, and Rollback offers the way back.

import type { Contribution } from '@keelson/plugin-kit';
import { isDone, type Verdict } from '@keelson/protocol';
import type { Workflow } from '../options.ts';
import { Table, type Words } from '../table.ts';
import { said } from './messages.ts';
import { FIX_TRIES, sequenceOf } from './sequence.ts';

/** Only for files that a hook saw the agent change: a worker's failed change never left its copy. */
function offer(table: Table, words: (about: { run: string; count: number }) => Words): void {
  const { run } = table.context;
  const { id, base, touched, turn } = run.state;
  if (!base || !touched?.length || table.known.offered === turn.number) return;
  const count = run.changes().length;
  if (count === 0) return;
  table.note({ offered: turn.number });
  table.deal('rollback', words({ run: id, count }));
}

export function afterFailure(context: Workflow): Contribution | undefined {
  const table = new Table(context);
  const tries = table.hasPlayers ? sequenceOf(context.run.entries()).failures.length : 0;
  if (tries < FIX_TRIES) return undefined;
  offer(table, (about) => ({ agent: said.escalate({ tries }), user: said.offer(about) }));
  return table.contribution();
}

export function offerAtClose(verdict: Verdict, context: Workflow): Contribution | undefined {
  const table = new Table(context);
  if (!table.hasPlayers) return undefined;
  const { run } = context;
  const stillFails = (): boolean => run.state.blocks.length > 0 && sequenceOf(run.entries()).failures.length > 0;
  const endedBadly = verdict === 'blocked' || verdict === 'failed' || (!isDone(verdict) && stillFails());
  if (table.known.owed) table.note({ owed: 0 });
  if (!endedBadly) return table.contribution();
  offer(table, (about) => {
    if (table.context.surface === 'hook') return { user: said.offer(about) };
    // A command takes the last notice for the run's closure, so this one waits for the stop.
    if (table.context.project.mode !== 'observe') table.note({ owed: about.count });
    return {};
  });
  return table.contribution();
}
