import type { Infer, OperationContext } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const MAX_TIMEOUT_MS = 24 * 60 * 60_000;

export const optionsSchema = () =>
  z.strictObject({
    timeoutMs: z
      ._default(z.int().check(z.gte(1), z.lte(MAX_TIMEOUT_MS)), 120_000)
      .check(z.describe('For a job that gives no `timeoutMs=` of its own')),
    slots: z._default(z.int().check(z.gte(1)), 4).check(z.describe('How many jobs run code at once')),
    settleMs: z
      ._default(z.int().check(z.gte(0)), 250)
      .check(z.describe('How long an input must stay unchanged before it counts as whole')),
    maxOutputMegabytes: z
      ._default(z.number().check(z.positive()), 64)
      .check(z.describe('A job that writes more is ended')),
    browser: z.optional(
      z.strictObject({
        path: z.optional(z.string()).check(z.describe('A Chromium, when none is on the PATH')),
        headless: z.optional(z.boolean()),
        sandbox: z
          .optional(z.boolean())
          .check(z.describe("Chromium's own sandbox. It is on, except for root, whom Chromium refuses it")),
      }),
    ),
    strict: z
      .optional(z.strictObject({ spoolOnly: z.optional(z.boolean()) }))
      .check(z.describe('The rule of strict mode, switched on or off alone')),
  });

export type Options = Infer<typeof optionsSchema>;
export type Spooling = OperationContext<Options>;
