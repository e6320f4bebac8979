import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const optionsSchema = () =>
  z.strictObject({
    /** The most that one prompt tells the agent. With 0, memories come only when they are asked for. */
    budgetTokens: z._default(z.int().check(z.gte(0)), 200),
  });

export type Options = Infer<typeof optionsSchema>;
