import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

const file = () => z.optional(z.string().check(z.minLength(1)));
const list = (usual: string[], help: string) => z._default(z.array(z.string()), usual).check(z.describe(help));
const seconds = (usual: number, help: string) =>
  z._default(z.number().check(z.gte(2), z.lte(86_400)), usual).check(z.describe(help));

export const optionsSchema = () =>
  z.strictObject({
    hosts: list(['claude', 'codex'], 'The hosts that a worker may start'),
    commands: list([], 'The exact commands that a worker may run without --allow-exec'),
    lostAfterSeconds: seconds(15, "After this long a silence, a worker's lanes go to another"),
    waitSeconds: seconds(20, 'How long a run goes on without Redis, or without any worker'),
    tls: z
      .optional(z.strictObject({ ca: file(), cert: file(), key: file() }))
      .check(z.describe('Paths of PEM files, for rediss://')),
  });
export type Options = Infer<typeof optionsSchema>;
