import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

const file = () => z.optional(z.string().check(z.minLength(1)));
const seconds = (usual: number) => z._default(z.number().check(z.gte(1), z.lte(86_400)), usual);

export const optionsSchema = () =>
  z.strictObject({
    /** For a worker: the hosts that it may start, and the exact commands that it may run without `--allow-exec`. */
    hosts: z._default(z.array(z.string()), ['claude', 'codex']),
    commands: z._default(z.array(z.string()), []),
    /** For a worker: after this long a silence, its lanes go to another. */
    lostAfterSeconds: seconds(15),
    /** For a run: how long it goes on without Redis, or without any worker. */
    waitSeconds: seconds(20),
    /** Paths of PEM files, for `rediss://`. */
    tls: z.optional(z.strictObject({ ca: file(), cert: file(), key: file() })),
  });
export type Options = Infer<typeof optionsSchema>;
