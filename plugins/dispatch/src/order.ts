import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

const words = () => z.string().check(z.trim(), z.minLength(1, 'it is empty'), z.maxLength(100_000));

export const orderSchema = () =>
  z.object({
    task: words().check(z.describe('what to do, in plain words')),
    exec: z.optional(words()).check(z.describe('the worker: a shell command that gets its brief on stdin')),
    check: z._default(z.array(words()), []).check(z.describe('a command that must pass; may be repeated')),
    plan: z.optional(words()).check(z.describe('a plan, as a JSON or YAML file')),
    attempts: z._default(z.int().check(z.gte(1), z.lte(20)), 3).check(z.describe('how often a worker may try (3)')),
    timeout: z
      ._default(z.number().check(z.gt(0), z.lte(86_400)), 1_800)
      .check(z.describe('seconds for each try (1800)')),
    yes: z.optional(z.boolean()).check(z.describe('never ask')),
  });

export type Order = Infer<typeof orderSchema>;
