import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const optionsSchema = () =>
  z.strictObject({
    when: z
      ._default(z.enum(['request', 'governed', 'always']), 'governed')
      .check(z.describe('Which changes to code are examined. `governed` means forced runs and strict mode')),
    host: z
      .optional(z.string().check(z.minLength(1)))
      .check(z.describe('Keelson starts this host as the examiner. Default: a subagent, or the host of the workers')),
    timeoutSeconds: z
      ._default(z.number().check(z.positive(), z.maximum(86_400)), 300)
      .check(z.describe('For an examiner that Keelson starts')),
  });
export type Options = Infer<typeof optionsSchema>;
