import { existsSync } from 'node:fs';
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { Instructions } from '@keelson/contracts/skill';
import { Checks, OutsideTests, VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import { definePlugin, provide, recordsOf } from '@keelson/plugin-kit';
import { INSTRUCTIONS } from './instructions.ts';
import type { Records } from './judge/brief.ts';
import { objectionsOf } from './judge/verdict.ts';
import { operations } from './operations/index.ts';
import { type Options, optionsSchema } from './options.ts';
import { keyFile } from './receipt/key-file.ts';
import { verificationStage } from './stage.ts';

export default definePlugin<Options>({
  name: 'verify',
  description: 'Runs the checks and binds their evidence to the tree.',
  options: optionsSchema,
  provides: [VerificationPacket, VerificationEvidence, WorkOrderPacket],
  contribute: {
    Verification: (_, context) => verificationStage(context),
    async 'run.closed'({ verdict }, context) {
      if (verdict === 'answered' || recordsOf<Records>(context.run, 'verify').skip) return undefined;
      const [{ keepReceipt }, { requestForTest }] = await Promise.all([import('./closing.ts'), import('./ask.ts')]);
      keepReceipt(context.run, context);
      return requestForTest(context);
    },
  },
  object: {
    Verification: (_, { run }) =>
      objectionsOf(
        run.packet(VerificationEvidence) ?? [],
        run.packet(VerificationPacket),
        run.state.findings.map(({ finding }) => finding),
      ),
  },
  observe: {
    // An agent's sandbox may not let `finish` write to the home folder, so a hook makes the signing key.
    async Critical(_, context) {
      if (context.surface !== 'hook' || existsSync(keyFile(context))) return;
      (await import('./receipt/keys.ts')).prepareKey(context);
    },
  },
  // Each check has a limit of its own.
  timeLimits: { Verification: Number.POSITIVE_INFINITY },
  services: [
    provide(Instructions, () => INSTRUCTIONS),
    provide(OutsideTests, async (context) => (await import('./tests/outside.ts')).outsideTests(context)),
    provide(Checks, async (context) => {
      const { projectChecks } = await import('./judge/checks.ts');
      return {
        commands: () => projectChecks(context).map(({ command }) => command),
        narrowed: async (command, tests) =>
          (await import('./tests/failing.ts')).narrowed(command, tests, context.workspace),
      };
    }),
  ],
  operations,
});
