import { definePacket, textSchema } from '@keelson/protocol';
import * as z from 'zod/mini';

/** Present only while a request asks which route to take. `keelson workflow` works out the roles of any other. */
export const BusinessFlowBlueprintPacket = definePacket({
  id: 'keelson.dev/businessFlowBlueprintPacket/v1',
  stage: 'Thinking',
  optional: true,
  schema: () =>
    z.object({
      /** Why no code may change without a plan. The gates enforce it. */
      planFirst: z.optional(textSchema()),
    }),
});
