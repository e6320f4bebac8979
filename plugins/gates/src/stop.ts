// The stop gate: a turn that changed code ends only once that is finished, or honestly closed.

import { touchedPaths } from '@keelson/contracts/kernel';
import { FINISH } from '@keelson/contracts/spine';
import { type ActionOf, type Contribution, type Objection, type Text, textOf } from '@keelson/plugin-kit';
import { textIn } from '@keelson/protocol';
import { fileKind, sha256 } from '@keelson/workspace';
import { unnoticed } from './blame.ts';
import { claim, hasLostHistory, noteUnverified } from './carry.ts';
import { journalIgnored } from './journal.ts';
import { messages } from './messages.ts';
import { enforces, type Gates } from './options.ts';
import { asksTheUser, claimsDone } from './question.ts';
import { recordsIn, type Updates } from './records.ts';
import { lostTrail } from './trail.ts';

type Stop = ActionOf<'stop'>;

const NAMED_FILES = 3;

const isFinishing = ({ backgroundCommands = [] }: Stop): boolean =>
  backgroundCommands.some((command) => /\bkeelson\S* (\S+ )*?finish\b/.test(command.slice(0, 2_000)));

/** The host wakes the agent when a subagent or `finish` ends. An agent is first told that `finish` has not. */
function isAwaiting(stop: Stop, { run }: Gates): boolean {
  const { lastBlock, turn } = run.state;
  const wasTold = lastBlock?.block.code === 'unfinished' && lastBlock.at >= turn.startedAt;
  return stop.backgroundWork || (wasTold && isFinishing(stop));
}

/** Reasons to let the agent stop with its run still open. */
function isPause(stop: Stop, context: Gates): boolean {
  const [{ reply }, { run }] = [stop, context];
  const { lastBlock, turn } = run.state;
  const halted = lastBlock?.ruling === 'halt' && lastBlock.at >= turn.startedAt;
  if (recordsIn(run).finishing) return true;
  return (
    (isAwaiting(stop, context) && !claimsDone(reply)) ||
    halted ||
    recordsIn(run).interrupted === true ||
    asksTheUser(reply)
  );
}

/** Work from an earlier turn does not hold up the answer to a side question, but it does a claim to be done. */
const isAboutTheWork = ({ reply }: Stop, { run: { state } }: Gates): boolean =>
  state.touched?.some(({ turn }) => turn === state.turn.number) || (!!state.touched?.length && claimsDone(reply));

export function settleAtStop(stop: Stop, context: Gates): Contribution {
  journalIgnored(context);
  const { closed, touched: earlier = [] } = context.run.state;
  const { paths, base = context.run.state.base } = unnoticed(context);
  const { watching } = recordsIn(context.run);
  const goesOn = stop.backgroundWork || !!stop.backgroundCommands?.length;
  const records: Updates = watching && !goesOn && !stop.subagent ? { watching: null } : {};
  const isBlind = context.run.state.turn.number === 0 && (hasLostHistory(context) || !!lostTrail(context));
  const claimed: Contribution =
    paths.length > 0 || isBlind ? claim(paths, base ?? context.workspace.snapshot(), records, context) : {};
  const { touched = [] } = claimed;
  if (closed && touched.length > 0) records.stale = touched;
  const wrote = touched.length > 0 || isAboutTheWork(stop, context);
  const isOpen = !closed || touched.length > 0;
  const keepOpen = isOpen && (wrote ? isPause(stop, context) : earlier.length > 0 || goesOn);
  return {
    ...claimed,
    records,
    keepOpen,
    notices:
      keepOpen && wrote && (isAwaiting(stop, context) || asksTheUser(stop.reply)) && unverified(context).length > 0
        ? [messages.openChanges()]
        : [],
    ...(isBlind && touched.length > 0 && { notices: [messages.recordLost()] }),
    ...(keepOpen && recordsIn(context.run).finishing && { notices: [messages.finishWithheld()] }),
  };
}

export function endRun(context: Gates): Contribution | undefined {
  journalIgnored(context);
  return noteUnverified(context);
}

export function endSession(context: Gates): Contribution | undefined {
  journalIgnored(context);
  return context.run.state.closed ? undefined : noteUnverified(context);
}

export const needsFinish = (path: string): boolean => !['docs', 'generated'].includes(fileKind(path));

const unverified = ({ run }: Gates) => run.changes().filter(({ path }) => needsFinish(path));

export function objectionToStop(stop: Stop, context: Gates): Objection | undefined {
  const { closed, blocks } = context.run.state;
  const { stale } = recordsIn(context.run);
  if (stop.subagent || !isAboutTheWork(stop, context) || isPause(stop, context)) return undefined;
  const changes = closed && !stale ? [] : unverified(context);
  if (changes.length === 0) return closed?.verdict === 'blocked' ? undefined : undelivered(context);

  const files = listed(stale ?? changes.map(({ path }) => path));
  const failure = blocks[0] && textOf(blocks[0].message).split('\n')[0];
  const inEnglish = blocks[0] && textIn('en', blocks[0].message).split('\n')[0];
  return {
    code: 'unfinished',
    // Progress makes it another reason, so only stops with nothing done between them add up. Another language does not.
    subject: sha256(JSON.stringify([changes.map(({ path, after }) => [path, after]), inEnglish])).slice(0, 8),
    message: failure
      ? messages.finishFailed({ why: failure })
      : (stale ? messages.stale : messages.unfinished)({ files }),
    repairAction: isFinishing(stop) ? messages.awaitFinish() : failure ? messages.fixAndFinish() : messages.runFinish(),
    repairWith: FINISH,
    returnToStage: failure ? 'Execution' : 'Verification',
    allowedNextAction: messages.anyWork(),
    forbiddenRetry: messages.stopAgain(),
  };
}

export function listed(paths: string[]): string {
  const files = paths.slice(0, NAMED_FILES).join(', ');
  return paths.length > NAMED_FILES ? textOf(messages.andMore({ files, count: paths.length - NAMED_FILES })) : files;
}

/** `finish` says what the stop would be refused for, which spares the agent that refusal. */
export function stillOwed(context: Gates): Contribution | undefined {
  const isHandedIn =
    context.surface === 'cli' &&
    context.run.state.kind === 'session' &&
    context.run.state.stages.Verification.status !== 'skipped';
  const owed = isHandedIn && context.run.state.touched?.length ? undelivered(context) : undefined;
  return owed && { directions: [owed.message, owed.repairAction] };
}

/** Strict rules. Only the run's own files count as dirty: the user's are not the agent's to commit. */
function undelivered(context: Gates): Objection | undefined {
  const { workspace, run } = context;
  if (!workspace.repository) return undefined;
  const refuse = (code: string, message: Text, repairAction: Text): Objection => {
    return { code, message, repairAction, forbiddenRetry: messages.stopAgain() };
  };
  const own = touchedPaths(run.state);
  const dirty = enforces(context, 'cleanTree') ? workspace.status().dirty.filter((path) => own.has(path)) : [];
  const pushes = enforces(context, 'pushed') && workspace.git(['remote']).length > 0;
  const repair = pushes ? messages.commitAndPush() : messages.commit();
  if (dirty.length > 0) return refuse('dirty_tree', messages.dirtyTree({ files: listed(dirty) }), repair);
  if (!pushes) return undefined;
  const ahead = workspace.git(['rev-list', '-1', 'HEAD', '--not', '--remotes'], { accept: [0, 128] });
  return ahead.length > 0 ? refuse('unpushed', messages.unpushed(), messages.push()) : undefined;
}
