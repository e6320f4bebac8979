import {
  definePlugin,
  Graph,
  GraphSlicePacket,
  IntentPacket,
  isBareDiff,
  packet,
  provide,
  VerificationPacket,
} from '@keelson/plugin-kit';
import { neighboursIn } from './neighbours.ts';
import { build, check, explain, impact, path, query } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';
import { hasGraph, load } from './store.ts';

const inRun = () => import('./in-run.ts');

/** The budget is what ends a refresh. This only catches a hang. */
const TIME_LIMIT_MS = 60_000;

export default definePlugin<Options>({
  name: 'graphify',
  description: 'Builds and queries a graph of the code.',
  options: optionsSchema,
  provides: [GraphSlicePacket],
  timeLimits: { Fetch: TIME_LIMIT_MS, Verification: TIME_LIMIT_MS },

  contribute: {
    async Fetch(_, context) {
      const { run, surface, workspace } = context;
      if (surface === 'cli' && !isBareDiff(run)) {
        return (await inRun()).slice(context, `${run.state.request} ${run.packet(IntentPacket)?.realIntent ?? ''}`);
      }
      const graph = hasGraph(workspace.project) ? 'present' : 'absent';
      return { packets: [packet(GraphSlicePacket, { graph, hints: [] })] };
    },
  },

  observe: {
    async Verification(_, context) {
      const { run, surface, workspace } = context;
      if (surface !== 'cli' || isBareDiff(run) || run.state.touched?.length === 0) return;
      // What changed in a copy reaches the project only if it was verified.
      const lands = workspace.root === workspace.project || run.packet(VerificationPacket)?.verdict === 'verified';
      if (lands) await (await inRun()).refreshBriefly(context);
    },
  },

  services: [
    provide(Graph, (context) => ({
      async neighbours(paths) {
        const fresh = context.surface === 'cli' ? await (await inRun()).summaryFor(context, paths) : undefined;
        const summary = fresh ?? load(context.workspace.project, 'summary');
        return summary && neighboursIn(summary, paths);
      },
    })),
  ],

  operations: [build, query, impact, path, explain, check],
});
