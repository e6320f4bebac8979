import { definePlugin } from '@keelson/plugin-kit';
import { guide, instructionsIn, tellDuties } from './instructions.ts';

export default definePlugin({
  name: 'skill',
  description: 'Tells an agent how to work with the plugins that are on.',
  contribute: {
    prompt(_, context) {
      const { previous, turn } = context.run.state;
      return !previous && turn.number === 1 ? tellDuties(context) : undefined;
    },
    // After compaction the agent has forgotten them.
    'session.start': ({ source }, context) => (source === 'compact' ? tellDuties(context) : undefined),
  },
  operations: [guide],
  assets: async (context) => (await import('./assets.ts')).assetsFor(await instructionsIn(context)),
});
