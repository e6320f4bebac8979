// Recall that nobody asked for: each prompt is searched, and the agent hears of what fits.

import type { RunState } from '@keelson/contracts/kernel';
import { MemoryRecallPacket } from '@keelson/contracts/memory';
import {
  type Contribution,
  type DataOf,
  packet,
  type RunContext,
  type RunView,
  recordsOf,
  textOf,
} from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { briefing } from './budget.ts';
import { hasMemory } from './location.ts';
import { messages, SET_ASIDE } from './messages.ts';
import type { Options } from './options.ts';

type Hits = DataOf<typeof MemoryRecallPacket>['hits'];

interface Records {
  /** Ids that the agent has heard in this session. Each run takes them over from the one before. */
  told: string[];
  /** The latest search. A return to Fetch may come from a sandbox that cannot open the store. */
  search: { turn: number; hits: Hits };
}

const SEARCHED = 10;
const MAX_HITS = 3;
const MAX_TOLD = 100;
/** The user is waiting on the hook. */
const PATIENCE_MS = 1_000;

const recordsIn = (state: Readonly<RunState>): Partial<Records> => recordsOf<Records>({ state }, 'memory');

const none = (reason: Message): Contribution => ({
  packets: [packet(MemoryRecallPacket, { strategy: 'none-with-reason', reason: textOf(reason), hits: [] })],
});

const found = (hits: Hits, { projects }: Options): Contribution => ({
  packets: [
    packet(MemoryRecallPacket, { strategy: projects?.length ? 'cross_project_readonly' : 'project_only', hits }),
  ],
  note: hits.length > 0 ? messages.recalled({ count: hits.length }) : undefined,
});

export async function recallForPrompt({ project, run, options }: RunContext<Options>): Promise<Contribution> {
  const { turn } = run.state;
  const { search } = recordsIn(run.state);
  if (search?.turn === turn.number) return found(search.hits, options);
  if (options.budgetTokens === 0) return none(messages.noBudget());
  if (!hasMemory(project.root) && !options.projects?.length) return none(messages.nothingStored());

  const notices: Message[] = [];
  const { recall } = await import('./memory.ts');
  const access = { root: project.root, patienceMs: PATIENCE_MS, warn: (warning: Message) => notices.push(warning) };
  const hits: Hits = (
    await recall(access, turn.prompt, SEARCHED, { request: run.state.request, projects: options.projects })
  )
    .filter(({ fits }) => fits)
    .slice(0, MAX_HITS)
    .map(({ fits: _, ...hit }) => hit);

  const told = toldSoFar(run);
  const news = hits.filter(({ id }) => !told.includes(id));
  const { text, ids } = briefing(news, options.budgetTokens);
  return {
    ...found(hits, options),
    // Another project that cannot be read would be reported at every prompt.
    notices: recordsIn(run.state).search || run.state.previous ? notices.filter(({ id }) => id === SET_ASIDE) : notices,
    context: ids.length > 0 ? [text] : [],
    records: { told: [...told, ...ids].slice(-MAX_TOLD), search: { turn: turn.number, hits } },
  };
}

function toldSoFar(run: RunView): string[] {
  const { told } = recordsIn(run.state);
  if (told) return told;
  const [previous] = run.earlier();
  return (previous && recordsIn(previous).told) ?? [];
}

/** After a compaction or a restart, the agent may no longer have what it was told. */
export const tellAgain = (run: RunView): Contribution | undefined =>
  recordsIn(run.state).told?.length ? { records: { told: [] } } : undefined;
