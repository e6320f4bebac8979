import { WARNING_CLASSES } from '@keelson/contracts/verify';
import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

const DAY_SECONDS = 86_400;

export const optionsSchema = () =>
  z.strictObject({
    /** For each check. */
    timeoutSeconds: z._default(z.number().check(z.positive(), z.maximum(DAY_SECONDS)), 1800),
    /** How often a failing check is run again, to tell a flaky test from a broken one. */
    retries: z._default(z.int().check(z.minimum(0), z.maximum(10)), 1),
    /** Whether the proof plugin is asked if a test shows the change. */
    redGreen: z._default(z.boolean(), true),
    /** JUnit XML files, or folders of them, that the checks write outside the usual places. */
    reports: z._default(z.array(z.string()), []),
    /** The project's own classes, for warnings that contain `match`. They come before the built-in ones. */
    warnings: z._default(
      z.array(z.strictObject({ match: z.string().check(z.minLength(1)), class: z.enum(WARNING_CLASSES) })),
      [],
    ),
  });
export type Options = Infer<typeof optionsSchema>;
