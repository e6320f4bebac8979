import { sensitivity } from '@keelson/workspace';
import { asWritten, type Prompt, type Sentence } from './clauses.ts';
import { namesIn } from './phrases/names.ts';
import type { Clause, Pair, Topic, Topics } from './phrases/phrasebook.ts';
import { TERMS } from './phrases/terms.ts';

export interface Regulation {
  topic: Topic;
  /** The words that showed it. */
  phrase: string;
}

/** A report of these counts even when the change that follows it names something else. */
const GRAVE: readonly Topic[] = ['security', 'auth', 'secrets'];

/** In a longer text, such as a pasted plan, what is merely stated is background. */
const MOST_SENTENCES_OF_A_REPORT = 5;

/** In more characters than these, two everyday cues meet by chance. */
const LONGEST_PAIRED = 240;

const PATH = /(?<![\w.¤-])(?:[\w.-]+\/)+[\w.-]*\w\.(?!md\b)\w+|\.github\/workflows\S*/g;

/** No wording makes these harmless: a key in the README has leaked all the same. */
const LEAK = /^(?:remove|scrub|redact|mask|strip|stop)\b|\bleak|hard-?coded|泄[露漏]|漏[洩え]|유출|노출/;

/** A red run is mended in the code. If the agent does touch a workflow, that file raises the path. */
const RUN_OUTCOME =
  /\b(?:red|green|failing|failed|broken|passing)\b|\b(?:fix|unbreak) (?:the |our )?ci\W*$|\bci (?:to )?(?:pass|fails\b)|[红绿挂赤緑]|失败了|落ちて|失敗して|빨간|깨졌|실패했/;
const RED_RUN = /\b(?:pipeline|job)s? (?:is |are |went |keeps? )?(?:red|failing|failed)\b/g;
const CI_SET_UP =
  /workflow|pipeline|config|ya?ml|\b(?:job|step|runner|matrix|cache|action)s?\b|配置|工作流|流水线|設定|ワークフロー|설정|워크플로/;

function topicsIn({ text }: Clause, sentence: Sentence): Regulation[] {
  const { book } = sentence;
  const whole = (book.aside ? text.split(book.aside)[0] : text) ?? '';
  const isHarmless = (topic: Topic, within: string, at: number, length: number): boolean =>
    !(topic === 'secrets' && LEAK.test(within)) &&
    (book.harmlessBefore.test(within.slice(0, at)) || book.harmlessAfter.test(within.slice(at + length)));

  const found: Regulation[] = [];
  // A path is judged by the table that will judge it when the file is touched.
  const judged = (path: string, at: number): string => {
    const topic = sensitivity(path.startsWith('.github') ? `${path}/_` : path) ?? namesIn(path)[0]?.topic;
    if (topic && !isHarmless(topic, whole, at, path.length)) found.push({ topic, phrase: path });
    return '_';
  };
  const said = whole.includes('/') ? whole.replace(PATH, judged) : whole;
  const words = book.decoys.replaceAll(said, '_');
  for (const { topic, name, at } of namesIn(words)) {
    if (!isHarmless(topic, words, at, name.length)) found.push({ topic, phrase: name });
  }
  for (const topics of [TERMS, book.topics]) {
    for (const [topic, pattern] of Object.entries(topics) as [Topic, NonNullable<Topics[Topic]>][]) {
      const match = pattern.exec(words);
      if (match && !isHarmless(topic, words, match.index, match[0].length)) found.push({ topic, phrase: match[0] });
    }
  }
  return found.map(({ topic, phrase }) => ({ topic, phrase: asWritten(phrase.trim(), sentence) }));
}

const isAboutWords = ({ text }: Clause, { book }: Sentence): boolean =>
  book.harmlessBefore.test(text) || book.harmlessAfter.test(text);

function firstPair(pairs: Pair[], words: string): Regulation | undefined {
  for (const [topic, ...cues] of pairs) {
    const one = cues[0].exec(words)?.[0];
    const other = one && cues[1].exec(words.replace(one, '_'))?.[0];
    if (other) return { topic, phrase: `${one} … ${other}`.replaceAll('¤', '') };
  }
  return undefined;
}

function pairedIn(sentences: Sentence[]): Regulation[] {
  for (const book of new Set(sentences.map(({ book }) => book))) {
    const said = sentences
      .flatMap(({ clauses }) => clauses.filter(({ act }) => act !== 'prohibition').map(({ text }) => text))
      .join(', ');
    const words = book.decoys.replaceAll(said, '_');
    const { unless, pairs } = book.leanings;
    const found = firstPair(book.pairs, words) ?? (unless.test(words) ? undefined : firstPair(pairs, words));
    if (found) return [found];
  }
  return [];
}

/** What makes a request for work regulated: the object of a change, or a reported problem that is to be repaired. */
export function regulationsOf(prompt: Prompt): Regulation[] {
  const words = prompt.sentences.map(({ plain }) => plain).join(' ');
  const isRedRun = RUN_OUTCOME.test(words) && !CI_SET_UP.test(words.replace(RED_RUN, ''));
  return topicsOfWork(prompt).filter(({ topic }) => topic !== 'ci' || !isRedRun);
}

function topicsOfWork({ sentences }: Prompt): Regulation[] {
  const all = sentences.flatMap((sentence) => sentence.clauses.map((clause) => [clause, sentence] as const));
  const search = (counts: (clause: Clause, sentence: Sentence) => boolean): Regulation[] =>
    all.filter((each) => counts(...each)).flatMap((each) => topicsIn(...each));
  const named = search(({ act }) => act === 'change');
  if (named.length > 0 || sentences.length > MOST_SENTENCES_OF_A_REPORT) return named;

  const objects = all.filter(([{ act, text }, { book }]) => act === 'change' && !book.refersBack.test(text));
  const subjects = objects.length > 0 ? objects : all.filter(([{ act }]) => act === 'statement');
  if (subjects.length > 0 && subjects.every((each) => isAboutWords(...each))) return [];
  const reported = search(
    ({ act, text }, { book }) =>
      act === 'read' || (act === 'statement' && (objects.length === 0 || book.problem.test(text))),
  ).filter(({ topic }) => objects.length === 0 || sentences.length <= 2 || GRAVE.includes(topic));
  const isShort = sentences.reduce((length, { text }) => length + text.length, 0) <= LONGEST_PAIRED;
  return reported.length > 0 || !isShort ? reported : pairedIn(sentences);
}
