import type { Context, Infer, RunContext } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

const share = (fallback: number) => z._default(z.number().check(z.gte(0), z.lte(1)), fallback);

export const optionsSchema = () =>
  z.strictObject({
    confidence: z
      .prefault(z.strictObject({ none: share(0), weak_prior: share(0.5), witnessed: share(0.9) }), {})
      .check(z.describe('How far each authorization of an item is trusted')),
    heavyLoad: share(0.75).check(z.describe('An item with a higher load is witnessed before it is written')),
    strict: z
      .optional(z.partialRecord(z.enum(['emptyPrd', 'ownEvidence']), z.boolean()))
      .check(z.describe('Each rule of strict mode, switched on or off alone')),
  });

export type Options = Infer<typeof optionsSchema>;
export type Planning = Context<Options>;
export type InRun = RunContext<Options>;

/** A worker of `keelson run` has one task and a copy of the plan, which was checked before it started. */
export const enforces = ({ options, project, env }: Planning, rule: keyof NonNullable<Options['strict']>): boolean =>
  !env.KEELSON_TASK && (options.strict?.[rule] ?? project.mode === 'strict');
