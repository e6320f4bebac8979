// Settles which route is taken, and whether the user has to be asked.

import type { RouteScoreBreakdown } from '@keelson/contracts/route';
import { answerTo, type DataOf, type RunView, textOf } from '@keelson/plugin-kit';
import type { Choice, Message } from '@keelson/protocol';
import type { Ranking, Route } from './choose.ts';
import { weakestOf, whyItFits } from './explain.ts';
import { branches } from './messages.ts';
import { keyOf } from './owners/providers.ts';
import { ownRecords } from './records.ts';
import { BANDS } from './score.ts';

type Branching = NonNullable<DataOf<typeof RouteScoreBreakdown>['branching']>;

const OWNER_CHOICE = 'route.owner';
/** A rival is a real option when it scores within this of the best. */
const CLOSE_CALL = 4;
const MOST_OPTIONS = 4;

export interface Settled {
  route?: Route;
  branching?: Branching;
  choice?: Choice;
}

export interface Stakes {
  task: string;
  /** Why the choice of an owner is not worth the user's time. Undefined when it is. */
  routine?: Message;
  uses: Map<string, number>;
}

/** `backend-architect` is one role, whichever plugin's name stands before it. */
const roleOf = ({ candidate }: Route): string => candidate.provider.name.split('-').slice(-2).join('-');

function realOptions(routes: Route[], chosen: Route): Route[] {
  const close = routes.filter(({ candidate: { provider }, score }) => {
    return (
      provider.kind === 'agent' &&
      provider.scope !== 'builtin' &&
      score >= Math.max(BANDS.confirm, chosen.score - CLOSE_CALL)
    );
  });
  if (close[0] !== chosen) return [];
  return close
    .filter((route, at) => close.findIndex((other) => roleOf(other) === roleOf(route)) === at)
    .slice(0, MOST_OPTIONS);
}

export function settle({ routes, chosen, through }: Ranking, run: RunView, { task, routine, uses }: Stakes): Settled {
  const rivals = chosen ? realOptions(routes, chosen) : [];
  const options = (rivals.length < 2 ? [] : rivals).map((route) => ({
    name: route.candidate.provider.name,
    score: route.score,
    pro: textOf(whyItFits(route, task)),
    con: textOf(weakestOf(route).fact),
  }));
  const as = (state: Branching['state'], reason: Message, route = chosen): Settled => ({
    route,
    branching: { state, reason: textOf(reason), options },
  });
  const find = (key: string): Route | undefined => routes.find(({ candidate }) => keyOf(candidate.provider) === key);

  const answer = answerTo(run, OWNER_CHOICE);
  if (answer && answer.via !== 'default') {
    const named = rivals.find(({ candidate }) => answer.words?.includes(candidate.provider.name));
    return as('user_choice', branches.userChose(), find(`agent ${answer.option}`) ?? named ?? chosen);
  }
  const { picked } = ownRecords(run);
  const pick = picked && find(keyOf(picked));
  if (pick) return as('agent_choice', branches.agentChose({ why: picked.why }), through(pick));
  if (!chosen) return {};
  if (chosen.score >= BANDS.eligible) return as('eligible', branches.eligible());
  if (options.length === 0) return as('no_branching_choice', branches.singlePath());
  if (routine || answer) return as('no_branching_choice', routine ?? branches.notAsked());
  if (uses.has(keyOf(chosen.candidate.provider))) return as('no_branching_choice', branches.usedBefore());

  const offered = options.map(({ name, ...facts }) => ({ id: name, label: name, description: branches.option(facts) }));
  return {
    ...as('awaiting_user', branches.closeCall()),
    choice: { id: OWNER_CHOICE, question: branches.question(), options: offered },
  };
}
