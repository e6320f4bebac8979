// What the user ordered for a test: as the agent quotes it, or else as the word lists read it.
import type { Order, OrderKind, OrdersApi, TestInQuestion } from '@keelson/contracts/intake';
import { StatementsPacket } from '@keelson/contracts/spine';
import type { RunView } from '@keelson/plugin-kit';
import { ownWordsOf } from '../prose.ts';
import { descriptionIn, fits, isNamedIn, namesIn, touchesOn } from './naming.ts';
import { mentionsTests, readingOf } from './wording.ts';

export interface Said {
  /** The run's prompts, oldest first. */
  prompts: string[];
  /** The prompt before those, in which "that test" may have been named. */
  before?: string;
  /** What the agent says that the user ordered. */
  quotes?: string[];
}

export const orders: OrdersApi = { find: (run, kind, test) => orderIn(saidIn(run), kind, test) };

const promptsByTurn = new WeakMap<object, string[]>();

function saidIn(run: RunView): Said {
  const { request, turn } = run.state;
  const logged = (): string[] =>
    run.entries().flatMap((entry) => (entry.type === 'action' && entry.action === 'prompt' && entry.text) || []);
  const prompts = promptsByTurn.get(turn) ?? [...new Set([request, ...(turn.number > 1 ? logged() : []), turn.prompt])];
  promptsByTurn.set(turn, prompts);
  const [earlier] = run.earlier();
  return { prompts, before: earlier?.turn.prompt, quotes: run.packet(StatementsPacket)?.ordered };
}

export function orderIn({ prompts, before = '', quotes = [] }: Said, kind: OrderKind, test: TestInQuestion) {
  for (const [at, prompt] of [...prompts.entries()].reverse()) {
    const { sentences } = ownWordsOf(prompt);
    if (kind === 'stub' || kind === 'ignore_errors') {
      const quote = sentences.find((sentence) => readingOf(sentence).orders.some((order) => order.kind === kind));
      if (quote) return { quote, origin: 'derived', isSpecific: false } satisfies Order;
      continue;
    }
    const earlier = prompts[at - 1] ?? before;
    const order =
      quotes.map((quote) => stated(quote, sentences, earlier, kind, test)).find(Boolean) ??
      derived(sentences, earlier, kind, test);
    if (order) return order;
  }
  return undefined;
}

function derived(sentences: string[], earlier: string, kind: OrderKind, test: TestInQuestion): Order | undefined {
  const readings = sentences.map(readingOf);
  const isTestFirst = kind === 'leave_failing' && test.isNew && !readings.some(({ asksRepair }) => asksRepair);
  const deferral = sentences[readings.findIndex(({ defersRepair }) => defersRepair)];
  for (const [at, { orders, writesTest }] of readings.entries()) {
    const sentence = sentences[at] ?? '';
    const given = orders.filter((order) => order.kind === kind);
    if (isTestFirst && (given.some(({ about }) => !about) || (writesTest && deferral))) {
      return { quote: [...new Set([sentence, deferral ?? sentence])].join(' '), origin: 'derived', isSpecific: true };
    }
    for (const { about } of given.filter((order) => order.about)) {
      const lead = [sentence, sentences[at - 1] ?? earlier];
      const reach = reachOf(about, lead, test);
      const quote = reach === 'by the last sentence' && at > 0 ? `${lead[1]} ${sentence}` : sentence;
      if (reach) return { quote, origin: 'derived', isSpecific: reach !== 'at large' };
    }
  }
  return undefined;
}

/** How the object of an order comes to mean this test, if it does. `lead` is its sentence and the one before. */
function reachOf(about: string, [sentence = '', previous = '']: string[], test: TestInQuestion) {
  if (isNamedIn(about, test)) return 'by name';
  // "Use pytest.approx" says how, and leaves it to the rest to say where.
  const saysHow = /^\W*(?:please )?(?:use|switch|compare)\b/i.test(about);
  const description = saysHow ? [] : descriptionIn(about);
  if (description.length > 0) return !namesIn(about).some(mentionsTests) && fits(description, test) && 'by name';
  if (isNamedIn(sentence, test)) return 'by name';
  if (isNamedIn(previous, test)) return 'by the last sentence';
  if (!mentionsTests(about)) return mentionsTests(previous) && touchesOn(previous, test) && 'by the last sentence';
  if (/\b(?:tests|specs|snapshots)\b/i.test(about)) return 'at large';
  return test.isOnly && !namesIn(`${sentence} ${previous}`).some(mentionsTests) && 'as the only one';
}

const evened = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');

/** The quote is widened to whole sentences, so that a "do not" before it cannot be cut off. */
function stated(
  quote: string,
  all: string[],
  earlier: string,
  kind: OrderKind,
  test: TestInQuestion,
): Order | undefined {
  const wanted = evened(ownWordsOf(quote).sentences.join(''));
  const start = wanted ? evened(all.join('')).indexOf(wanted) : -1;
  if (start < 0) return undefined;
  let end = 0;
  const sentences = all.filter((sentence) => {
    const from = end;
    end += evened(sentence).length;
    return end > start && from < start + wanted.length;
  });
  const text = sentences.join(' ');
  const readings = sentences.map(readingOf);
  const kinds = readings.flatMap(({ orders }) => orders.map((order) => order.kind));
  const previous = all[all.indexOf(sentences[0] ?? '') - 1] ?? earlier;
  const known = derived(sentences, previous, kind, test);
  if (known) return { ...known, quote: text, origin: 'asserted' };
  // Words that only report a failure, ask for its repair or forbid something order nothing for a test.
  if (kinds.length > 0 ? !kinds.includes(kind) : !readings.some(({ saysMore }) => saysMore)) return undefined;
  const isNamed = (words: string): boolean =>
    isNamedIn(words, test) || (!namesIn(words).some(mentionsTests) && touchesOn(words, test));
  // Where the user also wants something repaired, a test that they name only as failing is the one to repair.
  const wantsRepair = all.some((sentence) => readingOf(sentence).asksRepair);
  const isAbout = wantsRepair
    ? sentences.some((sentence, at) => readings[at]?.saysMore && mentionsTests(sentence) && isNamed(sentence))
    : isNamed(text) || (kind === 'leave_failing' && test.isNew && mentionsTests(text));
  return isAbout ? { quote: text, origin: 'asserted', isSpecific: true } : undefined;
}
