import type { Infer } from '@keelson/plugin-kit';
import { SEVERITIES } from '@keelson/protocol';
import * as z from 'zod/mini';

export const optionsSchema = () =>
  z.strictObject({
    /** By finding code. */
    severity: z._default(z.record(z.string(), z.enum([...SEVERITIES, 'off'])), {}),
    skeptics: z.prefault(
      z.strictObject({
        when: z._default(z.enum(['regulated', 'always', 'on_request']), 'regulated'),
        /** `auto`: the command if there is one, else the host whose run it is. */
        worker: z._default(z.enum(['auto', 'claude', 'codex', 'none']), 'auto'),
        command: z.optional(z.string().check(z.trim(), z.minLength(1))),
        timeoutSeconds: z._default(z.number().check(z.positive(), z.maximum(600)), 90),
      }),
      {},
    ),
  });
export type Options = Infer<typeof optionsSchema>;
