import { ReplyPacket } from '@keelson/contracts/reply';
import { Instructions } from '@keelson/contracts/skill';
import { PlanPacket, StatementsPacket } from '@keelson/contracts/spine';
import { definePlugin, provide } from '@keelson/plugin-kit';
import { deliverClosure, finish } from './finish.ts';
import { INSTRUCTIONS } from './instructions.ts';
import { plan } from './plan.ts';
import { whereItStands } from './resume.ts';

export default definePlugin({
  name: 'spine',
  description: 'Lets an agent plan and finish its run.',
  needs: [ReplyPacket],
  provides: [PlanPacket, StatementsPacket],
  contribute: {
    'session.start': (_, { run }) => whereItStands(run),
    stop: (_, context) => deliverClosure(context),
  },
  services: [provide(Instructions, () => INSTRUCTIONS)],
  operations: [plan, finish],
});
