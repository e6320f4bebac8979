import { textOf } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import type { Ranking, Route } from './choose.ts';
import { wordsFor } from './match/match.ts';
import { facts, messages } from './messages.ts';
import type { Dimension } from './score.ts';

const WORDS_SHOWN = 6;

export const shownDimensions = (route: Route | undefined) =>
  route?.dimensions.map((dimension) => ({ ...dimension, fact: textOf(dimension.fact) })) ?? [];

export const weakestOf = ({ dimensions }: Route): Dimension =>
  dimensions.reduce((low, next) => (next.score < low.score ? next : low));

export function whyItFits({ candidate: { shared, related, named }, presumed }: Route, task: string): Message {
  if (named || presumed) return presumed ?? facts.named();
  const [words, near] = [shared, related].map((terms) => wordsFor(terms.slice(0, WORDS_SHOWN), task).join(', '));
  if (words && near) return facts.speaksOfAndNear({ words, near });
  return words ? facts.speaksOf({ words }) : facts.near({ near: near ?? '' });
}

/** Always three lines. */
export function explain({ routes: [best], gap, checked, chosen, offered }: Ranking, task: string): string[] {
  const names = offered.map(({ candidate }) => candidate.provider.name).join(', ');
  if (!chosen && offered[0]) {
    return [
      messages.unsure({ names }),
      messages.because({ fact: whyItFits(offered[0], task) }),
      messages.readAndChoose(),
    ].map(textOf);
  }
  if (gap || !best) {
    const { gapDecision: decision = '', reason = '', nextAction = '' } = gap ?? {};
    const closest = best?.score
      ? messages.closest({ name: best.candidate.provider.name, checked })
      : messages.noneClose({ checked });
    return [messages.gap({ decision, reason }), closest, nextAction].map(textOf);
  }
  const { kind, name, path } = best.candidate.provider;
  const weakest = weakestOf(best);
  return [
    offered.length > 1 ? messages.bestUnsure({ kind, name, path, names }) : messages.best({ kind, name, path }),
    messages.because({ fact: whyItFits(best, task) }),
    messages.weakest({ dimension: weakest.name, score: weakest.score, fact: weakest.fact }),
  ].map(textOf);
}
