import type { InstructionsApi } from '@keelson/contracts/skill';

export const INSTRUCTIONS: InstructionsApi = {
  commands: [
    {
      name: 'keelson-check',
      description: 'Review and verify the uncommitted changes',
      argumentHint: '[base ref]',
      body: 'Run `keelson check` in the shell, adding `--base <ref>` if a ref is named here: $ARGUMENTS\n\nGive the verdict, then each finding with its file and line. Change nothing.',
    },
  ],
};
