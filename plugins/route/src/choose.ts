import type { TaskClassification } from '@keelson/contracts/intake';
import type { DataOf } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { type Gap, gapOf } from './gap.ts';
import { type Collection, FITS, type Match, type Matches, matchAll, type Sought } from './match/match.ts';
import { facts } from './messages.ts';
import { DOCS_WRITER, IMPLEMENTER } from './owners/execution.ts';
import type { Provider } from './owners/providers.ts';
import { BANDS, type Circumstances, type Option, type Scored, scoreOf } from './score.ts';

export type Route = Option & Scored;

export interface Task extends Sought, Pick<DataOf<typeof TaskClassification>, 'asks' | 'recurs' | 'namesCode'> {
  /** What it changes in the project, where that is known. */
  changes?: 'code' | 'docs';
  /** The run that asks, so that it does not count as its own precedent. */
  run?: string;
}

export interface Ranking {
  /** Best first. */
  routes: Route[];
  /** Its candidate is the owner, and always an agent. Undefined with a gap, or with nothing but an offer. */
  chosen?: Route;
  /** Where the score is unsure: the first three that are installed, for the agent to choose from. */
  offered: Route[];
  /** False when the task named an owner that cannot have it. */
  isAsWanted: boolean;
  checked: number;
  gap?: Gap;
  /** The route that makes any of `routes` the owner, or the owner's weapon. */
  through(route: Route): Route;
}

/** A weapon is taken up when it matches at least this well, against the best match of all. */
const WEAPON_SHARE = 0.5;
/** A wrong brief does harm, so a change goes to an owner for its words alone only when they are this sure. */
const SURE_OWNER = 0.65;
/** Below this the agent, who has read the task, is offered the first few. */
const BEYOND_DOUBT = 0.85;
const MOST_OFFERED = 3;
const LIKELY = { fit: 0.25, relevance: 0.6 };

const isAgent = ({ provider }: Match): boolean => provider.kind === 'agent';
const isBuiltIn = ({ provider }: Match): boolean => provider.scope === 'builtin';
export const isOpen = ({ score }: Route): boolean => score >= BANDS.gap;
const unmatched = (match: Match): Match => ({ ...match, relevance: 0, fit: 0, shared: [], related: [] });
const bestFirst = (a: Route, b: Route): number => b.score - a.score || b.roi - a.roi;

/** A change to code is the trade of a built-in owner, in whatever words it is asked for. */
function presumption({ changes, asks, namesCode }: Task, { foreignSubject }: Matches): Message | undefined {
  if (changes === 'code' || (changes && !foreignSubject)) return facts.changesFiles();
  const asksForCode = namesCode || asks === 'feature' || (asks && !foreignSubject);
  return asksForCode ? facts.asksForCode() : undefined;
}

/** Three built-in owners are told to leave behaviour as it is. One shared word, such as "split", must not give them a feature. */
function suitsTrade({ scope, name }: Provider, { asks, changes }: Task): boolean {
  if (scope !== 'builtin') return true;
  if (name === 'refactorer') return asks === 'refactor';
  if (name === 'test-writer') return asks === 'tests';
  return name !== DOCS_WRITER || changes !== 'code';
}

function presumedOwner({ changes }: Task, { matches, foreignSubject }: Matches): Match | undefined {
  if (changes === 'docs') return matches.find((match) => isAgent(match) && match.provider.name === DOCS_WRITER);
  const [best] = matches;
  // Advice may name a likely specialist. A run takes only a sure one, since it follows that one's brief.
  if (!changes && !foreignSubject && best && best.fit >= LIKELY.fit && best.relevance >= LIKELY.relevance) return best;
  return matches.find((match) => isBuiltIn(match) && match.shared.length > 0);
}

export function choose(task: Task, collection: Collection, around: Circumstances): Ranking {
  const all = matchAll(task, collection);
  const matches = all.matches.map((match) =>
    match.named || (!match.isForeign && suitsTrade(match.provider, task)) ? match : unmatched(match),
  );
  const found = { ...all, matches: matches.sort((a, b) => b.relevance - a.relevance) };
  const best = matches[0]?.relevance ?? 0;
  const route = (option: Omit<Option, 'best'>): Route => ({ ...option, best, ...scoreOf({ ...option, best }, around) });

  const weapons = matches.filter((match) => !isAgent(match)).map((weapon) => route({ candidate: weapon, weapon }));
  const weapon = weapons
    .sort(bestFirst)
    .find((each) => isOpen(each) && each.candidate.relevance >= best * WEAPON_SHARE)?.candidate;
  const agents = matches.filter(isAgent).map((candidate) => route({ candidate, weapon }));
  const mayOwn = (each: Route): boolean => isOpen(each) && (!task.changes || each.candidate.fit >= SURE_OWNER);

  // An agent of the user's own may stand in a built-in one's place.
  const implementer = matches.find((match) => isAgent(match) && match.provider.name === IMPLEMENTER);
  const generalist = presumedOwner(task, found) ?? implementer;
  const presumed = presumption(task, found);
  if (presumed && generalist && !agents.some(mayOwn) && (task.changes || !weapon)) {
    const [peers, its] = isAgent(generalist) ? [agents, weapon] : [weapons, generalist];
    const at = peers.findIndex(({ candidate }) => candidate === generalist);
    peers[at] = route({ candidate: generalist, weapon: its, presumed });
  }

  const through = (each: Route): Route => {
    if (isAgent(each.candidate)) return each;
    const owner = agents.find(mayOwn);
    const candidate = owner?.candidate ?? implementer ?? each.candidate;
    return route({ candidate, weapon: each.candidate, presumed: owner ? owner.presumed : facts.weaponFits() });
  };
  const routes = [...agents.sort(bestFirst), ...weapons].sort(bestFirst);
  const first = agents.find((each) => mayOwn(each) || (each.presumed && isOpen(each))) ?? routes.find(isOpen);
  const held = routes.find(({ candidate, blocker }) => blocker && candidate.fit >= FITS);
  const isSure = first && (first.candidate.named || first.candidate.fit >= BEYOND_DOUBT);
  const close = routes.filter(({ candidate, blocker }) => !isBuiltIn(candidate) && !blocker && candidate.relevance > 0);
  const lack = first ? undefined : gapOf(task, { ...found, held, providers: collection.providers }, around.history);
  // Everyday work in words that no definition uses is no gap. The agent can tell whose it is.
  const isUnsure = lack ? lack.gapDecision === 'worker_task_only' && found.isSoftware : !isSure;
  const offered = isUnsure ? close.slice(0, MOST_OFFERED) : [];
  return {
    ...{ routes, offered, through, chosen: first && through(first), checked: collection.providers.length },
    gap: offered.length > 0 ? undefined : lack,
    isAsWanted: task.wanted === undefined || first?.candidate.named === true,
  };
}

export const candidateOf = ({ candidate: { provider }, score, band, roi }: Route) => ({
  name: provider.name,
  kind: provider.kind,
  score,
  band,
  roi,
});
