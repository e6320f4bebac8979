import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const optionsSchema = () =>
  z.object({
    keepDays: z
      ._default(z.number().check(z.positive()), 60)
      .check(z.describe('A run is kept until it has been idle for this many days')),
    keepRuns: z
      ._default(z.int().check(z.positive()), 200)
      .check(z.describe('This many of the newest runs are never removed for their age')),
    maxMegabytes: z
      ._default(z.number().check(z.positive()), 200)
      .check(z.describe('When the state is larger than this, the oldest runs go, whatever their age')),
    autoPrune: z
      ._default(z.boolean(), true)
      .check(z.describe('Remove runs without being asked. Otherwise only `keelson prune` does')),
  });
export type Options = Infer<typeof optionsSchema>;
