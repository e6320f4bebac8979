import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const MAX_CAPACITY = 64;

const words = () => z.string().check(z.trim(), z.minLength(1));
const dollars = () => z.number().check(z.gte(0));

const hostSchema = () =>
  z.strictObject({
    model: z.optional(words()).check(z.describe('The model that its workers use')),
    args: z.optional(z.array(z.string())).check(z.describe('More arguments for its program')),
    price: z
      .optional(z.strictObject({ input: dollars(), cached: z.optional(dollars()), output: dollars() }))
      .check(z.describe('US dollars for a million tokens, where the host reports no cost')),
  });

export const optionsSchema = () =>
  z.strictObject({
    capacity: z
      ._default(z.int().check(z.gte(1), z.lte(MAX_CAPACITY)), 3)
      .check(z.describe("How many lanes, or how many of a host's subagents, run at once")),
    setup: z.optional(words()).check(z.describe('Installs the dependencies in a copy whose manifests have changed')),
    hosts: z._default(z.record(z.string(), hostSchema()), {}).check(z.describe('Settings for workers, by host name')),
    strict: z
      .optional(z.strictObject({ laneFilesOnly: z.optional(z.boolean()) }))
      .check(z.describe('The rule of strict mode, switched on or off alone')),
  });
export type Options = Infer<typeof optionsSchema>;
