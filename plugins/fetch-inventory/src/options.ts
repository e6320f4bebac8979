import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const optionsSchema = () =>
  z.strictObject({
    roots: z
      .optional(z.array(z.string()))
      .check(z.describe('More folders to search: a plugin, a marketplace, or one with agents/, skills/ or commands/')),
    dependencies: z
      .optional(
        z.array(
          z.strictObject({
            name: z.string(),
            role: z.optional(z.enum(['executor', 'decision_protocol', 'reference'])),
            program: z.optional(z.string()),
          }),
        ),
      )
      .check(z.describe('Additions to the dependency registry: a program, a skill or an outside project')),
    systemRoot: z.optional(z.string()).check(z.describe('The folder that stands for / in machine-wide paths')),
  });
export type Options = Infer<typeof optionsSchema>;
