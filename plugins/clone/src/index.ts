import { definePlugin } from '@keelson/plugin-kit';
import { atStop, objectionAtStop } from './stop.ts';

export default definePlugin({
  name: 'clone',
  description: 'Sends back a change that works here and would fail in a fresh clone.',
  timeLimits: { Review: 120_000 },
  contribute: {
    async Review(_, context) {
      if (context.run.state.touched?.length === 0) return undefined;
      return { findings: await (await import('./inspect.ts')).inspect(context) };
    },
    stop: atStop,
  },
  object: { stop: objectionAtStop },
});
