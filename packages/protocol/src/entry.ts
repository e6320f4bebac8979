import * as z from 'zod/mini';
import { TOOL_KINDS, usesSchema } from './action.ts';
import { choiceAnswerSchema, choiceSchema } from './choice.ts';
import { blockSchema, findingSchema, waiverSchema } from './finding.ts';
import { textSchema } from './message.ts';
import { packetSchema } from './packet.ts';
import type { Infer } from './schema.ts';
import { MODES, RUN_KINDS, STAGE_ENDINGS, STAGES, VERDICTS } from './vocabulary.ts';

export const LOG_VERSION = 2;

/**
 * What became of an objection. `released`: the agent was let go without complying.
 * `observed`: it would have blocked, in another mode.
 */
export const RULINGS = ['deny', 'ask', 'halt', 'released', 'observed', 'waived'] as const;
export type Ruling = (typeof RULINGS)[number];

/** One fact about a run. Readers skip types and fields that they do not know. */
export const factSchema = () => {
  const maybe = z.optional(z.string());
  const stage = z.enum(STAGES);
  const fact = <const Type extends string, Shape extends z.core.$ZodShape>(type: Type, shape: Shape) =>
    z.object({ type: z.literal(type), ...shape });
  return z.discriminatedUnion('type', [
    fact('run.opened', {
      id: z.string(),
      host: z.string(),
      session: z.string(),
      request: z.string(),
      mode: z.enum(MODES),
      /** Without it, the kind follows from the host. A work order or a lane's assignment then tells more. */
      kind: z.optional(z.enum(RUN_KINDS)),
      /** The tree that the run's changes are measured from. */
      base: maybe,
      /** Where the work happens, when that is not the project's own folder. */
      workdir: maybe,
      /** The session's run before this one. */
      previous: maybe,
    }),
    fact('run.closed', { verdict: z.enum(VERDICTS), tree: maybe, reason: z.optional(textSchema()) }),
    fact('stage.entered', { stage }),
    fact('stage.ended', { stage, status: z.enum(STAGE_ENDINGS), notes: z.array(textSchema()) }),
    fact('stage.returned', { stage, reason: textSchema() }),
    fact('action', {
      action: z.string(),
      /** The host's id for the call or prompt. An action that comes twice with one id is logged once. */
      id: maybe,
      subagent: maybe,
      tool: maybe,
      kind: z.optional(z.enum(TOOL_KINDS)),
      paths: z.optional(z.array(z.string())),
      uses: z.optional(usesSchema()),
      /** The prompt or the command, with secrets redacted. */
      text: maybe,
      outcome: maybe,
    }),
    fact('objection', {
      block: blockSchema(),
      ruling: z.enum(RULINGS),
      /** The event that it was raised against. */
      event: z.string(),
      /** Present when the block counts towards the limit on repeats. */
      strike: z.optional(z.object({ call: maybe, input: maybe, batch: maybe })),
    }),
    fact('answer', { to: z.string(), outcome: z.enum(['ask', 'deny', 'halt']), reason: z.string() }),
    fact('packet', { packet: packetSchema() }),
    fact('finding', { plugin: z.string(), stage, finding: findingSchema() }),
    fact('rebased', { base: z.string() }),
    fact('touched', { paths: z.array(z.string()) }),
    fact('records', { plugin: z.string(), values: z.record(z.string(), z.unknown()) }),
    /** `held` was raised by a command, whose output only the agent sees. The next hook shows it. */
    fact('notice', { plugin: z.string(), text: textSchema(), held: z.optional(z.boolean()) }),
    fact('context', { plugin: z.string(), text: textSchema() }),
    fact('event', { plugin: z.string(), event: z.string(), data: z.optional(z.unknown()) }),
    fact('waiver', { waiver: waiverSchema() }),
    fact('choice.asked', { plugin: z.string(), stage, choice: choiceSchema() }),
    fact('choice.answered', { plugin: z.string(), answer: choiceAnswerSchema() }),
    fact('degraded', { plugin: z.string(), event: z.string(), reason: textSchema(), timedOut: z.boolean() }),
  ]);
};
export type Fact = Infer<typeof factSchema>;
export type FactOf<Type extends Fact['type']> = Extract<Fact, { type: Type }>;

/** `hash` covers the line up to the hash field, and `prev`, which is the hash of the line before. */
const linkSchema = () =>
  z.object({ v: z.number(), seq: z.number(), at: z.string(), prev: z.string(), hash: z.string() });

/** A line of a run's log. */
export const entrySchema = () => z.intersection(linkSchema(), factSchema());
export type Entry = Infer<typeof linkSchema> & Fact;
