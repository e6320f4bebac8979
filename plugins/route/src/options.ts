import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

export const optionsSchema = () =>
  z.strictObject({
    hints: z
      .optional(z.boolean())
      .check(z.describe('Tell the agent of an installed capability that plainly fits a prompt. Default: true')),
    ask: z
      .optional(z.enum(['never', 'weighty', 'planned']))
      .check(
        z.describe(
          'Which work may ask the user about a close call between owners. Default: weighty, and planned in strict mode',
        ),
      ),
    installAgents: z
      .optional(z.boolean())
      .check(z.describe("Have `init` install Keelson's fifteen agents as subagents. No run needs them")),
    dispatch: z
      .optional(z.boolean())
      .check(z.describe("Larger work must be done by its owner's subagent. Default: only in strict mode")),
  });
export type Options = Infer<typeof optionsSchema>;
