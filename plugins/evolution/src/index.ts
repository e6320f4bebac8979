import { definePlugin, EvolutionWritebackPacket, ScarPacket } from '@keelson/plugin-kit';
import { decideWriteback } from './writeback.ts';

export default definePlugin({
  name: 'evolution',
  description: 'Decides what a run should leave for later runs.',
  provides: [EvolutionWritebackPacket, ScarPacket],
  contribute: { Evolution: (_, { run }) => decideWriteback(run) },
});
