// The packets that no other plugin reads.

import { definePacket } from '@keelson/protocol';
import * as z from 'zod/mini';

/** How many capabilities the project had when the run began. Review finds those that go. */
export const FoundationalCapabilityPreservationPacket = definePacket({
  id: 'keelson.dev/foundationalCapabilityPreservationPacket/v1',
  stage: 'Fetch',
  schema: () => z.object({ total: z.number() }),
});
