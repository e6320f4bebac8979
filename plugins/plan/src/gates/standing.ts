// How the plan stands, at the cost of two `stat` calls while neither file has changed.

import { isLane } from '@keelson/contracts/dispatch';
import {
  type ActionOf,
  type Contribution,
  type RunView,
  recordsOf,
  type Text,
  type ToolCall,
} from '@keelson/plugin-kit';
import { type Doubt, type Ledger, readLedger, stampsOf } from '../ledger.ts';
import { messages } from '../messages.ts';
import type { InRun } from '../options.ts';
import type { Editor } from '../survey.ts';

/** One that the run's plan listed, or that was witnessed in the run. */
export type Assumption = { id: string; claim: string; planned?: boolean; evidence?: string; proof?: string };

export type Records = {
  assumptions: Assumption[];
  /** The items that were called done in the run, and on what evidence. */
  completed: { subject: string; evidence?: string }[];
  /** The session has heard of the open items. Each run takes this over. */
  briefed: boolean;
  /** The stamp of each file when this run's agent last read or wrote it. */
  saw: Partial<ReturnType<typeof stampsOf>>;
  /** The last turn in which the agent worked on the plan, and the one in which it paused. */
  engaged: number;
  paused: number;
  question: string;
  /** The run's own last change to the plan, which the log keeps. */
  happened: string;
};

export const recordsIn = ({ run }: { run: Pick<RunView, 'state'> }): Partial<Records> =>
  recordsOf<Records>(run, 'plan');

/** With `recheck`, doubted evidence is examined again: the command that it names may have run since. */
export async function standing(context: InRun, editor: Editor, recheck = false): Promise<Ledger> {
  const ledger = readLedger(context.project.root);
  const { mutables, prd } = stampsOf(context);
  const isCurrent = ledger?.mutables.stamp === mutables && ledger.prd.stamp === prd;
  if (isCurrent && !(recheck && [...ledger.mutables.doubts, ...ledger.prd.heavy].some(({ flaw }) => flaw)))
    return ledger;
  return (await import('../survey.ts')).survey(context, { editor, run: context.run });
}

export function describeDoubt({ id, claim, flaw, removed, line = 1 }: Doubt, file: string): Text {
  if (removed) return messages.removedUnknown({ id, claim, file });
  return flaw ? messages.unproven({ id, file, line, why: flaw }) : messages.unknown({ id, file, line, claim });
}

const CHANGES_BRANCH = /\bgit\b.*\b(pull|merge|rebase|switch|checkout)\b(?!.*( -- | \.(\s|$)|mutables))/;

const mentions = ({ paths, command = '' }: ToolCall, name: string): boolean =>
  [command, ...paths].some((text) => text.includes(`${name}.yml`));

/** Tells the agent at once when its edit by hand did not do what it meant. */
export async function afterCall({ call, outcome }: ActionOf<'tool.after'>, context: InRun): Promise<Contribution> {
  const { root } = context.project;
  const mayEdit =
    call.kind === 'shell' || call.kind === 'other' || (call.kind === 'edit' && mentions(call, 'mutables'));
  const before = readLedger(root);
  const { mutables, prd } = await standing(
    context,
    mayEdit && !CHANGES_BRANCH.test(call.command ?? '') ? 'agent' : 'person',
  );

  const records: Partial<Records> = {};
  for (const [kind, { stamp }] of Object.entries({ mutables, prd })) {
    if (outcome === 'ok' && mentions(call, kind))
      records.saw = { ...recordsIn(context).saw, ...records.saw, [kind]: stamp };
  }
  const changed = { mutables: before?.mutables.stamp !== mutables.stamp, prd: before?.prd.stamp !== prd.stamp };
  if (call.kind === 'read' || call.kind === 'search' || (!mayEdit && !records.saw)) return { records };
  if (before && !changed.mutables && !changed.prd) return { records };

  const isNew = ({ id, flaw, removed }: Doubt): boolean =>
    !!(flaw || removed) && !before?.mutables.doubts.some((old) => old.id === id && (removed ? old.removed : old.flaw));
  const refused = mutables.doubts.filter(isNew).slice(0, 2);
  const told = [
    ...(changed.mutables && mutables.broken ? [mutables.broken] : []),
    ...refused.map((doubt) => describeDoubt(doubt, mutables.file)),
    ...(refused[0] ? [messages.witnessIt({ id: refused[0].id })] : []),
    ...(changed.prd && records.saw ? (prd.broken ? [prd.broken] : prd.problems) : []),
  ];
  if (records.saw) records.engaged = context.run.state.turn.number;
  return { records, directions: told };
}

function wasBriefed({ run }: InRun): boolean {
  const [state] = recordsIn({ run }).briefed ? [run.state] : run.earlier();
  return !!state && !!recordsIn({ run: { state } }).briefed;
}

/** Whether a prompt means "carry on" is for the agent to judge, so each session hears once what is open. */
async function briefing(ledger: Ledger, context: InRun, afresh: boolean): Promise<Contribution> {
  if (ledger.prd.open.length === 0 || ledger.prd.broken || isLane(context.run)) return {};
  const told = afresh || !wasBriefed(context) ? [(await import('../handover.ts')).openWork(ledger, context)] : [];
  return { context: told, records: { briefed: true } };
}

export async function afterCompaction({ source }: ActionOf<'session.start'>, context: InRun): Promise<Contribution> {
  return source === 'compact' || source === 'clear' ? briefing(await standing(context, 'person'), context, true) : {};
}

/** A file that cannot be read is never passed over in silence. */
export async function atPrompt(context: InRun): Promise<Contribution> {
  const before = readLedger(context.project.root);
  const ledger = await standing(context, 'person');
  const changed = (['mutables', 'prd'] as const).filter((kind) => before?.[kind].stamp !== ledger[kind].stamp);
  return { ...(await briefing(ledger, context, false)), notices: changed.flatMap((kind) => ledger[kind].broken ?? []) };
}
