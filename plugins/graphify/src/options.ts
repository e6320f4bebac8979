import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

const MAX_BUDGET_MS = 10_000;

export const optionsSchema = () =>
  z.strictObject({
    budgetMs: z
      ._default(z.number().check(z.gte(0), z.lte(MAX_BUDGET_MS)), 1_500)
      .check(z.describe('How long a run may spend reading files. With 0, only the graph commands build')),
    maxFiles: z
      ._default(z.int().check(z.gte(0)), 3_000)
      .check(z.describe('A run leaves the graph as it is when more files than this are new to it')),
    disciplines: z
      ._default(z.record(z.string(), z.array(z.string())), {})
      .check(z.describe('For each name, the globs that `@name` in a search keeps to')),
  });
export type Options = Infer<typeof optionsSchema>;
