import { Prover } from '@keelson/contracts/proof';
import { Instructions } from '@keelson/contracts/skill';
import { definePlugin, provide } from '@keelson/plugin-kit';
import { messages } from './messages.ts';
import { type Options, optionsSchema } from './options.ts';

export default definePlugin<Options>({
  name: 'proof',
  description: 'Finds out whether a test runs the change, and fails without it.',
  options: optionsSchema,
  services: [
    provide(Instructions, ({ project }) => ({
      always: [
        'A fix or a feature needs a test that fails without it. `finish` takes `--kind fix|feature|refactor`, and `--untested "<why>"` if no test can show it.',
      ],
      duties: project.mode === 'strict' ? [messages.strictDuty()] : [],
    })),
    provide(Prover, async ({ options }) => {
      const { changedFunctions, prove, reaches } = await import('./prove.ts');
      return {
        changedFunctions,
        prove: (claim) => prove({ ...claim, changes: claim.workspace.withInnerFiles(claim.changes) }, options),
        reaches: (claim, selection) => reaches(claim, selection, options),
      };
    }),
  ],
});
