import type { InstructionsApi } from '@keelson/contracts/skill';
import type { Context } from '@keelson/plugin-kit';
import { messages } from './messages.ts';
import type { Options } from './options.ts';

const START = 'Start a new subagent, and tell it only this: "Run `keelson examine` and do what it says."';

export const instructionsIn = ({ options: { when, host }, project }: Context<Options>): InstructionsApi => ({
  guide: [`The user may ask to have a change examined by a second agent. ${START}`],
  duties: !host && (when === 'always' || (when === 'governed' && project.mode === 'strict')) ? [messages.duty()] : [],
  commands: [
    {
      name: 'keelson-examine',
      description: 'Have a second agent try to show, with a test, that the last request is unmet',
      body: `${START} If its test fails, run \`keelson finish\` and follow what that says. Otherwise tell the user that it found nothing.`,
    },
  ],
});
