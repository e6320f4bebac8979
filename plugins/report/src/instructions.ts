import type { InstructionsApi } from '@keelson/contracts/skill';

export const INSTRUCTIONS: InstructionsApi = {
  guide: [
    '`keelson why` explains the last refusal.',
    '`keelson report --base main` prints a description for a pull request.',
  ],
  commands: [
    {
      name: 'keelson-status',
      description: 'Show where the run stands, and why it was last blocked',
      body: 'Run `keelson status` in the shell, and `keelson why` if it shows a block. Tell the user in three lines where the run stands and what comes next. Change nothing.',
    },
    {
      name: 'keelson-report',
      description: 'Show the report of the last run',
      body: 'Run `keelson report` in the shell, and show the user what it prints. Change nothing.',
    },
  ],
};
