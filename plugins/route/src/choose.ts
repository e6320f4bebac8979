import type { Message } from '@keelson/protocol';
import { type Gap, gapOf } from './gap.ts';
import { type Collection, FITS, type Match, type Matches, matchAll } from './match/match.ts';
import { facts } from './messages.ts';
import { DOCS_WRITER, IMPLEMENTER } from './owners/execution.ts';
import { suitsTrade } from './owners/narrow.ts';
import { BANDS, type Circumstances, type Option, type Scored, scoreOf } from './score.ts';

export type Route = Option & Scored;

export interface Task {
  text: string;
  /** What it changes in the project, where that is known. */
  changes?: 'code' | 'docs';
  /** The run that asks, so that it does not count as its own precedent. */
  run?: string;
}

export interface Ranking {
  /** Best first. */
  routes: Route[];
  /** Its candidate is the owner, and always an agent. Undefined exactly when there is a gap. */
  chosen?: Route;
  checked: number;
  gap?: Gap;
  /** The route that makes any of `routes` the owner, or the owner's weapon. */
  through(route: Route): Route;
}

/** A weapon is taken up when it matches at least this well, against the best match of all. */
const WEAPON_SHARE = 0.5;
/** A wrong brief does harm, so a change goes to an owner for its words alone only when they are this sure. */
const SURE_OWNER = 0.65;
const LIKELY = { fit: 0.25, relevance: 0.6 };

const LOOKS_LIKE_CODE =
  /\w\(\)|`[^`]+`|\b[a-z]{2,}[A-Z][a-z]+|\b[a-z]+_[a-z]+|\s--[a-z]|\w\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|cpp|c|h|swift|sh|sql|json|ya?ml|toml|css|html)\b/;
/** In a repository these ask for code, whatever the product is about. */
const BUILDS = /^\W*(?:please |(?:can|could) you )?(?:add|implement|support|remove|refactor|rename)\b|添加|新增|实现/i;
const REPAIRS = /\b(?:fix|correct|repair)\b|修复|修正|수정/i;

const isAgent = ({ provider }: Match): boolean => provider.kind === 'agent';
const isBuiltIn = ({ provider }: Match): boolean => provider.scope === 'builtin';
export const isOpen = ({ score }: Route): boolean => score >= BANDS.gap;
const unmatched = (match: Match): Match => ({ ...match, relevance: 0, fit: 0, shared: [], related: [] });
const bestFirst = (a: Route, b: Route): number => b.score - a.score || b.roi - a.roi;

/** A change to code is the trade of a built-in owner, in whatever words it is asked for. */
function presumption({ text, changes }: Task, { foreignSubject }: Matches): Message | undefined {
  if (changes === 'code' || (changes && !foreignSubject)) return facts.changesFiles();
  const asksForCode = LOOKS_LIKE_CODE.test(text) || BUILDS.test(text) || (REPAIRS.test(text) && !foreignSubject);
  return asksForCode ? facts.asksForCode() : undefined;
}

function presumedOwner({ changes }: Task, { matches, foreignSubject }: Matches): Match | undefined {
  if (changes === 'docs') return matches.find((match) => isAgent(match) && match.provider.name === DOCS_WRITER);
  const [best] = matches;
  // Advice may name a likely specialist. A run takes only a sure one, since it follows that one's brief.
  if (!changes && !foreignSubject && best && best.fit >= LIKELY.fit && best.relevance >= LIKELY.relevance) return best;
  return matches.find((match) => isBuiltIn(match) && match.shared.length > 0);
}

export function choose(task: Task, collection: Collection, around: Circumstances): Ranking {
  const all = matchAll(task.text, collection);
  const matches = all.matches.map((match) =>
    match.named || suitsTrade(match.provider, task.text, task.changes === 'code') ? match : unmatched(match),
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
  const gap = first ? undefined : gapOf(task, { ...found, held, providers: collection.providers }, around.history);
  return { routes, chosen: first && through(first), checked: collection.providers.length, gap, through };
}

export const candidateOf = ({ candidate: { provider }, score, band, roi }: Route) => ({
  name: provider.name,
  kind: provider.kind,
  score,
  band,
  roi,
});
