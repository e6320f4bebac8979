import { definePacket, type Infer } from '@keelson/protocol';
import * as z from 'zod/mini';

export * from './spine/normal-plan.ts';
export * from './spine/scope.ts';

export const CHANGE_KINDS = ['fix', 'feature', 'refactor'] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

const words = () => z.string().check(z.trim(), z.minLength(1));
const sentence = () => words().check(z.maxLength(2_000));

/** What only a reader of the request can know. Each field is a flag of `keelson finish`. */
export const statementsSchema = () =>
  z.object({
    kind: z
      .optional(z.enum(CHANGE_KINDS))
      .check(z.describe('what the change is; a refactor keeps behaviour as it was')),
    wrongTest: z
      .optional(words())
      .check(z.describe('why a test that was failing had to be changed; the user sees this')),
    untested: z.optional(sentence()).check(z.describe('why no test comes with the change; the user sees this')),
    ordered: z
      .optional(z.array(sentence()))
      .check(z.describe("the user's own words that order a test skipped, removed, changed or left failing")),
    done: z
      .optional(z.array(sentence()))
      .check(z.describe('where an item of the request or a ticked box is done, as "2: src/cart.js"; may be repeated')),
    lesson: z.optional(words()).check(z.describe('after a failure: its cause and what to do instead, in one line')),
    remember: z
      .optional(z.array(words()))
      .check(z.describe('a correction or fact of the user that holds for later sessions; may be repeated')),
  });
export type Statements = Infer<typeof statementsSchema>;

/** A statement can lower a verdict or explain a finding. It never stands in for evidence. */
export const StatementsPacket = definePacket({
  id: 'keelson.dev/statementsPacket/v1',
  stage: 'Execution',
  optional: true,
  schema: statementsSchema,
});

/** Strict, as a misspelt `check` would quietly leave the criterion unchecked. */
const criterion = () => z.strictObject({ text: words(), check: z.optional(words()) });

export const planSchema = () =>
  z.object({
    outcome: words().check(z.describe('What will be true when the work is done')),
    criteria: z
      .array(criterion())
      .check(z.minLength(1), z.describe('How to tell. `check` is a shell command that must exit 0')),
    nonGoals: z.optional(z.array(words())),
    files: z
      .array(z.object({ path: words(), why: words() }))
      .check(z.describe('Every file to change, relative to the project')),
    unknowns: z.optional(z.array(words())),
    outsideFacts: z
      .optional(z.array(words()))
      .check(z.describe('Facts from outside the project that the work rests on')),
    tasks: z.optional(
      z.array(
        z.object({
          id: words(),
          subject: words(),
          files: z.array(words()),
          dependsOn: z.optional(z.array(words())),
          owner: z.optional(words()),
          exec: z.optional(words()),
          check: z.optional(words()),
          output: z.optional(z.record(z.string(), z.unknown())),
          browser: z.optional(z.boolean()),
          estimate: z.optional(z.number().check(z.positive())),
        }),
      ),
    ),
  });
export type Plan = Infer<typeof planSchema>;

export const PlanPacket = definePacket({
  id: 'keelson.dev/planPacket/v1',
  stage: 'Critical',
  optional: true,
  schema: planSchema,
});

/** The names of its commands. */
export const PLAN = 'plan';
export const FINISH = 'finish';
