import type { InstructionsApi } from '@keelson/contracts/skill';

export const INSTRUCTIONS: InstructionsApi = {
  always: ['Asked to remember something, run `keelson memorize "<fact>"`.'],
  commands: [
    {
      name: 'keelson-remember',
      description: 'Store a fact about this project for later sessions',
      argumentHint: '<fact>',
      body: 'Store this as one self-contained sentence with `keelson memorize "<fact>"`, and say what you stored: $ARGUMENTS',
    },
  ],
};
