import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const optionsSchema = () =>
  z.strictObject({
    budgetTokens: z
      ._default(z.int().check(z.gte(0)), 200)
      .check(z.describe('The most that one prompt tells the agent; with 0, memories come only when asked for')),
    projects: z
      .optional(z.array(z.string()))
      .check(z.describe('The folders of other projects whose memories are read too, and never written')),
  });

export type Options = Infer<typeof optionsSchema>;
