// Before and after each tool call.
import {
  type ActionOf,
  type Contribution,
  type Objection,
  type ToolCall,
  textOf,
  waiverFor,
} from '@keelson/plugin-kit';
import { fileKind } from '@keelson/workspace';
import { authoredBy, changedBy, diskTime, withAuthored, withSpan } from './blame.ts';
import { remember } from './knowledge.ts';
import { messages } from './messages.ts';
import type { Gates } from './options.ts';
import { type Reach, reachOf } from './reach.ts';
import { type Pending, recordsIn, type Updates } from './records.ts';
import { destructive } from './rules/destructive.ts';
import { ownCommands } from './rules/own-commands.ts';
import { hookedSettings, ownFiles } from './rules/own-files.ts';
import { heldStage, outsidePlan, planNeeded } from './rules/plan.ts';
import { unread } from './rules/unread.ts';

const MAX_PENDING = 32;

/** The call is analysed once, for its record and for its objections. */
const objections = new WeakMap<ToolCall, Objection[]>();

const mayWrite = ({ kind }: ToolCall): boolean => kind === 'edit' || kind === 'shell' || kind === 'other';

const pendingOf = (id: string, start: number, { reads, writes, authored, sweep, callsKeelson }: Reach): Pending => {
  return { id, start, reads, writes, authored, sweep, callsKeelson };
};

export async function beforeCall(
  { call, cwd }: ActionOf<'tool.before'>,
  context: Gates,
): Promise<Contribution | undefined> {
  if (!mayWrite(call)) return undefined;
  const reach = await reachOf(call, cwd, context);
  const raised = [
    ownFiles(call, reach, context.project),
    ownCommands(reach, context.project),
    destructive(reach, context.project),
    heldStage(reach, context),
    planNeeded(reach.authored, context),
    outsidePlan(reach, context),
    ...unread(reach, context),
  ].flatMap((objection) => objection ?? []);
  objections.set(call, raised);

  if (reach.reads.length + reach.writes.length === 0 && !reach.sweep) return undefined;
  const { waivers } = context.run.state;
  const refused = raised.some(({ code, subject, verdict }) => verdict !== 'ask' && !waiverFor(waivers, code, subject));
  const others = (recordsIn(context.run).pending ?? []).filter(({ id }) => id !== call.id).slice(1 - MAX_PENDING);
  const pending = { ...pendingOf(call.id, diskTime(context), reach), refused: refused || undefined };
  return { records: { pending: [...others, pending] } satisfies Updates };
}

export const objectionsToCall = ({ call }: ActionOf<'tool.before'>): Objection[] | undefined => objections.get(call);

export async function afterCall({ call, cwd, outcome }: ActionOf<'tool.after'>, context: Gates): Promise<Contribution> {
  const { pending = [], interrupted = false, spans } = recordsIn(context.run);
  const records: Updates = interrupted === (outcome === 'interrupted') ? {} : { interrupted: !interrupted };
  const awaited = pending.find(({ id }) => id === call.id);
  if (awaited) records.pending = pending.filter((other) => other !== awaited);
  // Without a record of its start, all that is known is that the call came in this turn.
  const ended =
    awaited ?? pendingOf(call.id, Date.parse(context.run.state.turn.startedAt), await reachOf(call, cwd, context));
  if (call.kind !== 'shell' && outcome !== 'ok') return { records };

  // The host says that its edit tool wrote, so the disk need not.
  const { named, found } = call.kind === 'edit' ? { named: ended.writes, found: [] } : changedBy(ended, context);
  if ((ended.sweep && ended.sweep !== 'synced') || (call.background && ended.writes.length > 0)) {
    records.spans = withSpan(spans, [ended.start, call.background ? null : diskTime(context)]);
  }
  const changed = [...named, ...found];
  Object.assign(records, remember(context, ended.reads, changed, found));
  const lost = ended.sweep ? lostHooks(context, records) : [];
  if (changed.length === 0) return { records, notices: lost };

  const authored = authoredBy(ended, { named, found });
  records.authored = withAuthored(context, authored);
  if (context.run.state.closed) records.stale = true;
  return {
    records,
    touched: changed,
    notices: lost,
    context: advice(context, changed, found.length > 0 ? authored : [], records),
  };
}

/** Said once, and before the agent tries to stop, which saves it a refused stop. */
function advice(context: Gates, changed: string[], unforeseen: string[], records: Updates): string[] {
  if (context.project.mode === 'observe') return [];
  const plan = planNeeded(unforeseen, context);
  const due = plan && !waiverFor(context.run.state.waivers, plan.code);
  const hint =
    !recordsIn(context.run).hinted && changed.some((path) => !['docs', 'generated'].includes(fileKind(path)));
  if (hint) records.hinted = true;
  return [
    ...(due ? [messages.planAhead({ why: textOf(plan.message), call: textOf(plan.repairAction) })] : []),
    ...(hint ? [messages.finishHint()] : []),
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
