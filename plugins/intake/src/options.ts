import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const optionsSchema = () =>
  z.object({
    criticalFetchLoopMax: z
      .optional(z.int().check(z.minimum(0)))
      .check(
        z.describe(
          'The most questions that one run may ask about an unclear request. The default is 3, and 0 never asks',
        ),
      ),
  });
export type Options = Infer<typeof optionsSchema>;
