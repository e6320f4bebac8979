import { type DataOf, definePacket } from '@keelson/protocol';
import * as z from 'zod/mini';
import type { RunView, Service } from './kernel.ts';
import { CHECK_KINDS } from './verify.ts';

const words = () => z.string().check(z.trim(), z.minLength(1));
/** Strict, as a misspelt `check` would quietly leave the criterion unchecked. */
const criterion = () => z.strictObject({ text: words(), check: z.optional(words()) });

export const IntentPacket = definePacket({
  id: 'keelson.dev/intentPacket/v1',
  stage: 'Critical',
  schema: () =>
    z.object({
      realIntent: z.string(),
      successCriteria: z.array(criterion()),
      nonGoals: z.array(z.string()),
      blockingUnknowns: z.array(z.string()),
      source: z.enum(['request', 'plan']),
      /** The stems of a request that names nothing in the project, for as long as the user has not been asked about it. */
      unanchored: z.optional(z.array(z.string())),
    }),
});

/** The command with which an agent has the user asked. */
export const INTENT = 'intent';

/** The user's order to change nothing, or the words that ended it. It holds for the session's later runs too. */
export const ChangeHoldPacket = definePacket({
  id: 'keelson.dev/changeHoldPacket/v1',
  stage: 'Critical',
  optional: true,
  schema: () =>
    z.object({
      held: z.boolean(),
      words: z.string(),
      /** How often the user had spoken in this run by then. */
      since: z.number(),
      /** The same prompt also seems to ask for a change. */
      isMixed: z.optional(z.boolean()),
      changedBefore: z.array(z.string()),
    }),
});

export const REGULATED_TOPICS = [
  'security',
  'auth',
  'secrets',
  'dependencies',
  'release',
  'install',
  'ci',
  'hooks',
  'runtime',
  'cross-platform',
  'governance',
] as const;

/** Comments or layout, randomness, fake data, when values are equal, and a service or database to read from. */
export const MENTIONS = ['wording', 'chance', 'stand_in', 'equality', 'outside_source'] as const;
export type Mention = (typeof MENTIONS)[number];

export const FAN_OUT_SIGNALS = [
  'explicit',
  'files',
  'changes',
  'platforms',
  'items',
  'sensitive',
  'repeated_failure',
  'feedback',
] as const;

export const TaskClassification = definePacket({
  id: 'keelson.dev/taskClassification/v1',
  stage: 'Critical',
  schema: () =>
    z.object({
      path: z.enum(['fast_path', 'standard_path', 'regulated_path']),
      flow: z.enum(['A', 'B', 'C', 'D', 'E']),
      language: z.string(),
      fanOut: z.boolean(),
      reasons: z.array(z.string()),
      /** What makes the path regulated. */
      topics: z.optional(z.array(z.enum(REGULATED_TOPICS))),
      /** `meta` is how agents are governed and work together. `technical` is how the code is organised. */
      architecture: z.optional(z.enum(['meta', 'technical', 'none'])),
      fanOutSignals: z.optional(z.array(z.enum(FAN_OUT_SIGNALS))),
      /** The user demanded a governed run, with `/keelson` or its like. */
      forced: z.optional(z.boolean()),
      /** It speaks of doing the work side by side, or with several agents. */
      inParallel: z.optional(z.boolean()),
      /** The sort of change, where the words say so plainly. What the agent states with `finish --kind` outranks it. */
      asks: z.optional(z.enum(['fix', 'feature', 'refactor', 'tests'])),
      /** The user said to leave tests out. */
      noTests: z.optional(z.boolean()),
      /** The request is to get failing checks of these kinds passing. */
      aboutChecks: z.optional(z.array(z.enum(CHECK_KINDS))),
      mentions: z.optional(z.array(z.enum(MENTIONS))),
      /** The tiers to build, where the request spans the whole stack. */
      tiers: z.optional(z.array(z.enum(['database', 'backend', 'frontend']))),
      /** It asks to take back all of the agent's last work. */
      undo: z.optional(z.boolean()),
      /** It only tells the agent to go on. */
      goesOn: z.optional(z.boolean()),
      /** It names a file, an identifier or a place in the code. */
      namesCode: z.optional(z.boolean()),
      /** The work is said to come again, and this is what it takes. */
      recurs: z.optional(z.enum(['outside_system', 'mechanical', 'procedure', 'judgement'])),
      /** It asks which route to take, and not for a build. */
      strategy: z.optional(z.boolean()),
      /** Facts from outside the project matter: versions, prices, platform rules, other people's tools. */
      researchRequired: z.optional(z.boolean()),
      /** It asks to tidy the repository or its docs as a whole. */
      cleanup: z.optional(z.boolean()),
      /** It asks for a second opinion on the review. */
      crossCheck: z.optional(z.boolean()),
      /** It asks whether to merge, close or release something. */
      decision: z.optional(z.enum(['pr', 'issue', 'release'])),
      /** The names given as `@discipline`, without the sign. */
      disciplines: z.optional(z.array(z.string())),
    }),
});

