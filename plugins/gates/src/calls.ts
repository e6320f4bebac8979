// Before and after each tool call.

import { isOff } from '@keelson/contracts/kernel';
import { FINISH, PLAN, PlanPacket } from '@keelson/contracts/spine';
import { type ActionOf, type Contribution, type Objection, type ToolCall, textOf } from '@keelson/plugin-kit';
import { waiverFor } from '@keelson/protocol';
import { authoredBy, baseNow, changedBy, diskTime, unnoticed, withAuthored, withSpan } from './blame.ts';
import { journalAfter, journalBefore } from './journal.ts';
import { holdsOthersWork, remember } from './knowledge.ts';
import { messages } from './messages.ts';
import type { Gates } from './options.ts';
import { nestedPath, projectPath } from './places.ts';
import { type Reach, reachOf } from './reach.ts';
import { type Pending, recordsIn, type Updates } from './records.ts';
import { plainSearch } from './rules/codesearch.ts';
import { keepCopies } from './rules/copies.ts';
import { boardFirst } from './rules/evidence-first.ts';
import { handsOff } from './rules/hands-off.ts';
import { objectionsInItself } from './rules/indirect.ts';
import { hookedSettings } from './rules/own-files.ts';
import { heldStage, outsidePlan, planNeeded } from './rules/plan.ts';
import { unread } from './rules/unread.ts';
import { needsFinish } from './stop.ts';

const MAX_PENDING = 32;

/** The call is analysed once, for its record and for its objections. */
const objections = new WeakMap<ToolCall, Objection[]>();

const mayWrite = ({ kind }: ToolCall): boolean => kind === 'edit' || kind === 'shell' || kind === 'other';

function pendingOf(id: string, start: number, reach: Reach, mixed: string[]): Pending {
  const { reads, writes, authored, sweep, callsKeelson, onlyChecks, shell } = reach;
  return {
    id,
    start,
    reads,
    writes,
    authored,
    sweep,
    callsKeelson,
    onlyChecks,
    mixed,
    syncs: shell?.syncs || undefined,
  };
}

export async function beforeCall(
  { call, cwd }: ActionOf<'tool.before'>,
  context: Gates,
): Promise<Contribution | undefined> {
  if (call.kind === 'search') objections.set(call, await plainSearch(call, context));
  if (!mayWrite(call)) return undefined;
  const reach = await reachOf(call, cwd, context);
  const { objection: unkept, notices } = await keepCopies(call, reach, context);
  const raised = [
    handsOff(call, reach, context),
    ...objectionsInItself(call, reach, context),
    unkept,
    boardFirst(call, context),
    heldStage(reach, context),
    planNeeded(reach.authored, context),
    await outsidePlan(reach, context),
    ...unread(reach, context),
  ].flatMap((objection) => objection ?? []);
  objections.set(call, raised);

  if (reach.reads.length + reach.writes.length === 0 && !reach.sweep) return warnOfNested(reach, context);
  const { waivers } = context.run.state;
  const refused = raised.some(({ code, subject, verdict }) => verdict !== 'ask' && !waiverFor(waivers, code, subject));
  const others = (recordsIn(context.run).pending ?? []).filter(({ id }) => id !== call.id).slice(1 - MAX_PENDING);
  const mixed = reach.writes.filter((path) => reach.arrivals.includes(path) || holdsOthersWork(context, path));
  const openEnded = (call.openEnded && raised.length === 0) || undefined;
  const pending = { ...pendingOf(call.id, diskTime(context), reach, mixed), refused: refused || undefined, openEnded };
  // Also for a refused call: in `observe` mode, it goes on.
  pending.tree = journalBefore(pending, context);
  return { records: { pending: [...others, pending] } satisfies Updates, notices };
}

/** A tree hash stops at another repository's edge, so silence there must not pass for approval. */
function warnOfNested({ targets }: Reach, { run, project }: Gates): Contribution | undefined {
  const path = recordsIn(run).toldOfNested ? undefined : targets[0] && nestedPath(project.root, targets[0].path);
  return path ? { notices: [messages.nested({ path })], records: { toldOfNested: true } satisfies Updates } : undefined;
}

