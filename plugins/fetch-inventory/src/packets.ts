// The packets that no other plugin reads.

import { definePacket } from '@keelson/protocol';
import * as z from 'zod/mini';

/** How many capabilities the project had at Fetch. Review counts again, for those in files that git ignores. */
export const FoundationalCapabilityPreservationPacket = definePacket({
  id: 'keelson.dev/foundationalCapabilityPreservationPacket/v1',
  stage: 'Fetch',
  schema: () => z.object({ total: z.number() }),
});
