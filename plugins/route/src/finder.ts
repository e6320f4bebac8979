import { tokenize } from '@keelson/search';

const START_LETTERS = 5;

/** Lower-case letters, digits, the underscore and the apostrophe. */
const isInWord = (code: number): boolean =>
  (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || code === 95 || code === 39;

/**
 * Finds the wanted terms in a text. Tokenising thousands of descriptions in full would hold up the prompt, so only
 * the words that could have a wanted stem are. A stem begins like its word, though its last letter may differ.
 */
export function finderOf(wanted: Set<string>): (text: string) => string[] {
  const among = (text: string): string[] => tokenize(text).filter((term) => wanted.has(term));
  if (wanted.size === 0) return () => [];
  const starts = [...wanted].map((term) => term.slice(0, Math.min(START_LETTERS, Math.max(2, term.length - 1))));
  const clue = new RegExp(starts.join('|'), 'g');
  const known = new Map<string, string[]>();
  return (text) => {
    if (/[\xc0-\u1fff\u3040-\uffff]/.test(text)) return among(text);
    const terms: string[] = [];
    const lower = text.toLowerCase();
    clue.lastIndex = 0;
    for (let hit = clue.exec(lower); hit; hit = clue.exec(lower)) {
      let [start, end] = [hit.index, hit.index + 1];
      while (isInWord(lower.charCodeAt(start - 1))) start--;
      while (isInWord(lower.charCodeAt(end))) end++;
      const word = text.slice(start, end);
      if (!known.has(word)) known.set(word, among(word));
      terms.push(...(known.get(word) ?? []));
      clue.lastIndex = end;
    }
    return terms;
  };
}