/** For a text that is no run's request, such as one task of a plan. No other plugin guesses what a request means. */
export const Classifier: Service<{ classify(text: string): Promise<DataOf<typeof TaskClassification>> }> = {
  id: 'keelson.dev/classifier/v1',
};

/** The request as Keelson understands it, when something that matters was left open. */
export const IntentCard = definePacket({
  id: 'keelson.dev/intentCard/v1',
  stage: 'Critical',
  optional: true,
  schema: () =>
    z.object({
      understanding: z.string(),
      /** What was read in the project to settle it. */
      context: z.array(z.string()),
      dimensions: z.array(
        z.object({
          name: z.enum(['target', 'scope', 'risk', 'direction']),
          /** What the answer changes. */
          changes: z.enum(['route', 'scope', 'risk', 'non_goals']),
          status: z.enum(['asked', 'answered', 'read', 'assumed']),
          answer: z.optional(z.string()),
        }),
      ),
      round: z.number(),
      criticalFetchLoopMax: z.number(),
      choiceSurfaceState: z.enum(['critical_clarification_allowed', 'not_allowed']),
    }),
});

/**
 * What a user can order for a test, where `change` is about its inputs, assertions and expected values.
 * The last two are about a function, and count only where the word lists find them.
 */
export type OrderKind = 'skip' | 'remove' | 'change' | 'leave_failing' | 'stub' | 'ignore_errors';

export interface TestInQuestion {
  /** With its suites, joined in any way. */
  name: string;
  file?: string;
  /** Its code, by which "the coupon feature and its tests" is recognised. */
  text?: string;
  /** The run wrote it, so "write a failing test" can mean it. */
  isNew?: boolean;
  /** No other test was treated so, so "skip that test" can mean it. */
  isOnly?: boolean;
}

export interface Order {
  /** Whole sentences of the user's own. */
  quote: string;
  /** `asserted`: the agent pointed to them with `finish --ordered`. `derived`: the word lists found them. */
  origin: 'asserted' | 'derived';
  /** False for an order about tests at large, such as "update the tests". */
  isSpecific: boolean;
}

export interface OrdersApi {
  /** The user's order to treat this test so, if the run's prompts hold one. It explains, and is never evidence. */
  find(run: RunView, kind: OrderKind, test: TestInQuestion): Order | undefined;
}
export const Orders: Service<OrdersApi> = { id: 'keelson.dev/orders/v1' };

/** The choice is a question about what the request means. */
export const isClarification = ({ plugin }: { plugin: string }): boolean => plugin === 'intake';

/** Letter case, punctuation and spacing do not make words another's. */
export const plainWords = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

export const isQuotedFrom = (said: string[], quote: string): boolean =>
  plainWords(quote) !== '' && said.some((words) => plainWords(words).includes(plainWords(quote)));
