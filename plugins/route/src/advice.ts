// What the agent is told of its route. Most prompts are told nothing.

import type { Selection } from '@keelson/contracts/route';
import type { Message } from '@keelson/protocol';
import { isOpen, type Ranking, type Route, type Task } from './choose.ts';
import type { Routed } from './lanes.ts';
import { advice } from './messages.ts';
import { selectionOf } from './owners/providers.ts';

export const FIRST_FIVE = 5;
/** Only a match this sure is worth tokens before any plan. */
const SURE = { fit: 0.85, coverage: 0.5, resemblance: 0.48, words: 3 };

const labelOf = ({ kind, name, callAs, path }: Selection): string => `${kind} ${callAs ?? `${name} (${path})`}`;

/** The user's own capability that plainly fits. */
export function worthTelling({ routes: [best] }: Ranking, { asks }: Task, weighty: boolean): Route | undefined {
  if (!best || !isOpen(best) || (!weighty && (asks === 'fix' || asks === 'refactor'))) return undefined;
  const { provider, fit, coverage, resemblance, shared, related, named } = best.candidate;
  // The agent knows the project's scripts, and what the user called by name.
  if (provider.scope === 'builtin' || provider.kind === 'script' || named) return undefined;
  const sure = fit >= SURE.fit && coverage >= SURE.coverage && resemblance >= SURE.resemblance;
  return sure && shared.length + related.length >= SURE.words ? best : undefined;
}

export const hintOf = ({ candidate }: Route, host: string | undefined): Message =>
  advice.fits({ capability: labelOf(selectionOf(candidate.provider, host)) });

const namesOf = (routes: Route[]): string => routes.map(({ candidate }) => candidate.provider.name).join(', ');

export interface Telling {
  /** A subagent has to do the work. */
  mustDispatch: boolean;
  /** The choice of an owner is worth the agent's time, even on a weak match. */
  isWeighty: boolean;
}

/** For work of one task. A built-in owner asks nothing that an agent would not do anyway, so it goes unsaid. */
export function adviceOnWork(
  ranking: Ranking,
  { task: { id, owner } }: Routed,
  weapon: Selection | undefined,
  { mustDispatch, isWeighty }: Telling,
): Message[] {
  const others = ranking.offered.filter(
    (route) =>
      (isWeighty || isOpen(route)) &&
      route.candidate.provider.name !== owner?.name &&
      route.candidate.provider.name !== weapon?.name,
  );
  const byItself = owner?.path ? [advice.follow({ name: owner.name, path: owner.path })] : [];
  return [
    ...(mustDispatch
      ? [owner?.callAs ? advice.dispatch({ agent: owner.callAs, task: id }) : advice.dispatchToAny({ task: id })]
      : byItself),
    ...(weapon ? [advice.weapon({ capability: labelOf(weapon) })] : []),
    ...(others.length > 0 ? [advice.alternatives({ names: namesOf(others) })] : []),
  ];
}

export function adviceOnTasks(routed: Routed[], { mustDispatch, isWeighty }: Telling): Message[] {
  const offers = routed.flatMap(({ task, ranking }) => {
    const others =
      ranking?.offered.filter((route) => route.candidate.provider.kind === 'agent' && (isWeighty || isOpen(route))) ??
      [];
    const isNews = others.some(({ candidate }) => candidate.provider.name !== task.owner?.name);
    return isNews ? advice.taskUnsure({ task: task.id, names: namesOf(others) }) : [];
  });
  return [
    ...(mustDispatch ? [advice.dispatchEach()] : []),
    ...routed.flatMap(({ task: { id: task, owner } }) => {
      if (!owner?.path) return [];
      return owner.callAs
        ? advice.taskOwner({ task, agent: owner.callAs })
        : advice.taskFollows({ task, name: owner.name, path: owner.path });
    }),
    ...routed.flatMap(({ task, unknown }) => (unknown ? advice.unknownOwner({ task: task.id, name: unknown }) : [])),
    ...(offers.length > 0 ? [...offers, advice.pickForTask()] : []),
  ];
}
