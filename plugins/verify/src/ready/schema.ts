import type { Infer } from '@keelson/protocol';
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
