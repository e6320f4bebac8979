import { type Infer, textOf } from '@keelson/plugin-kit';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import { MAX_CAPACITY } from './options.ts';

const filled = () => z.minLength(1, { error: () => textOf(messages.empty()) });
const words = (help: string) =>
  z.optional(z.string().check(z.trim(), filled(), z.maxLength(100_000))).check(z.describe(help));
const upTo = (most: number, help: string) => z.optional(z.int().check(z.gte(1), z.lte(most))).check(z.describe(help));

export const orderSchema = () =>
  z.object({
    task: words('what to do, in plain words'),
    host: words('the worker: claude or codex. Without --plan, it drafts one first'),
    exec: words('the worker: a shell command that gets its brief on stdin'),
    check: z
      ._default(z.array(z.string().check(z.trim(), filled(), z.maxLength(100_000))), [])
      .check(z.describe('a command that must pass; may be repeated')),
    plan: words('a plan, as a JSON or YAML file'),
    capacity: upTo(MAX_CAPACITY, 'how many lanes run at once (3)'),
    model: words("the host's model"),
    attempts: upTo(20, 'how often a worker may try (3)'),
    timeout: z.optional(z.number().check(z.gt(0), z.lte(86_400))).check(z.describe('seconds for each try (1800)')),
    resume: z
      .optional(z.union([z.boolean(), z.string()]))
      .check(z.describe('go on with this run, or the latest; finished lanes are not repeated')),
    queue: words('a Redis URL: lanes go to `keelson worker` processes (plugin dispatch-bullmq)'),
    remote: words('the git remote through which those workers get and return code'),
    yes: z.optional(z.boolean()).check(z.describe('never ask')),
  });

/** The flags, as given. */
export type Order = Infer<typeof orderSchema>;
