// Before and after each tool call that may write.

import { IntentPacket } from '@keelson/contracts/intake';
import { isOff, touchedPaths } from '@keelson/contracts/kernel';
import { FINISH, PLAN, PlanPacket } from '@keelson/contracts/spine';
import {
  type ActionOf,
  type Contribution,
  causeOf,
  type Objection,
  type Text,
  type ToolCall,
  textOf,
} from '@keelson/plugin-kit';
import { waiverFor } from '@keelson/protocol';
import { authoredBy, type Blamed, changedBy, mayGoOnWriting, stampOf, withAuthored } from './blame.ts';
import { claim, committedTree } from './carry.ts';
import { guardIgnored, journalAfter, journalBefore } from './journal.ts';
import { holdsOthersWork, remember } from './knowledge.ts';
import { endOfCall } from './looks.ts';
import { messages } from './messages.ts';
import type { Gates } from './options.ts';
import { unseenPath } from './places.ts';
import { type Reach, reachOf } from './reach.ts';
import { type Pending, recordsIn, type Updates } from './records.ts';
import { keepCopies } from './rules/copies.ts';
import { boardFirst } from './rules/evidence-first.ts';
import { handsOff } from './rules/hands-off.ts';
import { objectionsInItself } from './rules/indirect.ts';
import { keelsonArguments } from './rules/own-commands.ts';
import { hookedSettings } from './rules/own-files.ts';
import { heldStage, outsidePlan, planNeeded } from './rules/plan.ts';
import { unfinishedPush } from './rules/unfinished-push.ts';
import { unread } from './rules/unread.ts';
import { needsFinish } from './stop.ts';
import { isPlainFinish } from './withheld-finish.ts';

const MAX_PENDING = 32;

/** The call is analysed once, for its record and for its objections. */
const objections = new WeakMap<ToolCall, Objection[]>();

/** An agent's hooks are heard in the worktree that it enters, while it can still write in this one. */
const LEAVES = /^EnterWorktree$/;

function pendingOf({ id, tool }: ToolCall, reach: Reach, mixed: string[]): Pending {
  const { reads, writes, authored, callsKeelson, onlyChecks, shell } = reach;
  const invocations = shell?.invocations ?? [];
  // A rollback brings back what was there before, which the agent does not answer for.
  const rollsBack = invocations.some(
    (each) => keelsonArguments(each)?.[0] === 'rollback' && !each.args.includes('--undo'),
  );
  const syncs = (shell?.syncs && !rollsBack) || undefined;
  const pushes = (syncs && invocations.some(({ args }) => args.includes('push'))) || undefined;
  const sweep = LEAVES.test(tool) ? 'authored' : reach.sweep;
  return { id, reads, writes, authored, sweep, callsKeelson, onlyChecks, mixed, syncs, pushes };
}

/** The first call that may write takes the run's base, so a turn that only reads stores nothing. */
function watch(pending: Pending, goesOn: boolean, { run, workspace, project }: Gates): Contribution {
  const isWatched = pending.sweep || pending.syncs || (goesOn && mayGoOnWriting(pending));
  pending.stamps = pending.writes.map((path) => stampOf(project.root, path));
  if (!isWatched && (run.state.base || pending.writes.length === 0)) return {};
  try {
    const tree = workspace.snapshot();
    if (isWatched) Object.assign(pending, { tree, head: workspace.head, glanced: workspace.isWatched || undefined });
    return { base: run.state.base ? undefined : tree };
  } catch (error) {
    // The call's objections must stand all the same.
    return { degraded: causeOf(error) };
  }
}

