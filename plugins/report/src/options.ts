import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const optionsSchema = () =>
  z.object({
    keepDays: z
      ._default(z.number().check(z.positive()), 60)
      .check(z.describe('A run is kept until it has been idle for this many days')),
    keepRuns: z
      ._default(z.int().check(z.positive()), 200)
      .check(z.describe('This many of the newest runs are kept, however old')),
    autoPrune: z
      ._default(z.boolean(), true)
      .check(z.describe('Remove the other runs once a day. Otherwise only `keelson prune` does')),
  });
export type Options = Infer<typeof optionsSchema>;
