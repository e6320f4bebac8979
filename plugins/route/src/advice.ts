// What the agent is told of its route. Most prompts are told nothing.

import type { Selection } from '@keelson/contracts/route';
import type { Message } from '@keelson/protocol';
import { isOpen, type Ranking, type Route } from './choose.ts';
import { advice } from './messages.ts';
import { keyOf, selectionOf } from './owners/providers.ts';

export const FIRST_FIVE = 5;
/** Only a match this sure is worth tokens before any plan. */
const SURE = { fit: 0.85, coverage: 0.5, resemblance: 0.48, words: 3 };
const SMALL_FIX =
  /\b(?:fix\w*|typo|rename|bump|tweak|comment|wording|spelling|one-liner|small|tiny|minor|quick|just|remove|delete|revert|commit|push)\b|修|错别字|改名|删|수정|오타/i;

const labelOf = ({ kind, name, callAs, path }: Selection): string => `${kind} ${callAs ?? `${name} (${path})`}`;

/** The user's own capability that plainly fits. */
export function worthTelling({ routes: [best] }: Ranking, task: string, weighty: boolean): Route | undefined {
  if (!best || !isOpen(best) || (!weighty && SMALL_FIX.test(task))) return undefined;
  const { provider, fit, coverage, resemblance, shared, related, named } = best.candidate;
  // The agent knows the project's scripts, and what the user called by name.
  if (provider.scope === 'builtin' || provider.kind === 'script' || named) return undefined;
  const sure = fit >= SURE.fit && coverage >= SURE.coverage && resemblance >= SURE.resemblance;
  return sure && shared.length + related.length >= SURE.words ? best : undefined;
}

export const hintOf = ({ candidate }: Route, host: string | undefined): Message =>
  advice.fits({ capability: labelOf(selectionOf(candidate.provider, host)) });

export function alternatives({ routes }: Ranking, taken: Selection[]): Message[] {
  const others = routes
    .slice(0, FIRST_FIVE)
    .filter((route) => isOpen(route) && route.candidate.provider.scope !== 'builtin')
    .map(({ candidate }) => candidate.provider)
    .filter((provider) => !taken.some((selection) => keyOf(selection) === keyOf(provider)));
  return others.length > 0 ? [advice.alternatives({ names: others.map(({ name }) => name).join(', ') })] : [];
}

export function loadout([owner, weapon]: Selection[], mustDispatch: boolean): Message[] {
  return [
    ...(mustDispatch && owner?.callAs ? [advice.dispatch({ agent: owner.callAs })] : []),
    ...(weapon ? [advice.weapon({ capability: labelOf(weapon) })] : []),
  ];
}
