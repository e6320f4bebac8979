import { definePlugin } from '@keelson/plugin-kit';

export default definePlugin({
  name: 'skill',
  description: 'Tells an agent how to work with Keelson: the bootstrap block, the skill and the slash commands.',
  assets: async () => (await import('./assets.ts')).ASSETS,
});
