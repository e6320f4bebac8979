import * as z from 'zod/mini';
import { textSchema } from './message.ts';
import type { Infer } from './schema.ts';
import { SEVERITIES, STAGES } from './vocabulary.ts';

/** Something wrong with the work. A high or critical one blocks its stage until it is fixed or a person waives it. */
export const findingSchema = () =>
  z.object({
    code: z.string(),
    severity: z.enum(SEVERITIES),
    message: textSchema(),
    file: z.optional(z.string()),
    line: z.optional(z.number()),
    /** The reason that a person gave for accepting this one finding. It then blocks nothing. */
    accepted: z.optional(z.string()),
  });
export type Finding = Infer<typeof findingSchema>;

export const isSerious = ({ severity, accepted }: Pick<Finding, 'severity' | 'accepted'>): boolean =>
  (severity === 'critical' || severity === 'high') && accepted === undefined;

/** A plugin's reason to stop an action or a stage. */
export const objectionSchema = () =>
  z.object({
    /** Names the rule. The user waives by it. */
    code: z.string(),
    /** What the rule is about this time, such as a path. The same code and subject are the same reason. */
    subject: z.optional(z.string()),
    message: textSchema(),
    /** The exact call or step that removes the objection. */
    repairAction: textSchema(),
    /** `ask` lets the user decide. The default is `deny`. */
    verdict: z.optional(z.enum(['deny', 'ask'])),
    /** The command that the repair takes, such as `finish`. While its plugin is off, the objection is dropped. */
    repairWith: z.optional(z.string()),
    /** It reports work that failed, such as a test, and is no rule. So it ends its stage in `observe` mode too. */
    failure: z.optional(z.boolean()),
    returnToStage: z.optional(z.enum(STAGES)),
    repairOwner: z.optional(z.enum(['agent', 'user'])),
    allowedNextAction: z.optional(textSchema()),
    forbiddenRetry: z.optional(textSchema()),
  });
export type Objection = Infer<typeof objectionSchema>;

/** An objection as the log holds it: with its plugin, and every default filled in. */
export const blockSchema = () =>
  z.extend(objectionSchema(), {
    plugin: z.string(),
    verdict: z.enum(['deny', 'ask']),
    returnToStage: z.enum(STAGES),
    repairOwner: z.enum(['agent', 'user']),
    allowedNextAction: textSchema(),
    forbiddenRetry: textSchema(),
  });
export type Block = Infer<typeof blockSchema>;

/** A person's leave to pass one rule in one run. Without a subject it covers every subject. */
export const waiverSchema = () => z.object({ code: z.string(), subject: z.optional(z.string()), reason: z.string() });
export type Waiver = Infer<typeof waiverSchema>;

export const waiverFor = (waivers: readonly Waiver[], code: string, subject?: string): Waiver | undefined =>
  waivers.find((waiver) => waiver.code === code && (waiver.subject === undefined || waiver.subject === subject));
