// The packets that no other plugin reads.
import { definePacket, type Infer } from '@keelson/protocol';
import * as z from 'zod/mini';

export const publicReadySchema = () => {
  const parts = z.array(z.object({ name: z.string(), weight: z.number(), have: z.number(), of: z.number() }));
  return z.object({
    publicReady: z.boolean(),
    intentAmplificationScore: z.number(),
    publicReadyScore: z.number(),
    /** Each score is the sum of `weight × have ÷ of`. A part with nothing to count is earned in full. */
    intentParts: parts,
    readinessParts: parts,
    /** Every condition of public-ready that does not hold. */
    blockers: z.array(z.object({ code: z.string(), message: z.string() })),
  });
};
export type PublicReady = Infer<typeof publicReadySchema>;

/** Where a closed run's signed receipt is, relative to the project. */
export const ReceiptPacket = definePacket({
  id: 'keelson.dev/receiptPacket/v1',
  stage: 'Evolution',
  optional: true,
  schema: () => z.object({ file: z.string(), keyid: z.string() }),
});
