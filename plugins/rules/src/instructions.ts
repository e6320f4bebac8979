import type { InstructionsApi } from '@keelson/contracts/skill';
import { messages } from './messages.ts';
import type { Setting } from './options.ts';
import { demandsSubmission } from './submission.ts';

export const instructionsFor = (setting: Setting): InstructionsApi => ({
  guide: [
    'Asked for a rule that the whole team follows, draft it: see `keelson rules draft --help`. The user accepts it.',
  ],
  duties: demandsSubmission(setting) ? [messages.submitDuty()] : [],
});
