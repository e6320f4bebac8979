import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const MAX_CAPACITY = 64;

const words = () => z.string().check(z.trim(), z.minLength(1));
const dollars = () => z.number().check(z.gte(0));

export const optionsSchema = () =>
  z.strictObject({
    /** How many lanes run at once on this machine, or how many subagents in a host. */
    capacity: z._default(z.int().check(z.gte(1), z.lte(MAX_CAPACITY)), 3),
    /** Installs the dependencies in a copy whose manifests differ from those that it was installed for. */
    setup: z.optional(words()),
    /** By host name. */
    hosts: z._default(
      z.record(
        z.string(),
        z.strictObject({
          model: z.optional(words()),
          args: z.optional(z.array(z.string())),
          /** US dollars for a million tokens, where the host reports no cost. */
          price: z.optional(z.strictObject({ input: dollars(), cached: z.optional(dollars()), output: dollars() })),
        }),
      ),
      {},
    ),
  });
export type Options = Infer<typeof optionsSchema>;
