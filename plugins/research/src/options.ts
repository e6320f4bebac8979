import type { Context, Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const optionsSchema = () =>
  z.strictObject({
    required: z
      .optional(z.boolean())
      .check(z.describe('hold edits and the answer until outside facts are verified; on in strict mode')),
    freshMinutes: z
      ._default(z.number().check(z.positive()), 30)
      .check(z.describe('how long a reading of PR, issue or release state stays fresh')),
  });
export type Options = Infer<typeof optionsSchema>;

export const isEnforced = ({ options, project }: Context<Options>): boolean =>
  options.required ?? project.mode === 'strict';
