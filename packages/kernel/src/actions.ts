// Takes one action from a host to a decision.

import { noteHookTime, type RunState } from '@keelson/contracts/kernel';
import { actionKey, answersIn, callInFlight, gistOf } from '@keelson/contracts/log';
import {
  type Action,
  type ActionOf,
  causeOf,
  type Decision,
  type FactOf,
  HookFailurePacket,
  isDone,
  type Mode,
  type Text,
  textOf,
  type Verdict,
} from '@keelson/protocol';
import { pathWithin, redact } from '@keelson/workspace';
import { asBlock } from './contribution.ts';
import { messages } from './messages.ts';
import { type Rulings, referee } from './referee.ts';
import type { Heard, Opening, Run } from './run.ts';
import type { RunStore } from './run-store.ts';
import { advance, close, returnTo, verdictOf } from './stages.ts';

export interface Sessions {
  store: RunStore;
  root: string;
  mode: Mode;
  failClosed: boolean;
  /** What went wrong before the kernel started, such as a plugin that is not trusted. */
  problems: { source: string; reason: Text }[];
  lenient?: boolean;
  began?: number;
  now(): number;
  run(id: string): Run;
  open(run: Opening): Promise<Run>;
}

type Answer = Pick<Decision, 'outcome' | 'reason'>;

const MAX_LOGGED_CHARS = 8_000;

export const handle = (action: Action, sessions: Sessions): Promise<Decision> =>
  sessions.store.briefly(() => take(action, sessions));

async function take(action: Action, sessions: Sessions): Promise<Decision> {
  const decision: Decision = { outcome: 'pass', context: [], notices: [] };
  const found = await runFor(action, sessions);
  if (!found) return decision;
  const { run, opened } = found;
  run.log.watch((entries) => {
    for (const entry of entries) {
      if (entry.type === 'context') decision.context.push(textOf(entry.text));
      if (entry.type === 'notice') decision.notices.push(textOf(entry.text));
    }
  });
  // Hooks were installed in mid-session, so no prompt has taken the run through its first stages.
  if (opened && action.type !== 'prompt') await advance(run, 'Thinking');

  const { answer, after } = await run.log.transact(async () => {
    const { held = [] } = run.state;
    const decided = await decide(action, run, sessions);
    if (!run.state.held) decision.notices.unshift(...held.map(textOf));
    return decided;
  });
  await after?.();
  if (sessions.began !== undefined) noteHookTime(run.folder, sessions.began);
  return { ...decision, ...answer };
}

/** Runs under the log's lock. `after` runs stages, which must not hold it. */
async function decide(action: Action, run: Run, sessions: Sessions): Promise<{ answer?: Answer; after?(): unknown }> {
  if (action.type === 'tool.after' && action.call.signature) {
    action.call.id = callInFlight(run.state, action.call.signature) ?? action.call.id;
  }
  const fact = factOf(action, sessions.root);
  const key = fact.id && actionKey(action.type, fact.id);
  const twice = run.state.recent.findLast((recent) => recent.key === key && recent.gist === gistOf(fact));
  if (twice) return { answer: twice.answer && { outcome: twice.answer.outcome, reason: twice.answer.reason } };

  if (action.type === 'prompt' && run.state.stages.Critical.status !== 'pending') {
    await returnTo(run, 'Critical', messages.newPrompt());
  }
  await run.log.append(fact);
  for (const { source, reason } of sessions.problems) await run.degrade(source, 'start-up', reason);
  const touchedBefore = run.state.touched;
  const heard = await run.publish(action.type, action as never);
  if (!run.state.base && !run.state.touched) await takeBase(run);
  if (run.state.closed && run.state.touched !== touchedBefore) {
    await returnTo(run, 'Execution', messages.changedAfterClosing());
  }

  if (action.type === 'prompt') return { after: () => advance(run, 'Thinking') };
  if (action.type === 'tool.after' && action.call.kind === 'question') {
    const answers = answersIn(run.state);
    await run.publish('dialog', action);
    if (answersIn(run.state) > answers) return { after: () => advance(run, 'Thinking') };
  }
  if (action.type === 'session.end' && !heard.keepOpen && !run.state.closed && run.state.touched?.length === 0) {
    return { after: () => close(run) };
  }
  if (action.type !== 'tool.before' && action.type !== 'stop') return {};

  const { outcome, reason, last } = await rule(action, heard, run, sessions);
  if (key && outcome !== 'pass') await run.log.append({ type: 'answer', to: key, outcome, reason: reason ?? '' });
  const ends = action.type === 'stop' && outcome === 'pass' && !heard.keepOpen && !run.state.closed;
  const { partial } = heard;
  const lowered = (verdict?: Verdict) =>
    partial && isDone(verdict) ? { verdict: 'partial' as const, reason: partial } : undefined;
  const again = outcome === 'pass' && lowered(run.state.closed?.verdict);
  if (again) return { after: () => close(run, again) };
  if (!ends) return { answer: { outcome, reason } };
  if (last) return { after: () => close(run, { verdict: 'unverified', reason: last.block.message }) };
  return { after: () => advance(run, 'Verification').then(() => close(run, lowered(verdictOf(run)))) };
}

