// What later stages want to know of a request, besides its path.

import type { FAN_OUT_SIGNALS, TaskClassification } from '@keelson/contracts/intake';
import type { DataOf } from '@keelson/plugin-kit';
import { clausesIn, type Prompt } from './clauses.ts';
import type { Pattern } from './phrases/pattern.ts';
import { anyOf, type Signals, type Topic } from './phrases/phrasebook.ts';
import { PLATFORM } from './phrases/terms.ts';

type Classification = DataOf<typeof TaskClassification>;
export type FanOutSignal = (typeof FAN_OUT_SIGNALS)[number];

/** The words that give the signal, if any do. */
export function signalIn({ sentences }: Prompt, signal: keyof Signals): string | undefined {
  for (const { plain, clauses, book } of sentences) {
    // These two are about a whole order, after its courtesies.
    const isOrder = signal === 'wishful' || signal === 'irreversible';
    const match = book.signals[signal].exec(isOrder ? (clauses[0]?.text ?? '') : plain);
    if (match) return match[0].replaceAll('¤', '');
  }
  return undefined;
}

const textOf = ({ sentences }: Prompt): string => sentences.map(({ plain }) => plain).join('\n');
const distinct = (text: string, pattern: Pattern): string[] => [...new Set(pattern.all(text))];

const FORCED = anyOf`(?:^|\s)[/$](?:keelson|meta-theory)(?![\w/.-])|(?:^|\n|\b(?:run|execute|use) )meta[- ]theory\b|元理论`;

/** The word with which the user demands a governed run, if any. */
export const forcingWord = (prompt: Prompt): string | undefined => FORCED.exec(textOf(prompt))?.[0].trim();

const CROSS_CHECK = anyOf`\bcross[- ]?check|\bs[kc]eptics\b|\badversarial review|\bsecond opinion|交叉(?:验证|检查|核对)|对抗(?:审查|验证)`;

export const asksCrossCheck = (prompt: Prompt): boolean => CROSS_CHECK.test(textOf(prompt));

export function flowOf(prompt: Prompt, works: boolean, outside: boolean): Classification['flow'] {
  if (signalIn(prompt, 'agentWork')) return 'B';
  if (signalIn(prompt, 'promptWork')) return 'A';
  if (signalIn(prompt, 'review') || signalIn(prompt, 'decision')) return 'D';
  if (signalIn(prompt, 'strategy')) return 'E';
  return outside || !works || /\bmcp\b/.test(textOf(prompt)) ? 'C' : 'E';
}

export function decisionOf(prompt: Prompt): Classification['decision'] {
  const asked = signalIn(prompt, 'decision');
  if (!asked) return undefined;
  if (/releas|ship|publish|go.no|发[布版]|上线|リリース|릴리|배포/.test(asked)) return 'release';
  if (/merg|合|マージ|머지|병합/.test(asked) || /\bprs?\b|pull request/.test(textOf(prompt))) return 'pr';
  return 'issue';
}

const FILE = anyOf`(?<![\w./¤-])[\w./-]+\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|c|cpp|h|swift|vue|sql|sh)\b`;
const SYSTEM = anyOf`\b(?:${PLATFORM}|ios|android|claude code|codex|openclaw)\b`;

export const filesIn = (prompt: Prompt): string[] =>
  distinct(textOf(prompt), FILE).filter((name) => !/^(?:node|next|vue)\.js$/.test(name));

/** Work on these has sides that different owners check. */
const MANY_SIDED: readonly Topic[] = ['security', 'release', 'hooks', 'cross-platform'];

/** Why the work could be shared among lanes, each with the words or the count that showed it. */
export function fanOutOf(prompt: Prompt, works: boolean, topics: Topic[]): [FanOutSignal, string][] {
  const text = textOf(prompt);
  const several = (items: string[]): string | undefined =>
    items.length >= 2 ? items.slice(0, 4).join(', ') : undefined;
  const changes = clausesIn(prompt).filter(({ act }) => act === 'change').length;
  const signals: [FanOutSignal, string | undefined][] = [
    ['explicit', signalIn(prompt, 'parallel') ?? forcingWord(prompt)],
    ['items', several(distinct(text, anyOf`#\d+`))],
  ];
  if (works) {
    signals.push(
      ['files', several(filesIn(prompt))],
      ['changes', changes >= 3 ? String(changes) : undefined],
      ['platforms', several(distinct(text, SYSTEM))],
      ['sensitive', topics.find((topic) => MANY_SIDED.includes(topic))],
      ['repeated_failure', signalIn(prompt, 'repeated')],
      ['feedback', signalIn(prompt, 'feedback')],
    );
  }
  return signals.filter((signal): signal is [FanOutSignal, string] => signal[1] !== undefined);
}

/** Not an address, a file that the host attaches, a scoped package or a call of a decorator. */
const DISCIPLINE = /(?<![\w.@/¤-])@([a-z][\w-]{0,39})(?![\w/(@-]|\.\w)/g;
const ANNOTATIONS =
  /^(?:param|returns?|deprecated|override|test|media|import|apply|property|ts-[\w-]+|type|throws|latest|next|staticmethod|classmethod|dataclass|keyframes)$/;

/** From the text as written: an annotation is told by its capital, and code by its backticks. */
export function disciplinesOf({ sentences }: Prompt): string[] {
  if (!sentences.some(({ text }) => text.includes('@'))) return [];
  const text = sentences.map((sentence) => sentence.text.replace(/`[^`]*`|"[^"]*"/g, '')).join('\n');
  return [...new Set([...text.matchAll(DISCIPLINE)].map(([, name = '']) => name))].filter(
    (name) => !ANNOTATIONS.test(name),
  );
}
