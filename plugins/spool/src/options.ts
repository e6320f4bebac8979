import type { Infer, OperationContext } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const MAX_TIMEOUT_MS = 24 * 60 * 60_000;

export const optionsSchema = () =>
  z.strictObject({
    /** For a job that gives no `timeoutMs=` of its own. */
    timeoutMs: z._default(z.int().check(z.gte(1), z.lte(MAX_TIMEOUT_MS)), 120_000),
    /** How many jobs run code at once. */
    slots: z._default(z.int().check(z.gte(1)), 4),
    /** How long an input must stay unchanged before it counts as whole. */
    settleMs: z._default(z.int().check(z.gte(0)), 250),
    /** A job that writes more is ended. */
    maxOutputMegabytes: z._default(z.number().check(z.positive()), 64),
    browser: z.optional(
      z.strictObject({
        /** A Chromium, when none is on the PATH. */
        path: z.optional(z.string()),
        headless: z.optional(z.boolean()),
        /** Chromium's own sandbox. It is on, except for root, whom Chromium refuses it. */
        sandbox: z.optional(z.boolean()),
      }),
    ),
    /** The rule of strict mode, switched on or off alone. */
    strict: z.optional(z.strictObject({ spoolOnly: z.optional(z.boolean()) })),
  });

export type Options = Infer<typeof optionsSchema>;
export type Spooling = OperationContext<Options>;
