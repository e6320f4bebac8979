// Rules that reach the agent unasked: at a prompt, when a file is first touched, and again after a compaction.

import { TaskClassification } from '@keelson/contracts/intake';
import { filesNamedIn, type WatchRecords } from '@keelson/contracts/rules';
import { PlanPacket } from '@keelson/contracts/spine';
import { type Contribution, recordsOf, textOf } from '@keelson/plugin-kit';
import type { Budget } from './briefing.ts';
import { deliverable, dueFor } from './choose.ts';
import { Journal } from './journal.ts';
import { catalogueOf } from './library/catalogue.ts';
import { isNarrow, type Resource } from './library/resource.ts';
import { messages } from './messages.ts';
import { type InRun, RULES } from './options.ts';

type Records = WatchRecords & {
  /** Tokens told in one turn. */
  spent: Budget & { turn: number };
  /** The session has had its start: the warnings, and word of the library. Each run takes this over. */
  greeted: boolean | null;
};

const MAX_WARNINGS = 3;

function budgetLeft({ run, options }: InRun, agent?: string): Budget {
  const { spent } = recordsOf<Records>(run, RULES);
  const used = !agent && spent?.turn === run.state.turn.number ? spent : { library: 0, inPlace: 0 };
  // Work that is large enough for a plan can bear more.
  const inPlace = run.packet(PlanPacket)
    ? Math.max(options.inPlaceTokens, options.budgetTokens)
    : options.inPlaceTokens;
  return { library: options.budgetTokens - used.library, inPlace: inPlace - used.inPlace };
}

function notHeld(rules: Resource[], { project, run }: InRun, agent?: string): Resource[] {
  const { held } = rules.length > 0 ? new Journal(project.root, run.state).recall() : { held: [] };
  return rules.filter(({ id, hash }) => !held.some((use) => use.id === id && use.hash === hash && use.agent === agent));
}

async function tell(rules: Resource[], context: InRun, budget: Budget, agent?: string): Promise<Contribution> {
  if (rules.length === 0) return {};
  const { project, run } = context;
  const { told, left } = (await import('./briefing.ts')).brief(rules, budget);
  new Journal(project.root, run.state).addTold(told, agent);
  const turn = run.state.turn.number;
  const { spent } = recordsOf<Records>(run, RULES);
  const total = (purse: keyof Budget): number =>
    (spent?.turn === turn ? spent[purse] : 0) + budget[purse] - left[purse];
  return {
    context: [[textOf(messages.preface()), ...told.map(({ text }) => text)].join('\n')],
    records: agent ? {} : { spent: { turn, library: total('library'), inPlace: total('inPlace') } },
  };
}

function wasGreeted({ run }: InRun): boolean {
  if (recordsOf<Records>(run, RULES).greeted) return true;
  const [state] = run.earlier();
  return !!state && !!recordsOf<Records>({ state }, RULES).greeted;
}

export async function atPrompt(context: InRun, afresh = false): Promise<Contribution | undefined> {
  const { run, project, options } = context;
  const { host, turn, previous } = run.state;
  const opensSession = !previous && turn.number <= 1;
  const { resources, warnings } = catalogueOf(context, opensSession || context.surface !== 'hook');
  if (resources.length + warnings.length === 0) return undefined;
  const rules = deliverable(resources, host, options);
  const isQuestion = run.packet(TaskClassification)?.path === 'fast_path';
  const fitting = await dueFor(rules, turn.prompt, filesNamedIn(turn.prompt, project.root));
  const due = notHeld(fitting, context).filter(({ source }) => !isQuestion || source !== 'in-place');
  const budget = afresh ? { library: options.budgetTokens, inPlace: options.inPlaceTokens } : budgetLeft(context);
  const told = await tell(due, context, budget);

  // A question gives no reason to hear of a rule for other hosts that covers every file.
  const watching = rules.filter(
    (rule) => rule.applies === 'paths' && (!isQuestion || rule.source !== 'in-place' || isNarrow(rule)),
  );
  const scope = watching.length > 0 ? await import('./library/scope.ts') : undefined;
  // A subagent hears no prompt, so the standing rules come with its first file.
  const standing = rules.flatMap(({ id, applies, source }) =>
    applies === 'always' && source !== 'in-place' ? id : [],
  );
  const patterns = [
    ...(scope ? watching.map((rule) => [rule.id, scope.patternOf(rule)]) : []),
    ...standing.map((id) => [id, '.']),
  ];
  const watched = patterns.length > 0 ? Object.fromEntries(patterns) : null;

  const isFirst = afresh || !wasGreeted(context);
  const count = resources.filter(
    (rule) => rule.source !== 'in-place' && rule.applies === 'request' && !due.includes(rule),
  ).length;
  return {
    context: [
      ...(told.context ?? []),
      ...(isFirst && count > 0 && options.budgetTokens > 0 ? [messages.moreOnRequest({ count })] : []),
    ],
    notices: isFirst && !afresh ? warnings.slice(0, MAX_WARNINGS) : [],
    records: { ...told.records, watched, met: standing.length > 0 ? standing : null, greeted: true },
  };
}

export function atTouch(ids: string[], context: InRun, agent?: string): Promise<Contribution> {
  const touched = catalogueOf(context).resources.filter(({ id }) => ids.includes(id));
  // The narrower a rule, the more it says about this file.
  const rules = touched.sort((a, b) => (a.source === b.source ? Number(isNarrow(b)) - Number(isNarrow(a)) : 0));
  return tell(notHeld(rules, context, agent), context, budgetLeft(context, agent), agent);
}

/** A compaction may come in the middle of a turn, so the standing rules cannot wait for the next prompt. */
export function afterCompaction(context: InRun): Promise<Contribution | undefined> {
  const journal = new Journal(context.project.root, context.run.state);
  if (recordsOf<Records>(context.run, RULES).greeted || journal.recall().held.length > 0)
    journal.add({ type: 'compacted' });
  return atPrompt(context, true);
}
