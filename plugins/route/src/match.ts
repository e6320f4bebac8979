// How well each provider's own words fit a task.
import { bm25, tokenize } from '@keelson/search';
import { finderOf } from './finder.ts';
import { withEnglish } from './glossary.ts';
import type { Provider } from './owners.ts';

/** A word of the name says more than a word of the description. */
const NAME_WEIGHT = 2;
/** The built-in owners describe whole classes of work, so a match with them says less than one with a specialist. */
const BUILT_IN_WEIGHT = 0.6;
/** This many rare words in common make a full match, however long the task is. */
const FULL_MATCH_WORDS = 3;
const LONGEST_TASK = 2_000;

/** Nearly every task has some of these, so they are no sign that it needs a specialist. */
const EVERYDAY_WORDS = `add build change check code create error file fix function get handle help implement issue make need
new off one project run set support take update use want work write`;

export interface Match {
  provider: Provider;
  /** BM25. It compares within one task only. */
  relevance: number;
  /** From 0 to 1: how much of the task the shared words cover. */
  coverage: number;
  shared: string[];
  /** More than one stray word speaks for it. */
  convincing: boolean;
}

/** Every provider: the convincing ones first, each group by relevance. Of equals, the one that costs the least context comes first. */
export function matchAll(task: string, providers: Provider[]): Match[] {
  const wanted = new Set(tokenize(withEnglish(task.slice(0, LONGEST_TASK))));
  const find = finderOf(wanted);
  const everyday = new Set(tokenize(EVERYDAY_WORDS));
  const holders = new Map<string, number>();
  const documents = providers.map((provider) => {
    const { name, cues = '', description = '' } = provider;
    const counts = new Map<string, number>();
    const count = (text: string, weight: number): void => {
      for (const term of find(text)) counts.set(term, (counts.get(term) ?? 0) + weight);
    };
    count(`${name} ${cues}`, NAME_WEIGHT);
    const telling = (): number =>
      [...counts.keys()].filter((term) => provider.scope === 'builtin' || !everyday.has(term)).length;
    const inName = telling();
    count(description, 1);
    for (const term of counts.keys()) holders.set(term, (holders.get(term) ?? 0) + 1);
    const convincing = inName > 0 || telling() >= (wanted.size <= 2 ? 1 : 2);
    return { provider, counts, convincing, length: name.length + cues.length + description.length };
  });

  const meanLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;
  const scorers = new Map([...holders].map(([term, matching]) => [term, bm25(matching, providers.length)]));
  const rarest = bm25(1, providers.length)(1, 1);
  const fullMatch = rarest * Math.min(FULL_MATCH_WORDS, Math.max(1, wanted.size));

  return documents
    .map(({ provider, counts, convincing, length }) => {
      let score = 0;
      for (const [term, count] of counts) score += scorers.get(term)?.(count, length / meanLength) ?? 0;
      return {
        provider,
        relevance: provider.scope === 'builtin' ? score * BUILT_IN_WEIGHT : score,
        coverage: Math.min(1, score / fullMatch),
        shared: [...counts.keys()],
        convincing,
        length,
      };
    })
    .sort((a, b) => Number(b.convincing) - Number(a.convincing) || b.relevance - a.relevance || a.length - b.length);
}

/** The task's own words for some of its terms, which are stems and read badly. */
export function wordsFor(terms: string[], task: string): string[] {
  const words = withEnglish(task.slice(0, LONGEST_TASK)).match(/\w+/g) ?? [];
  return [...new Set(terms.map((term) => words.find((word) => tokenize(word).includes(term)) ?? term))];
}
