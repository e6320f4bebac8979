// Checks what a plugin returned, and turns it into facts. A plugin may be plain JavaScript, so nothing is trusted.

import {
  type Contribution,
  idOf,
  type PacketDraft,
  type Plugin,
  type RunState,
  stageDue,
} from '@keelson/contracts/kernel';
import {
  type Block,
  choiceAnswerSchema,
  choiceSchema,
  describeProblems,
  type Fact,
  type FactOf,
  findingSchema,
  type Mode,
  type Objection,
  objectionSchema,
  PACKET_ID,
  type Schema,
  type Stage,
  stagesFrom,
  type Text,
  textOf,
  validate,
  waiverSchema,
} from '@keelson/protocol';
import { messages } from './messages.ts';

/** Packets are part of the snapshot that every hook reads. */
const MAX_PACKET_CHARS = 1_000_000;

const breach = (what: Text): Error => new Error(textOf(what));

async function checked<Value>(what: string, schema: Schema<Value>, value: unknown): Promise<Value> {
  const result = await validate(schema, value);
  if (!result.ok) throw breach(messages.invalid({ what, problems: describeProblems(result.problems) }));
  return result.value;
}

export function checkedText(text: Text): Text {
  if (typeof text === 'string' || typeof text?.text === 'string') return text;
  throw breach(messages.notText());
}

async function checkedData({ id, schema }: { id: string; schema?: Schema }, data: unknown): Promise<unknown> {
  const value = schema ? await checked(id, schema, data) : data;
  if (JSON.stringify(value ?? null).length > MAX_PACKET_CHARS) throw breach(messages.packetTooLarge({ id }));
  return value;
}

async function packetFact({ type, data, origin = 'derived' }: PacketDraft, plugin: Plugin): Promise<Fact> {
  const declared = plugin.provides?.find(({ id }) => id === idOf(type));
  if (!declared) throw breach(messages.notProvided({ id: idOf(type) }));
  const { id, stage } = declared;
  const value = await checkedData(declared, data);
  return { type: 'packet', packet: { type: id, stage, origin, producer: plugin.name, status: 'present', data: value } };
}

async function eventFact({ type, data }: NonNullable<Contribution['events']>[number], plugin: Plugin): Promise<Fact> {
  const declared = plugin.publishes?.find(({ id }) => id === idOf(type) && PACKET_ID.test(id));
  if (!declared) throw breach(messages.notPublished({ id: idOf(type) }));
  return { type: 'event', plugin: plugin.name, event: declared.id, data: await checkedData(declared, data) };
}

const LISTS = [
  'packets',
  'events',
  'findings',
  'waivers',
  'context',
  'directions',
  'notices',
  'touched',
  'choices',
  'answers',
] as const;

/** All or nothing. A finding from outside a stage counts for Review. */
export async function factsOf(
  contribution: Contribution,
  from: Plugin,
  mode: Mode,
  stage: Stage = 'Review',
): Promise<Fact[]> {
  const { packets = [], findings = [], waivers = [], context = [], notices = [], records, touched } = contribution;
  const single = LISTS.find((field) => contribution[field] && !Array.isArray(contribution[field]));
  if (single) throw new Error(`\`${single}\` must be a list`);
  const plugin = from.name;
  const facts: Fact[] = [];
  for (const draft of packets) facts.push(await packetFact(draft, from));
  for (const draft of contribution.events ?? []) facts.push(await eventFact(draft, from));
  for (const finding of findings) {
    facts.push({ type: 'finding', plugin, stage, finding: await checked('finding', findingSchema, finding) });
  }
  for (const waiver of waivers) facts.push({ type: 'waiver', waiver: await checked('waiver', waiverSchema, waiver) });
  if (contribution.base) facts.push({ type: 'rebased', base: String(contribution.base) });
  if (touched) facts.push({ type: 'touched', paths: touched.map(String) });
  if (records && Object.keys(records).length > 0) {
    facts.push({ type: 'records', plugin, values: JSON.parse(JSON.stringify(records)) });
  }
  const told = mode === 'observe' ? context : [...context, ...(contribution.directions ?? [])];
  facts.push(...told.map((text): Fact => ({ type: 'context', plugin, text: checkedText(text) })));
  facts.push(...notices.map((text): Fact => ({ type: 'notice', plugin, text: checkedText(text) })));
  return facts;
}

type ChoiceFact = FactOf<'choice.asked' | 'choice.answered'>;

/** A choice that stands or has its answer is not asked again, and an answer is to an option that was offered. */
export async function choiceFacts(
  contribution: Contribution,
  { name: plugin }: Plugin,
  state: RunState,
  during?: Stage,
): Promise<ChoiceFact[]> {
  const stage = during ?? stageDue(state) ?? 'Evolution';
  const known = (id: string) => state.choices?.find((choice) => choice.id === id);
  const facts: ChoiceFact[] = [];
  for (const given of contribution.choices ?? []) {
    const choice = await checked('choice', choiceSchema, given);
    const earlier = known(choice.id);
    if (earlier && (earlier.answer || !earlier.lapsed)) continue;
    const deferred = choice.deferred || stagesFrom('Meta-Review').includes(stage) || undefined;
    facts.push({ type: 'choice.asked', plugin, stage, choice: { ...choice, deferred } });
  }
  for (const given of contribution.answers ?? []) {
    const answer = await checked('answer', choiceAnswerSchema, given);
    const fits = known(answer.choice)?.options.some(({ id }) => id === (answer.option ?? id));
    if (!fits) throw breach(messages.notAsked({ choice: answer.choice }));
    facts.push({ type: 'choice.answered', plugin, answer });
  }
  return facts;
}

export async function blocksOf(result: unknown, plugin: string, stage: Stage): Promise<Block[]> {
  const blocks: Block[] = [];
  for (const raised of [result].flat()) {
    blocks.push(asBlock(await checked('objection', objectionSchema, raised), plugin, stage));
  }
  return blocks;
}

export function asBlock(objection: Objection, plugin: string, stage: Stage): Block {
  return {
    ...objection,
    plugin,
    verdict: objection.verdict ?? 'deny',
    returnToStage: objection.returnToStage ?? stage,
    repairOwner: objection.repairOwner ?? 'agent',
    allowedNextAction: objection.allowedNextAction ?? messages.allowedByDefault(),
    forbiddenRetry: objection.forbiddenRetry ?? messages.forbiddenByDefault(),
  };
}
