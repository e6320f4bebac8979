import { ExecutionGatePacket } from '@keelson/contracts/gates';
import { ClosureLines } from '@keelson/contracts/i18n-notices';
import { ReplyPacket } from '@keelson/contracts/reply';
import { definePlugin, provide } from '@keelson/plugin-kit';
import { atStop, objectionToReply } from './stop.ts';

export default definePlugin({
  name: 'reply',
  description: "Holds an agent's last reply against the record of what it did.",
  // The gates say which files the turn changed.
  needs: [ExecutionGatePacket],
  provides: [ReplyPacket],
  contribute: { stop: atStop },
  object: { stop: (stop, { run }) => (stop.subagent ? undefined : objectionToReply(run)) },
  services: [provide(ClosureLines, async () => ({ of: (await import('./asked/stated.ts')).statedDoneIn }))],
});
