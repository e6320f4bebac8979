import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const optionsSchema = () =>
  z.strictObject({
    /** Proof may take this long, or half as long as the checks if that is more. */
    seconds: z._default(z.number().check(z.positive(), z.maximum(86_400)), 10),
  });
export type Options = Infer<typeof optionsSchema>;