export const objectionsToCall = ({ call }: ActionOf<'tool.before'>): Objection[] | undefined => objections.get(call);

export async function afterCall({ call, cwd, outcome }: ActionOf<'tool.after'>, context: Gates): Promise<Contribution> {
  const { closed, turn } = context.run.state;
  const { pending = [], interrupted = false, spans, stale = [] } = recordsIn(context.run);
  const records: Updates = interrupted === (outcome === 'interrupted') ? {} : { interrupted: !interrupted };
  if (!mayWrite(call)) {
    const read = outcome === 'ok' ? call.paths.flatMap((path) => projectPath(context.project.root, path) || []) : [];
    return { records: { ...records, ...remember(context, read) } };
  }
  let ended = pending.find(({ id }) => id === call.id);
  if (ended) records.pending = pending.filter((other) => other !== ended);
  else {
    // Without a record of its start, all that is known is that the call came in this turn.
    const reach = await reachOf(call, cwd, context);
    ended = pendingOf(call.id, Date.parse(turn.startedAt), reach, reach.writes);
  }
  if (call.kind !== 'shell' && outcome !== 'ok') return { records };

  // The host says that its edit tool wrote, so the disk need not.
  const { named, found } = call.kind === 'edit' ? { named: ended.writes, found: [] } : changedBy(ended, context);
  // A server or a test watcher runs beside the user's own work, and must not claim it.
  const goesOn = call.background && (ended.sweep === 'authored' || ended.authored.length > 0);
  if (goesOn || (ended.sweep && ended.sweep !== 'synced')) {
    records.spans = withSpan(spans, [ended.start, goesOn ? null : diskTime(context)]);
  }
  const changed = [...named, ...found];
  journalAfter(ended, call.kind === 'edit' ? { named, found } : { found }, context);
  // What arrives in a moved folder, or from a stash, is not of the agent's making.
  const isCarried = ended.syncs || /\b(mv|move-item)\b/i.test(call.command ?? '');
  Object.assign(
    records,
    remember(context, ended.reads, { named, found, mixed: [...ended.mixed, ...(isCarried ? found : [])] }),
  );
  const notices = ended.sweep ? lostHooks(context, records) : [];
  const late = ended.syncs && !closed ? unnoticed(context) : [];
  const base = ended.syncs && !closed ? baseNow(context, [...changed, ...late]) : undefined;
  if (changed.length + late.length === 0) return { records, notices, base };

  const authored = authoredBy(ended, { named, found });
  records.authored = withAuthored(context, authored);
  if (closed || stale.length > 0) records.stale = [...new Set([...stale, ...changed])].slice(0, MAX_PENDING);
  const told = advice(context, changed, found.length > 0 ? authored : [], records);
  return { records, notices, base, touched: [...changed, ...late], context: told };
}

/** Said once, and before the agent tries to stop, which saves it a refused stop. */
function advice(context: Gates, changed: string[], unforeseen: string[], records: Updates): string[] {
  if (context.project.mode === 'observe') return [];
  const plan = planNeeded(unforeseen, context);
  const due = plan && !isOff(context, PLAN) && !waiverFor(context.run.state.waivers, plan.code);
  const hint = !recordsIn(context.run).hinted && !isOff(context, FINISH) && changed.some(needsFinish);
  if (hint) records.hinted = true;
  return [
    ...(due ? [messages.planAhead({ why: plan.message, call: plan.repairAction })] : []),
    ...(hint ? [messages.finishHint()] : []),
    ...(hint && !due && !context.run.packet(PlanPacket) ? [messages.planHint()] : []),
  ].map(textOf);
}

/** A script can do what the gates would have refused. It cannot be undone from here, but the user is told. */
function lostHooks(context: Gates, records: Updates): Contribution['notices'] {
  const { hooked = [] } = recordsIn(context.run);
  const still = hooked.length > 0 ? hookedSettings(context.project) : [];
  const lost = hooked.filter((path) => !still.includes(path));
  if (lost.length > 0) records.hooked = still;
  return lost.map((path) => messages.hooksRemoved({ path }));
}
