// What the agent hears of research beforehand, and the user at the end.
import type { InstructionsApi } from '@keelson/contracts/skill';
import type { Context, RunView, Text } from '@keelson/plugin-kit';
import { messages } from './messages.ts';
import { isEnforced, type Options } from './options.ts';
import { ContentEvidencePacket } from './packets.ts';
import { knownIn } from './records.ts';

export const instructionsIn = (context: Context<Options>): InstructionsApi => ({
  guide: [
    'List in the `outsideFacts` of a plan what the work rests on that this project cannot tell you. Keelson then shows how to verify it.',
  ],
  duties: isEnforced(context) ? [messages.duty()] : [],
});

export function uncheckedFacts(run: RunView): Text[] {
  const { named } = knownIn(run);
  return named && run.packet(ContentEvidencePacket)?.status !== 'sufficient'
    ? [messages.factsUnchecked({ facts: named })]
    : [];
}
