import type { InstructionsApi } from '@keelson/contracts/skill';

export const INSTRUCTIONS: InstructionsApi = {
  always: [
    'When the user corrects you, or tells you something that holds beyond this task, keep it in one line: add `--remember "<it>"` to `keelson finish`, or run `keelson memorize "@always <it>"`.',
  ],
  guide: [
    '`keelson memorize "<fact>" --file <path>` keeps a fact for whoever next touches that file. `keelson recall "<words>"` searches, and `keelson forget <id>` erases what is no longer true.',
  ],
  commands: [
    {
      name: 'keelson-remember',
      description: 'Store a fact about this project for later sessions',
      argumentHint: '<fact>',
      body: 'Store this as one self-contained sentence with `keelson memorize "<fact>"`, and say what you stored: $ARGUMENTS',
    },
  ],
};
