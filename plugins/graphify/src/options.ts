import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

const MAX_BUDGET_MS = 10_000;

export const optionsSchema = () =>
  z.strictObject({
    /** How long a run may spend reading files. With 0, only the `graph` commands build. */
    budgetMs: z._default(z.number().check(z.gte(0), z.lte(MAX_BUDGET_MS)), 1_500),
    /** A run leaves a larger project's graph as it is, since it could not finish one. */
    maxFiles: z._default(z.int().check(z.gte(0)), 3_000),
  });
export type Options = Infer<typeof optionsSchema>;
