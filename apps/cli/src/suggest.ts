import { textOf } from '@keelson/protocol';
import leven from 'leven';
import { messages } from './messages.ts';

/** `sentence`, and then the known word that `typed` is most likely a slip for, if any. */
export function withSuggestion(sentence: string, typed: unknown, known: readonly string[]): string {
  const plain = (word: string): string => word.toLowerCase().replace(/[-_ ]/g, '');
  const given = plain(String(typed).slice(0, 100));
  const distanceTo = (word: string): number => (given.length > 2 && word.startsWith(given) ? 1 : leven(given, word));
  const [nearest] = known
    .map((word) => ({ word, distance: distanceTo(plain(word)) }))
    .filter(({ word, distance }) => distance <= Math.max(2, word.length / 3) && distance < given.length)
    .sort((a, b) => a.distance - b.distance);
  return nearest ? textOf(messages.didYouMean({ sentence, word: nearest.word })) : sentence;
}
