import { definePacket, type Infer } from '@keelson/protocol';
import * as z from 'zod/mini';

export const CHANGE_KINDS = ['fix', 'feature', 'refactor'] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

const words = () => z.string().check(z.trim(), z.minLength(1), z.maxLength(2_000));

/** What only a reader of the request can know. Each field is a flag of `keelson finish`. */
export const statementsSchema = () =>
  z.object({
    kind: z
      .optional(z.enum(CHANGE_KINDS))
      .check(z.describe('what the change is; a refactor keeps behaviour as it was')),
    untested: z.optional(words()).check(z.describe('why no test comes with the change; the user sees this')),
  });
export type Statements = Infer<typeof statementsSchema>;

/** A statement can lower a verdict or explain a finding. It never stands in for evidence. */
export const StatementsPacket = definePacket({
  id: 'keelson.dev/statementsPacket/v1',
  stage: 'Execution',
  optional: true,
  schema: statementsSchema,
});
