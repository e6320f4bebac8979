// What passes through Redis. Anyone who can write there can send anything, so both ends check what they read.

import { usageSchema } from '@keelson/contracts/dispatch';
import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const WIRE_VERSION = 1;
/** Every key begins with this and a colon, so one ACL pattern covers them. */
export const PREFIX = 'keelson';
/** The reason of a job that its run no longer wanted. */
export const CANCELLED = 'cancelled';

export const presenceKey = (queue: string): string => `${PREFIX}:${queue}:workers:present`;
export const cancelKey = (queue: string, job: string): string => `${PREFIX}:${queue}:cancelled:${job}`;

const objectId = () => z.string().check(z.regex(/^[\da-f]{40}$/));
/** It becomes a part of a path, a ref or a command's argument. */
const name = () => z.string().check(z.regex(/^[A-Za-z\d][\w-]{0,200}$/));

/** It names no repository: a worker uses only its own. */
export const orderSchema = () =>
  z.object({
    v: z.literal(WIRE_VERSION),
    /** The commit that holds `job.from`. */
    commit: objectId(),
    job: z.object({
      key: name(),
      run: name(),
      task: z.object({ id: z.string(), subject: z.string(), files: z.array(z.string()) }),
      attempt: z.int(),
      from: objectId(),
      brief: z.string(),
      worker: z.union([
        z.strictObject({ exec: z.string() }),
        z.strictObject({ host: name(), model: z.optional(z.string().check(z.regex(/^\w[\w.:/@[\]-]*$/))) }),
      ]),
      check: z.optional(z.string()),
      timeoutMs: z.number().check(z.gt(0), z.lte(86_400_000)),
      rank: z.number(),
      alone: z.optional(z.boolean()),
      readOnly: z.optional(z.boolean()),
    }),
  });
export type Order = Infer<typeof orderSchema>;

const ended = () => ({
  exitCode: z.nullable(z.number()),
  timedOut: z.boolean(),
  durationMs: z.number(),
  tail: z.string().check(z.maxLength(10_000)),
});

/** It names no tree: the coordinator reads that from the commit. */
export const replySchema = () =>
  z.object({
    v: z.literal(WIRE_VERSION),
    commit: objectId(),
    /** The end of the worker's output. */
    output: z.string(),
    result: z.object({
      ...ended(),
      answer: z.string(),
      check: z.optional(z.object(ended())),
      usage: z.optional(usageSchema()),
      toolCalls: z.optional(z.record(z.string(), z.number())),
      refusedCalls: z.optional(z.number()),
      ignored: z.array(z.string()),
      installed: z.array(z.string()),
      traits: z.optional(
        z.array(
          z.object({
            path: z.string(),
            isNew: z.boolean(),
            mode: z.optional(z.int().check(z.gte(0), z.lte(0o777))),
            lineEnd: z.optional(z.enum(['\n', '\r\n'])),
          }),
        ),
      ),
    }),
  });
export type Reply = Infer<typeof replySchema>;

/** A job's progress: who has it, and since when. */
export interface Taken {
  place: string;
  at: number;
}
