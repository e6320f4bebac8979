// A search always has a best hit, so its score cannot say whether a memory is worth the agent's attention.
import { isTopic } from '@keelson/search';

/** The cosine between a prompt's and a memory's topic terms that counts as a fit. */
const MIN_LIKENESS = 0.25;
/** The more memories there are, the more of them are like a prompt by chance. */
const MIN_LIKENESS_IN_LARGE = 0.3;
/** Topic words past this many do not count against a memory, or no short prompt could ever fit a long one. */
const LONG_MEMORY = 24;
const SMALL_STORE = 100;
const FEW_HOLDERS = 2;
const MOST = 0.6;

/** Scripts without spaces give pairs of characters, about half of which straddle two words. */
const UNSPACED = /^[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]/;

const wordsIn = (terms: string[]): number => terms.reduce((sum, term) => sum + (UNSPACED.test(term) ? 0.5 : 1), 0);

/** `holders` says how many of the store's `size` memories hold each of the prompt's terms. */
export function fitsPrompt(
  prompt: string[],
  holders: Map<string, number>,
  size: number,
): (memory: string[]) => boolean {
  const least = size > SMALL_STORE ? MIN_LIKENESS_IN_LARGE : MIN_LIKENESS;
  const asked = prompt.filter(isTopic);
  // One word in common is chance, unless the prompt has hardly another and a small store has little else on it.
  const enoughAlone = (term: string): boolean =>
    wordsIn(asked) <= 2 && size <= SMALL_STORE && (holders.get(term) ?? 0) <= FEW_HOLDERS;
  return (memory) => {
    const known = new Set(memory.filter(isTopic));
    const shared = asked.filter((term) => known.has(term));
    if (shared.length < 2 && !shared.some(enoughAlone)) return false;
    // A long prompt is about many things, and a memory that it nearly repeats is one of them.
    if (wordsIn(shared) >= 4 && shared.length >= MOST * known.size) return true;
    return shared.length / Math.sqrt(wordsIn(asked) * Math.min(wordsIn([...known]), LONG_MEMORY)) >= least;
  };
}
