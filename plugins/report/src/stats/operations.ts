import { join } from 'node:path';
import { type Context, defineOperation, textOf } from '@keelson/plugin-kit';
import { columns, indent, paint, termFor } from '@keelson/plugin-kit/text';
import type { Message } from '@keelson/protocol';
import * as z from 'zod/mini';
import { messages } from '../messages.ts';
import type { Options } from '../options.ts';
import { duration } from '../story/summary.ts';
import { DAY_MS } from './due.ts';
import { words } from './messages.ts';
import type { Pruned } from './prune.ts';
import { type Ranking, type Stats, statsOf, totalOf } from './totals.ts';

const NAMED_RULES = 4;

const runsFolder = ({ project }: Pick<Context, 'project'>): string =>
  join(project.root, '.keelson', 'state', 'default', 'runs');

function rankingRow(label: Message, ranked: Ranking): string[] {
  const named = ranked.slice(0, NAMED_RULES).map(({ code, count }) => `${code} ${count}`);
  const rest = totalOf(ranked.slice(NAMED_RULES));
  return [
    textOf(label),
    String(totalOf(ranked)),
    paint('dim', [...named, ...(rest > 0 ? [textOf(words.others({ count: rest }))] : [])].join(', ')),
  ];
}

function describe({ runs, since, verdicts, caught, waived, wouldHaveBlocked, released, cost }: Stats): string {
  if (runs === 0) return textOf(messages.noRuns());
  const endings = Object.entries(verdicts).map(([verdict, count]) =>
    textOf(
      words.verdict({
        count,
        verdict: verdict === 'unreadable' ? words.unreadable() : termFor(verdict as 'open'),
      }),
    ),
  );
  const { calls, totalMs, medianMs, p95Ms } = cost.hooks;
  const { inputTokens: input = 0, outputTokens: output = 0, costUsd } = cost.workers ?? {};
  const price = costUsd === undefined ? '' : ` ($${costUsd.toFixed(2)})`;
  const costs = [
    calls > 0 && [
      words.hooks(),
      words.hookTimes({ total: duration(totalMs), calls, median: duration(medianMs), slow: duration(p95Ms) }),
    ],
    [words.commands(), duration(cost.commandMs)],
    [words.checks(), duration(cost.checkMs)],
    [words.tokens(), words.tokenCounts({ total: cost.tokens, each: cost.tokensPerRun })],
    cost.workers && [words.workers(), textOf(words.workerTokens({ input, output })) + price],
  ].flatMap((row) => (row ? [row.map(textOf)] : []));
  const counts = [
    rankingRow(words.blocks(), caught.blocks),
    rankingRow(words.findings(), caught.findings),
    rankingRow(words.waived(), waived),
    ...(wouldHaveBlocked.length > 0 ? [rankingRow(words.observed(), wouldHaveBlocked)] : []),
    ...(released.length > 0 ? [rankingRow(words.released(), released)] : []),
  ];
  return [
    paint('bold', textOf(words.heading({ count: runs, day: since?.slice(0, 10) ?? '', verdicts: endings.join(', ') }))),
    indent(columns(counts).join('\n'), 2),
    '',
    paint('bold', textOf(words.cost())),
    indent(columns(costs).join('\n'), 2),
  ].join('\n');
}

export const stats = defineOperation({
  name: 'stats',
  summary: 'Show what Keelson caught across runs, what was waived, and what it cost',
  input: () =>
    z.object({ days: z.optional(z.number().check(z.positive())).check(z.describe('only runs from the last days')) }),
  async run({ days = Number.POSITIVE_INFINITY }, context): Promise<Stats> {
    const tallies = (await import('./ledger.ts')).allTallies(runsFolder(context));
    return statsOf(tallies.filter(({ at }) => !(Date.parse(at) < context.now() - days * DAY_MS)));
  },
  present: describe,
});

export const prune = defineOperation({
  name: 'prune',
  summary: 'Remove old runs now. It also happens by itself, once a day',
  input: () => z.object({ dryRun: z.optional(z.boolean()).check(z.describe('count them, and remove nothing')) }),
  caller: 'user',
  async run({ dryRun = false }, context: Context<Options>): Promise<Pruned & { dryRun: boolean; rule: Options }> {
    const pruned = (await import('./prune.ts')).pruneRuns(runsFolder(context), context, { dryRun });
    return { ...pruned, dryRun, rule: context.options };
  },
  present: ({ removed, kept, bytes, dryRun, rule }) =>
    [
      (dryRun ? words.wouldPrune : words.pruned)({ runs: removed, kept, megabytes: (bytes / 2 ** 20).toFixed(1) }),
      words.rule({ days: rule.keepDays, runs: rule.keepRuns }),
      words.cap({ megabytes: rule.maxMegabytes }),
    ]
      .map(textOf)
      .join('\n'),
});