/** A rule that fails must not take the objections of the others with it. */
async function judged(call: ToolCall, reach: Reach, context: Gates) {
  const topics = context.run.packet(IntentPacket)?.unanchored;
  const judgement: { raised: Objection[]; notices: Text[]; degraded?: string } = { raised: [], notices: [] };
  const rules = [
    () => handsOff(call, reach, context),
    () => objectionsInItself(call, reach, context),
    async () => {
      const { objection, notices = [] } = await keepCopies(call, reach, context);
      judgement.notices = notices;
      return objection;
    },
    () => boardFirst(call, context),
    () => unfinishedPush(call, reach, context),
    () => heldStage(reach, context),
    async () => topics && (await import('./rules/unasked.ts')).unasked(reach, topics, context),
    () => planNeeded(reach.authored, context),
    () => outsidePlan(reach, context),
    () => unread(reach, context),
  ];
  for (const rule of rules) {
    try {
      judgement.raised.push(...[(await rule()) ?? []].flat());
    } catch (error) {
      judgement.degraded ??= causeOf(error);
    }
  }
  return judgement;
}

export async function beforeCall(
  { call, cwd }: ActionOf<'tool.before'>,
  context: Gates,
): Promise<Contribution | undefined> {
  const reach = await reachOf(call, cwd, context);
  guardIgnored(reach, context);
  const { raised, notices, degraded } = await judged(call, reach, context);
  objections.set(call, raised);
  const finishing = raised.length === 0 && isPlainFinish(call, reach) ? call.id : undefined;

  const mixed = reach.writes.filter((path) => reach.arrivals.includes(path) || holdsOthersWork(context, path));
  const pending = pendingOf(call, reach, mixed);
  const unseen = unseenTarget(reach, context);
  const told = unseen ? [...notices, messages.nested({ path: unseen })] : notices;
  const records: Updates = { ...(finishing && { finishing }), ...(unseen && { toldOfNested: true }) };
  if (reach.reads.length + reach.writes.length === 0 && !pending.sweep && !pending.syncs)
    return { notices: told, records, degraded };
  const { waivers } = context.run.state;
  const refused = raised.some(({ code, subject, verdict }) => verdict !== 'ask' && !waiverFor(waivers, code, subject));
  const others = (recordsIn(context.run).pending ?? []).filter(({ id }) => id !== call.id).slice(1 - MAX_PENDING);
  // Also for a refused call: in `observe` mode, it goes on.
  const watched = watch(pending, !!(call.background || call.openEnded), context);
  pending.refused = refused || undefined;
  Object.assign(pending, journalBefore(pending, { text: call.command ?? '', shell: reach.shell, cwd }, reach, context));
  const glanced = pending.glanced && !recordsIn(context.run).glanced ? { glanced: true } : {};
  return {
    degraded,
    ...watched,
    records: { ...records, ...glanced, pending: [...others, pending] } satisfies Updates,
    notices: told,
  };
}

/** No tree hash reaches there, so silence must not pass for approval. The user is told once. */
const unseenTarget = ({ targets: [first] }: Reach, { run, workspace }: Gates): string | undefined =>
  first && !recordsIn(run).toldOfNested ? unseenPath(workspace, first.path) : undefined;

export const objectionsToCall = ({ call }: ActionOf<'tool.before'>): Objection[] | undefined => objections.get(call);