/** A plugin that tells the run's changes from others takes the base before the first write. Without one, it is taken at once. */
async function takeBase(run: Run): Promise<void> {
  try {
    await run.log.append({ type: 'rebased', base: run.workspace.snapshot() });
  } catch (error) {
    await run.degrade('workspace', 'run.opened', causeOf(error));
  }
}

async function rule(
  action: ActionOf<'tool.before' | 'stop'>,
  heard: Heard,
  run: Run,
  sessions: Sessions,
): Promise<Rulings> {
  const { mode, failClosed, lenient } = sessions;
  const [failure] = heard.failures;
  const mayWrite = action.type === 'tool.before' && ['edit', 'shell'].includes(action.call.kind);
  if (failure && failClosed && mayWrite) {
    const objection = { code: 'gate_failed', message: failure, repairAction: messages.repairGate() };
    heard.blocks.push(asBlock({ ...objection, repairOwner: 'user' }, 'kernel', 'Execution'));
  }
  if (heard.blocks.length === 0) return { outcome: 'pass', facts: [] };

  const rulings = referee(heard.blocks, action, run.state, { mode, lenient, now: sessions.now() });
  await run.log.append(...rulings.facts);
  if (rulings.notice) await run.log.append(run.notice(rulings.notice));
  if (rulings.outcome === 'halt') {
    const { id: type, stage } = HookFailurePacket;
    const packet = {
      type,
      stage,
      origin: 'observed',
      producer: 'kernel',
      status: 'present',
      data: rulings.last,
    } as const;
    await run.log.append({ type: 'packet', packet }, { type: 'stage.ended', stage, status: 'blocked', notes: [] });
  }
  return rulings;
}

/** A prompt or a tool call opens a run where the session has none, and so does a stop, whose run may have been deleted. The other actions only join one. */
async function runFor(action: Action, sessions: Sessions): Promise<{ run: Run; opened: boolean } | undefined> {
  const { host, session } = action;
  const present = (): Run | undefined => {
    const id = sessions.store.runOf(host, session);
    return id && sessions.store.log(id).state ? sessions.run(id) : undefined;
  };
  const joins = (run: Run): boolean => action.type !== 'prompt' || continues(run.state, action);

  const run = present();
  if (run && joins(run)) return { run, opened: false };
  const isLost = action.type === 'stop' && !action.subagent;
  if (action.type !== 'prompt' && !('call' in action) && !isLost) return undefined;
  return sessions.store.withSession(host, session, async () => {
    // A parallel hook may have opened one while this waited.
    const latest = present();
    if (latest && joins(latest)) return { run: latest, opened: false };
    const request = action.type === 'prompt' ? forLog(action.text) : '';
    return {
      run: await sessions.open({ host, session, request, previous: sessions.store.runOf(host, session) }),
      opened: true,
    };
  });
}

/** A run goes on while it is open, and after a turn that ended on a block, which the user may now be answering. */
function continues({ closed, turn, recent, lastBlock }: RunState, { id, text }: ActionOf<'prompt'>): boolean {
  const cameTwice = id && turn.prompt === forLog(text) && recent.some(({ key }) => key === actionKey('prompt', id));
  if (!closed || cameTwice) return true;
  return (
    turn.blocked && (closed.verdict === 'answered' || closed.verdict === 'failed' || lastBlock?.ruling === 'released')
  );
}

const forLog = (text: string): string => redact(text.slice(0, MAX_LOGGED_CHARS * 2)).slice(0, MAX_LOGGED_CHARS);

function factOf(action: Action, root: string): FactOf<'action'> {
  const fact: FactOf<'action'> = { type: 'action', action: action.type, subagent: action.subagent };
  if (action.type === 'prompt') return { ...fact, id: action.id, text: forLog(action.text) };
  if (!('call' in action)) return fact;
  const { id, tool, kind, command, uses } = action.call;
  const paths = action.call.paths.map((path) => pathWithin(root, path) ?? path);
  if (action.type === 'tool.after') return { ...fact, id, tool, kind, paths, uses, outcome: action.outcome };
  return { ...fact, id, tool, kind, paths, uses, text: command && forLog(command) };
}
