import { type Confidence, idOf, weaker } from '../graph.ts';
import type { Target } from './entries.ts';

/** With more candidates than this, a guess tells nothing. */
export const MAX_CANDIDATES = 3;

export const atMost = (confidence: Confidence, targets: Target[]): Target[] =>
  confidence === 'EXTRACTED'
    ? targets
    : targets.map((target) => ({ ...target, confidence: weaker(confidence, target.confidence) }));

export const unique = (targets: Target[]): Target[] =>
  targets.length < 2
    ? targets
    : [...new Map(targets.map((each) => [idOf(each.file ?? `{${each.space}`, each.symbol), each])).values()];

/** One name that leads to several places is certain of none. */
export function distinct(targets: Target[]): Target[] {
  const places = unique(targets);
  return places.length > 1 ? atMost('AMBIGUOUS', places) : places;
}

/** What `find` gives for the first item that it finds anything for. */
export function firstFound<Item>(items: Item[], find: (item: Item) => Target[]): Target[] {
  for (const item of items) {
    const found = find(item);
    if (found.length > 0) return found;
  }
  return [];
}
