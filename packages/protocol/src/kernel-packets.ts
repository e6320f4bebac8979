import * as z from 'zod/mini';
import { blockSchema } from './finding.ts';
import { definePacket } from './packet.ts';

export const OutputLanguagePacket = definePacket({
  id: 'keelson.dev/outputLanguagePacket/v1',
  stage: 'Critical',
  schema: () =>
    z.object({
      /** A BCP 47 tag. */
      language: z.string(),
      source: z.enum(['config', 'input', 'environment', 'default']),
      /** The configured language, when there is no catalogue for it. */
      unsupported: z.optional(z.string()),
    }),
});

/** The agent met one block three times, and the turn went back to the user. */
export const HookFailurePacket = definePacket({
  id: 'keelson.dev/hookFailurePacket/v1',
  stage: 'Execution',
  optional: true,
  schema: () => z.object({ block: blockSchema(), times: z.number() }),
});
