// Fits rules into a budget: whole where they fit, then the beginning of one, then only their names.
import { textOf } from '@keelson/plugin-kit';
import { cutTo, tokensIn } from '@keelson/search';
import { ownWords } from './library/in-place.ts';
import { PIN } from './library/places.ts';
import type { Resource } from './library/resource.ts';
import { messages } from './messages.ts';

/** Tokens, for the libraries and for files in place. */
export type Budget = { library: number; inPlace: number };

export interface Told {
  resource: Resource;
  text: string;
  tokens: number;
  partly: boolean;
}

/** Less of a rule than this says too little. */
const MIN_EXCERPT_TOKENS = 60;
const MAX_NAMED = 3;

const purseOf = ({ source }: Resource): keyof Budget => (source === 'in-place' ? 'inPlace' : 'library');

function wordsFor(resource: Resource, left: number): Pick<Told, 'text' | 'partly'> {
  const { id, source, applies, description } = resource;
  const whole = `[${id}]\n${source === 'in-place' ? ownWords(resource) : resource.body}`;
  if (tokensIn(whole) <= left) return { text: whole, partly: false };
  const rest = textOf(messages.theRest({ id }));
  const room = left - tokensIn(rest) - 1;
  // A whole project's instructions begin with an introduction, which helps nobody.
  const isWorthCutting = room >= MIN_EXCERPT_TOKENS && !(source === 'in-place' && applies === 'always');
  if (isWorthCutting) return { text: `${cutTo(whole, room)}\n${rest}`, partly: true };
  return { text: textOf(messages.onlyNamed({ id, description: description.slice(0, 60) })), partly: true };
}

/** `rules` come in order of priority, and so does the result. A few are named even when the budget is spent. */
export function brief(rules: Resource[], budget: Budget): { told: Told[]; left: Budget } {
  const left = { ...budget };
  // A long rule must not crowd out the short ones after it.
  const words = new Map<Resource, Told>();
  let named = 0;
  for (const wholeOnly of [true, false]) {
    for (const resource of rules.filter((rule) => !words.has(rule))) {
      const purse = purseOf(resource);
      const { text, partly } = wordsFor(resource, left[purse]);
      const tokens = Math.ceil(tokensIn(text));
      const waits = wholeOnly && partly && resource.id !== PIN;
      if (waits || (tokens > left[purse] && ++named > MAX_NAMED)) continue;
      left[purse] -= tokens;
      words.set(resource, { resource, text, tokens, partly });
    }
  }
  return { told: rules.flatMap((rule) => words.get(rule) ?? []), left };
}
