import { Checks, definePlugin, provide, VerificationEvidence, VerificationPacket } from '@keelson/plugin-kit';
import { objectionsOf } from './judge/verdict.ts';
import { type Options, optionsSchema } from './options.ts';
import { verificationStage } from './stage.ts';

export default definePlugin<Options>({
  name: 'verify',
  description: 'Runs the checks and binds their evidence to the tree.',
  options: optionsSchema,
  provides: [VerificationPacket, VerificationEvidence],
  contribute: { Verification: (_, context) => verificationStage(context) },
  object: { Verification: (_, { run }) => objectionsOf(run.packet(VerificationEvidence) ?? []) },
  // Each check has a limit of its own.
  timeLimits: { Verification: Number.POSITIVE_INFINITY },
  services: [
    provide(Checks, async (context) => {
      const { projectChecks } = await import('./judge/checks.ts');
      return { commands: () => projectChecks(context).map(({ command }) => command) };
    }),
  ],
});
