// What the agent states. It is all judgement: what was read, and when, is never its to say.
import type { Infer } from '@keelson/plugin-kit';
import * as z from 'zod/mini';

const words = () => z.string().check(z.trim(), z.minLength(1), z.maxLength(1_000));
const list = <Item extends z.ZodMiniType>(item: Item, least = 0) =>
  z.array(item).check(z.minLength(least), z.maxLength(30));

/** Strongest first. */
const SOURCE_CLASSES = ['official', 'source_code', 'maintainer', 'independent', 'community'] as const;
const IMPACTS = ['owner', 'route', 'scope', 'risk', 'acceptance', 'blocker', 'rejected_path'] as const;
/** By the cost of a failure, highest first. */
export const RISK_LANES = ['runtime_compatibility', 'execution_state', 'review_closure', 'localization'] as const;

export const planSchema = () =>
  z.object({
    question: words(),
    decisionUse: words().check(z.describe('what the answer will decide')),
    searchAngles: list(z.object({ angle: words(), keywords: list(words(), 1), expectedCoverage: words() })),
    keySources: z._default(list(words()), []).check(z.describe('the pages or files to read in full')),
    sourceClasses: z._default(list(z.enum(SOURCE_CLASSES), 1), ['official', 'independent']),
    stopCondition: z.optional(words()),
  });
export type Plan = Infer<typeof planSchema>;

const claimSchema = () =>
  z.object({
    claim: words(),
    sources: list(words()).check(z.describe('URLs, file paths, or commands such as `gh pr view 12`')),
    angle: z.optional(z.int().check(z.gte(1))).check(z.describe('the number of the angle that it answers')),
    impact: z.optional(z.object({ on: z.enum(IMPACTS), change: words() })),
    counterevidence: z._default(
      list(z.object({ source: words(), says: words(), resolution: z.optional(words()) })),
      [],
    ),
    falsification: z.optional(words()).check(z.describe('what you looked for that would have disproved it')),
    inference: z.optional(z.boolean()).check(z.describe('no source says it: you concluded it')),
  });
export type Claim = Infer<typeof claimSchema>;

export const claimsSchema = () => z.object({ claims: list(claimSchema(), 1) });

export const decisionSchema = () =>
  z.object({
    kind: z.enum(['pr', 'issue', 'release']),
    recommendation: words(),
    state: list(z.object({ source: words(), says: words() }), 1).check(z.describe('the facts that can change')),
    claims: list(claimSchema(), 1),
    riskLanes: list(z.enum(RISK_LANES), 1).check(z.describe('the primary one, and at most one more')),
    nextAction: words(),
  });
export type Recommendation = Infer<typeof decisionSchema>;
