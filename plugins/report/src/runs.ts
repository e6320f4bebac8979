import type { RunState } from '@keelson/contracts/kernel';
import { defineOperation, type OperationContext, type RunView, textOf } from '@keelson/plugin-kit';
import { columns, oneLine, termFor } from '@keelson/plugin-kit/text';
import type { Verdict } from '@keelson/protocol';
import * as z from 'zod/mini';
import { messages } from './messages.ts';

interface Listed extends Pick<RunState, 'host' | 'openedAt' | 'request'> {
  run: string;
  /** Null while it is open. */
  verdict: Verdict | null;
}

/** Newest first. One whose log is too damaged to open is passed over. */
export function* everyRun({ runs }: Pick<OperationContext, 'runs'>): Iterable<RunView> {
  for (const id of runs.ids()) {
    try {
      const run = runs.get(id);
      if (run.state.openedAt) yield run;
    } catch {
      // `keelson log --verify` says what is wrong with it.
    }
  }
}

export const runs = defineOperation({
  name: 'runs',
  summary: "List the project's runs, newest first",
  input: () =>
    z.object({
      limit: z._default(z.int().check(z.positive()), 20).check(z.describe('list at most this many')),
      all: z.optional(z.boolean()).check(z.describe('include the runs that changed nothing')),
    }),
  run({ limit, all }, context): { runs: Listed[] } {
    const listed: Listed[] = [];
    for (const { state } of everyRun(context)) {
      const { id: run, host, openedAt, request, closed } = state;
      if (all || closed?.verdict !== 'answered')
        listed.push({ run, verdict: closed?.verdict ?? null, host, openedAt, request });
      if (listed.length >= limit) break;
    }
    return { runs: listed };
  },
  present: ({ runs: listed }) =>
    listed.length === 0
      ? textOf(messages.noRunsListed())
      : columns(
          listed.map(({ run, verdict, host, request }) => [
            run,
            termFor(verdict ?? 'open'),
            host,
            oneLine(request, 60),
          ]),
        ).join('\n'),
});
