// What the graph adds to a run's stages.

import { GraphSlicePacket } from '@keelson/contracts/graphify';
import { type Contribution, packet, type RunContext } from '@keelson/plugin-kit';
import { topicsOf } from '@keelson/search';
import { messages } from './messages.ts';
import type { Options } from './options.ts';
import { graphService, hintsFor, withGraph } from './service.ts';
import { hasGraph } from './store/place.ts';

const TESTS_NAMED = 6;
const HINTS_TOLD = 5;
/** "Go on" and "commit that" are about no code. */
const MIN_TOPICS = 2;
/** Nor is a command that the user typed as a prompt. */
const TYPED_COMMAND = /^\s*`?keelson(?: \S+){1,3}\s*$/i;

export async function tellHints(context: RunContext<Options>): Promise<Contribution> {
  const { prompt } = context.run.state.turn;
  const isTask = topicsOf(prompt).length >= MIN_TOPICS && !TYPED_COMMAND.test(prompt);
  const hints = (isTask && (await graphService(context).slice(prompt, { limit: HINTS_TOLD }))) || [];
  const places = hints.map(({ file, symbol }) => (symbol ? `${file} (${symbol})` : file)).join(', ');
  return {
    packets: [packet(GraphSlicePacket, { graph: 'present', hints })],
    context: places ? [messages.lookAt({ places })] : [],
  };
}

export async function slice(context: RunContext<Options>, task: string): Promise<Contribution> {
  const sliced = await withGraph(context, (known) => {
    const hints = hintsFor(context, known, task);
    const counts = { hints: hints.length, files: known.store.sources.numbers.size };
    const note = known.fresh ? messages.sliced(counts) : messages.slicedFromOld(counts);
    return { packets: [packet(GraphSlicePacket, { graph: 'present', hints })], note };
  });
  const graph = hasGraph(context.workspace.project) ? 'present' : 'absent';
  return sliced ?? { packets: [packet(GraphSlicePacket, { graph, hints: [] })], note: messages.notBuilt() };
}

/** For the brief that answers a plan. */
export async function testsOfPlan(context: RunContext<Options>, paths: string[]): Promise<Contribution | undefined> {
  const tests = (await graphService(context).tests(paths))?.filter((test) => !paths.includes(test)) ?? [];
  return tests.length > 0
    ? { context: [messages.planTests({ tests: tests.slice(0, TESTS_NAMED).join(', ') })] }
    : undefined;
}

export const refresh = (context: RunContext<Options>): Promise<unknown> => withGraph(context, () => undefined);
