// Whether evidence is about its claim. Words cannot tell that it proves the claim, so the user is shown both.
import { tokenize, topicsOf } from '@keelson/search';

/** Of a path only the file's own name counts: every path shares `src` and `js`. */
const withoutPaths = (text: string): string => text.replace(/(?<![\w@.-])(?:[\w@.-]+\/)+([\w-]+)(?:\.\w+)+/g, '$1');

const isLatin = (term: string): boolean => term < '\u0370';

const SHORT_CLAIM = 3;

export function bearsOn(claim: string, shown: string): boolean {
  const seen = new Set(tokenize(withoutPaths(shown)));
  // Code in English has no word in common with a claim in Chinese, however well it proves it.
  const isAllLatin = [...seen].every(isLatin);
  const topics = topicsOf(withoutPaths(claim)).filter((topic) => isLatin(topic) || !isAllLatin);
  const needed = topics.length > SHORT_CLAIM ? 2 : Math.min(topics.length, 1);
  return seen.size > 0 && topics.filter((topic) => seen.has(topic)).length >= needed;
}
