import {
  ChangeHoldPacket,
  Classifier,
  IntentCard,
  IntentPacket,
  Orders,
  TaskClassification,
} from '@keelson/contracts/intake';
import { Instructions } from '@keelson/contracts/skill';
import { definePlugin, provide } from '@keelson/plugin-kit';
import { OutputLanguagePacket } from '@keelson/protocol';
import { classify, intent } from './operations.ts';
import { type Options, optionsSchema } from './options.ts';

const hold = () => import('./hold.ts');

export default definePlugin<Options>({
  name: 'intake',
  description: 'Classifies a request and derives its intent.',
  // Its questions are put in the user's language.
  needs: [OutputLanguagePacket],
  provides: [IntentPacket, TaskClassification, IntentCard, ChangeHoldPacket],
  options: optionsSchema,
  contribute: {
    prompt: async (_, context) => (await hold()).hearPrompt(context),
    dialog: async (dialog, context) => (await hold()).hearDialog(dialog, context),
    'choice.answered': async (answered, context) => (await hold()).hearChoice(answered, context),
    Critical: async (_, context) => (await import('./critical.ts')).critical(context),
    Review: async (_, context) => (await hold()).changedAllTheSame(context),
  },
  services: [
    provide(Orders, async () => (await import('./orders/orders.ts')).orders),
    provide(Classifier, async () => ({ classify: (await import('./request.ts')).classifyText })),
    provide(Instructions, () => ({
      always: [
        'If a request is too vague to act on, or would destroy data that it does not name, first run `keelson intent --unclear scope|risk|direction`.',
      ],
      guide: [
        'When the user forbids every change, run `keelson intent --hold "<their words>"`. It binds subagents and later turns too.',
      ],
    })),
  ],
  operations: [classify, intent],
});
