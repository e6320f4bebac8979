// The packets that no other plugin reads.

import { CAPABILITY_KINDS } from '@keelson/contracts/fetch-inventory';
import { definePacket } from '@keelson/protocol';
import * as z from 'zod/mini';

/** What the project could do when the run began. */
export const FoundationalCapabilityPreservationPacket = definePacket({
  id: 'keelson.dev/foundationalCapabilityPreservationPacket/v1',
  stage: 'Fetch',
  schema: () =>
    z.object({
      /** The first few of each kind. */
      preserved: z.array(z.object({ name: z.string(), kind: z.enum(CAPABILITY_KINDS), path: z.string() })),
      total: z.optional(z.number()),
    }),
});
