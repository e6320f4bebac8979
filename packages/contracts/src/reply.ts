import { definePacket } from '@keelson/protocol';
import * as z from 'zod/mini';

/** How the agent's last reply stood against the record. A reply that agrees with it, and leaves nothing, has none. */
export const ReplyPacket = definePacket({
  id: 'keelson.dev/replyPacket/v1',
  stage: 'Verification',
  optional: true,
  schema: () =>
    z.object({
      /** Each claim in the reply's words, with what the record shows in its place. */
      contradictions: z.array(z.object({ said: z.string(), record: z.string() })),
      /** Items of the request, and boxes that the run ticked, for which there is neither a change nor a word. */
      untied: z.array(z.string()),
      /** The reply's own words for what it leaves undone. */
      left: z.array(z.string()),
      /** `refused`: the agent goes back once. `partial`: it may stop, and the run closes as partly done. */
      ruling: z.enum(['stands', 'refused', 'partial']),
    }),
});
