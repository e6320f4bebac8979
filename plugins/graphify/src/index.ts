import { isBareDiff } from '@keelson/contracts/dispatch';
import { Graph, GraphSlicePacket } from '@keelson/contracts/graphify';
import { IntentPacket } from '@keelson/contracts/intake';
import { Instructions } from '@keelson/contracts/skill';
import { PlanPacket } from '@keelson/contracts/spine';
import { VerificationPacket } from '@keelson/contracts/verify';
import { type Context, definePlugin, provide } from '@keelson/plugin-kit';
import { isDone } from '@keelson/protocol';
import { hintsAtPrompt, hintsOnceBuilt, withoutHints } from './hints.ts';
import { build, check, codesearch, explain, exportJson, impact, overview, path, query, view } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';

const inRun = () => import('./in-run.ts');

/** The budget is what ends a refresh. This only catches a hang. */
const TIME_LIMIT_MS = 60_000;

const INSTRUCTIONS = {
  guide: [
    '`keelson codesearch "<words>"` finds code, and `keelson graph impact <file>` shows what uses a file and which tests reach it.',
  ],
};

export default definePlugin<Options>({
  name: 'graphify',
  description: 'Builds and queries a graph of the code.',
  options: optionsSchema,
  provides: [GraphSlicePacket],
  idleWithout: { 'tool.before': 'awaited', 'tool.after': 'awaited' },
  timeLimits: {
    'tool.after': TIME_LIMIT_MS,
    Fetch: TIME_LIMIT_MS,
    Thinking: TIME_LIMIT_MS,
    Verification: TIME_LIMIT_MS,
  },

  contribute: {
    async Fetch(_, context) {
      const { run, surface } = context;
      if (surface === 'hook') return hintsAtPrompt(context);
      // A session that states no plan comes back here only to finish, when nobody is left to give a hint to.
      const isHeard = run.state.kind === 'session' ? !!run.packet(PlanPacket) : !isBareDiff(run);
      if (surface !== 'cli' || !isHeard) return withoutHints(context);
      return (await inRun()).slice(context, `${run.state.request} ${run.packet(IntentPacket)?.realIntent ?? ''}`);
    },
    'tool.after': hintsOnceBuilt,
    async Thinking(_, context) {
      const paths = context.run.packet(PlanPacket)?.files.map((file) => file.path);
      if (context.surface === 'hook' || !paths?.length) return undefined;
      return (await inRun()).testsOfPlan(context, paths);
    },
  },

  observe: {
    async Verification(_, context) {
      const { run, surface, workspace } = context;
      if (surface !== 'cli' || isBareDiff(run) || run.state.touched?.length === 0) return;
      // What changed in a copy reaches the project only if it was verified.
      const lands = workspace.root === workspace.project || isDone(run.packet(VerificationPacket)?.verdict);
      if (lands) await (await inRun()).refresh(context);
    },
  },

  services: [
    provide(Instructions, () => INSTRUCTIONS),
    provide(Graph, async (context: Context<Options>) => (await import('./service.ts')).graphService(context)),
  ],

  operations: [build, query, impact, path, explain, check, overview, exportJson, view, codesearch],
});