export async function afterCall(action: ActionOf<'tool.after'>, context: Gates): Promise<Contribution> {
  const [{ call, cwd, outcome }, { workspace, run }] = [action, context];
  const { closed } = run.state;
  const { pending = [], watching, stale = [] } = recordsIn(context.run);
  const records = endOfCall(action, context);
  const begun = pending.find(({ id }) => id === call.id);
  if (begun) records.pending = pending.filter((other) => other !== begun);
  if (call.kind !== 'shell' && outcome !== 'ok') return { records };
  const { ended, start } = begun ? { ended: begun, start: run.state.base } : await unheard(call, cwd, context);

  // The host says that its edit tool wrote, so the disk need not.
  const blamed: Blamed =
    call.kind === 'edit' ? { named: ended.writes, found: [], seen: [], foreign: [] } : changedBy(ended, context);
  const { named, found, seen, foreign, tree } = blamed;
  const goesOn = (call.background || LEAVES.test(call.tool)) && mayGoOnWriting(ended);
  if (goesOn && !watching) records.watching = ended.tree;
  if (ended.tree && workspace.head !== ended.head) records.head = workspace.head;
  const changed = [...named, ...found];
  const shell = seen.length > 0 ? (await reachOf(call, cwd, context)).shell : undefined;
  journalAfter(ended, { text: call.command ?? '', shell, cwd }, blamed, context, start !== run.state.base);
  // What arrives in a moved folder, or from a stash, is not of the agent's making.
  const isCarried = ended.syncs || /\b(mv|move-item)\b/i.test(call.command ?? '');
  // What changes while tests run is more likely the user's save than a write that lacked a read.
  const unowed = ended.onlyChecks ? found : [];
  Object.assign(
    records,
    remember(context, [...ended.reads, ...unowed], {
      named,
      found,
      mixed: [...ended.mixed, ...(isCarried ? found : [])],
    }),
  );
  const notices = ended.sweep ? lostHooks(context, records) : [];
  // A check that other people's commits break has then already failed on the base.
  const own = touchedPaths(run.state);
  const theirs = new Set(closed ? [] : foreign.filter((path) => !own.has(path)));
  const base = start && tree ? workspace.revert(start, tree, theirs) : start;
  if (changed.length === 0) return { records, notices, base: base === run.state.base ? undefined : base };

  const authored = authoredBy(ended, { named, found });
  records.authored = withAuthored(context, authored);
  if (closed || stale.length > 0) records.stale = [...new Set([...stale, ...changed])].slice(0, MAX_PENDING);
  const told = advice(context, changed, found.length > 0 ? authored : [], records);
  return { ...claim(changed, base, records, context), notices, directions: told };
}

/** A call whose start no hook recorded. If the run has no base either, all that it may have changed is measured from the last commit. */
async function unheard(call: ToolCall, cwd: string, context: Gates): Promise<{ ended: Pending; start?: string }> {
  const { workspace, run } = context;
  const reach = await reachOf(call, cwd, context);
  const ended = { ...pendingOf(call, reach, reach.writes), head: recordsIn(run).head };
  const committed = (): string => committedTree(context, workspace.head);
  if (ended.sweep || ended.syncs) {
    const tree = run.state.base ?? committed();
    return { ended: { ...ended, tree }, start: tree };
  }
  if (run.state.base || ended.writes.length === 0) return { ended, start: run.state.base };
  return { ended, start: workspace.revert(workspace.snapshot(), committed(), new Set(ended.writes)) };
}

/** Said once, and before the agent tries to stop, which saves it a refused stop. */
function advice(context: Gates, changed: string[], unforeseen: string[], records: Updates): string[] {
  const plan = planNeeded(unforeseen, context);
  const due = plan && !isOff(context, PLAN) && !waiverFor(context.run.state.waivers, plan.code);
  const hint = !recordsIn(context.run).hinted && !isOff(context, FINISH) && changed.some(needsFinish);
  if (hint) records.hinted = true;
  const lines = [
    ...(due ? [messages.planAhead({ why: plan.message, call: plan.repairAction })] : []),
    ...(hint ? [messages.finishHint()] : []),
    ...(hint && !due && !context.run.packet(PlanPacket) ? [messages.planHint()] : []),
  ];
  return lines.length > 0 ? [lines.map(textOf).join('\n')] : [];
}

/** A script can do what the gates would have refused. It cannot be undone from here, but the user is told. */
function lostHooks(context: Gates, records: Updates): Contribution['notices'] {
  const { hooked = [] } = recordsIn(context.run);
  const still = hooked.length > 0 ? hookedSettings(context.project) : [];
  const lost = hooked.filter((path) => !still.includes(path));
  if (lost.length > 0) records.hooked = still;
  return lost.map((path) => messages.hooksRemoved({ path }));
}
