// Recall that nobody asked for: at a prompt, when a file is first touched, and again after a compaction.
import { MemoryRecallPacket } from '@keelson/contracts/memory';
import { filesNamedIn, firstTouched } from '@keelson/contracts/rules';
import { type ActionOf, type Contribution, packet, type RunContext, textOf } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { briefing } from './budget.ts';
import type { Access } from './connection.ts';
import { hasMemory } from './location.ts';
import { messages, SET_ASIDE } from './messages.ts';
import type { Options } from './options.ts';
import { type Hits, MEMORY, recordsIn, toldSoFar } from './records.ts';

type InRun = RunContext<Options>;

const SEARCHED = 10;
const MAX_HITS = 3;
const MAX_TOLD = 300;
const MAX_WATCHED = 100;
/** Standing memories are told once in a session, so they may take this many prompts' budgets. */
const STANDING_BUDGETS = 3;
/** Watched in place of a path. A subagent hears no prompt, so what always holds comes with its first file. */
const ANY_FILE = '/';
/** The user is waiting on the hook. */
const PATIENCE_MS = 1_000;

export const hookAccess = (root: string, notices: Message[]): Access => ({
  root,
  patienceMs: PATIENCE_MS,
  warn: (warning) => notices.push(warning),
});

const found = (hits: Hits, { projects }: Options): Contribution => ({
  packets: [
    packet(MemoryRecallPacket, { strategy: projects?.length ? 'cross_project_readonly' : 'project_only', hits }),
  ],
  note: hits.length > 0 ? messages.recalled({ count: hits.length }) : undefined,
});

const without = (hits: Hits, ids: string[]): Hits => hits.filter(({ id }) => !ids.includes(id));
const textsOf = (...briefings: ReturnType<typeof briefing>[]): string[] =>
  briefings.flatMap(({ text, ids }) => (ids.length > 0 ? text : []));
const exactly = (path: string): string => `^${path.replace(/[^\w/-]/g, '\\$&')}$`;

async function standingBriefing(access: Access, { budgetTokens }: Options, told: string[]) {
  const all = await (await import('./unasked.ts')).standing(access);
  const within = (hits: Hits) => briefing(hits, STANDING_BUDGETS * budgetTokens, messages.standingPreface());
  // Those past the budget must not trickle in over the later prompts.
  const fitting = within(all).ids;
  const hits = without(all, told).filter(({ id }) => fitting.includes(id));
  const { text, ids } = within(hits);
  const count = all.length - fitting.length;
  const older = count > 0 && hits.length === fitting.length ? [textOf(messages.olderStanding({ count }))] : [];
  return { hits, ids, text: [text, ...older].join('\n'), exists: all.length > 0 };
}

export async function recallForPrompt({ project: { root }, run, options }: InRun): Promise<Contribution> {
  const { turn, request, previous } = run.state;
  const { search } = recordsIn(run);
  if (search?.turn === turn.number) return found(search.hits, options);
  if (options.budgetTokens === 0) return {};
  if (!hasMemory(root) && !options.projects?.length) return {};

  const notices: Message[] = [];
  const access = hookAccess(root, notices);
  const { recall } = await import('./memory.ts');
  const searched = await recall(access, turn.prompt, SEARCHED, { request, projects: options.projects });
  const tied = await (await import('./unasked.ts')).tied(access);
  const fitting = [
    ...searched.flatMap(({ fits, ...hit }) => (fits ? hit : [])),
    ...tied.to(filesNamedIn(turn.prompt, root)),
  ].filter((hit, at, all) => all.findIndex(({ id }) => id === hit.id) === at);

  const told = toldSoFar(run);
  const standing = await standingBriefing(access, options, told);
  const own = without(fitting, standing.ids).slice(0, MAX_HITS);
  const news = briefing(without(own, told), options.budgetTokens);
  const hits = [...standing.hits, ...own];
  const watched = [
    ...tied.files.slice(0, MAX_WATCHED).map((path) => [path, exactly(path)]),
    ...(standing.exists ? [[ANY_FILE, '.']] : []),
  ];
  return {
    ...found(hits, options),
    // Another project that cannot be read would be reported at every prompt.
    notices: search || previous ? notices.filter(({ id }) => id === SET_ASIDE) : notices,
    context: textsOf(standing, news),
    records: {
      told: [...told, ...standing.ids, ...news.ids].slice(-MAX_TOLD),
      search: { turn: turn.number, hits },
      watched: watched.length > 0 ? Object.fromEntries(watched) : null,
      ...(standing.exists && { met: [...new Set([...(recordsIn(run).met ?? []), ANY_FILE])] }),
    },
  };
}

export async function recallForCall(
  action: ActionOf<'tool.before' | 'tool.after'>,
  context: InRun,
): Promise<Contribution | undefined> {
  const { run, project, options } = context;
  const touched = firstTouched(action, context, MEMORY);
  if (!touched) return undefined;
  const notices: Message[] = [];
  const access = hookAccess(project.root, notices);
  const tied = await (await import('./unasked.ts')).tied(access);
  // A subagent has a context of its own.
  const known = action.subagent ? [] : toldSoFar(run);
  const standing = touched.ids.includes(ANY_FILE) ? [await standingBriefing(access, options, known)] : [];
  const told = [...known, ...standing.flatMap(({ ids }) => ids)];
  const news = briefing(without(tied.to(touched.ids), told).slice(0, MAX_HITS), options.budgetTokens);
  return {
    context: textsOf(...standing, news),
    notices,
    records: { ...touched.records, ...(!action.subagent && { told: [...told, ...news.ids].slice(-MAX_TOLD) }) },
  };
}

/** The agent may no longer have what it was told. A compaction can come in mid-turn, so what always holds cannot wait. */
export async function tellAgain(
  { source }: ActionOf<'session.start'>,
  { run, project, options }: InRun,
): Promise<Contribution | undefined> {
  if (!recordsIn(run).told?.length) return undefined;
  if (source !== 'compact') return { records: { told: [], met: null } };
  const notices: Message[] = [];
  const standing = await standingBriefing(hookAccess(project.root, notices), options, []);
  return { context: textsOf(standing), notices, records: { told: standing.ids, met: null } };
}
