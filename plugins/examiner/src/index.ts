import { ClosureLines } from '@keelson/contracts/i18n-notices';
import { Instructions } from '@keelson/contracts/skill';
import { VerificationPacket } from '@keelson/contracts/verify';
import { definePlugin, provide } from '@keelson/plugin-kit';
import { instructionsIn } from './instructions.ts';
import { isInPlay } from './occasion.ts';
import { operations } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';

const stage = () => import('./stage.ts');

export default definePlugin<Options>({
  name: 'examiner',
  description: 'Has a second agent try to show, with a test, that the request is unmet.',
  options: optionsSchema,
  needs: [VerificationPacket],
  idleWithout: { Review: 'hasDispute' },
  contribute: {
    Review: async (_, context) => (await import('./dispute.ts')).putDisputes(context),
    Verification: async (_, context) => (isInPlay(context) ? (await stage()).examine(context) : undefined),
  },
  object: { Verification: async (_, context) => (isInPlay(context) ? (await stage()).objections(context) : undefined) },
  // The examiner and each test have limits of their own.
  timeLimits: { Verification: Number.POSITIVE_INFINITY },
  services: [
    provide(Instructions, instructionsIn),
    provide(ClosureLines, async () => ({ of: (await import('./closure.ts')).closureLines })),
  ],
  operations,
});
