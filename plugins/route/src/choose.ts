import type { Capability, CapabilityGapPacket, DataOf } from '@keelson/plugin-kit';
import { type Match, matchAll } from './match.ts';
import { IMPLEMENTER, type Provider, providersAmong } from './owners.ts';
import { type Circumstances, GAP_BELOW, type Option, type Scored, scoreOf } from './score.ts';

export type Gap = DataOf<typeof CapabilityGapPacket>;
export type Route = Option & Scored;

export interface Task {
  text: string;
  /** The fact that shows that the task changes the project's files, if one does. */
  changesFiles?: string;
}

export interface Choice {
  /** Best first. */
  routes: Route[];
  /** Its candidate is the owner, and always an agent. Undefined exactly when there is a gap. */
  chosen?: Route;
  checked: number;
  gap?: Gap;
}

/** Only so many of the closest matches are scored in full. */
const SHORTLIST = 30;
/** A weapon is taken up when it matches at least this well, against the best match of all. */
const WEAPON_SHARE = 0.5;

const LOOKS_LIKE_CODE =
  /\w\(\)|\b[a-z]+[A-Z][a-z]+|\b[a-z]+_[a-z]+|\s--[a-z]|\w\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|cpp|c|h|swift|sh|sql|json|ya?ml|toml|css|html)\b/;

const isAgent = ({ provider }: Match): boolean => provider.kind === 'agent';

export function choose(task: Task, capabilities: Capability[], around: Circumstances): Choice {
  const providers = providersAmong(capabilities, around.host);
  const matches = matchAll(task.text, providers);
  const best = matches[0]?.relevance ?? 0;
  const route = (option: Omit<Option, 'best'>): Route => ({ ...option, best, ...scoreOf({ ...option, best }, around) });
  const fits = ({ score }: Route): boolean => score >= GAP_BELOW;

  const weapons = matches
    .filter((match) => !isAgent(match))
    .slice(0, SHORTLIST)
    .map((weapon) => route({ candidate: weapon, weapon }));
  const weapon = weapons.find((each) => fits(each) && each.candidate.relevance >= best * WEAPON_SHARE)?.candidate;
  let agents = matches
    .filter(isAgent)
    .slice(0, SHORTLIST)
    .map((candidate) => route({ candidate, weapon }));

  // A change to code is the implementer's trade, in whatever words it is asked for.
  const presumed = task.changesFiles ?? (LOOKS_LIKE_CODE.test(task.text) ? 'the task names code' : undefined);
  const implementer = matches.find((match) => isAgent(match) && match.provider.name === IMPLEMENTER.name);
  if (presumed && implementer && !agents.some(fits)) {
    const others = agents.filter(({ candidate }) => candidate !== implementer);
    agents = [route({ candidate: implementer, weapon, presumed }), ...others];
  }

  const routes = [...agents, ...weapons].sort(
    (a, b) => b.score - a.score || b.candidate.relevance - a.candidate.relevance,
  );
  const gap = routes.some(fits) ? undefined : gapOf(routes, providers);
  let chosen = routes.find((each) => isAgent(each.candidate) && fits(each));
  if (!chosen && !gap && implementer) {
    chosen = route({ candidate: implementer, weapon: routes[0]?.candidate, presumed: 'its weapon fits the task' });
  }
  return { routes, chosen, checked: providers.length, gap };
}

/** Something that fits and cannot run here is for a person to set up. One task alone never justifies a new agent. */
function gapOf(routes: Route[], providers: Provider[]): Gap {
  const checked = {
    currentAgentsChecked: providers.filter(({ kind }) => kind === 'agent').length,
    currentProvidersChecked: providers.length,
  };
  const held = routes.find(({ candidate }) => candidate.convincing);
  const blocker = held?.dimensions.find(({ score }) => score === 0);
  if (held && blocker) {
    const reason = `${held.candidate.provider.name} fits but cannot be used (${blocker.fact})`;
    return { ...checked, gapDecision: 'blocked_or_needs_approval', reason };
  }
  return { ...checked, gapDecision: 'worker_task_only', reason: 'no agent, skill or command describes such work' };
}

export const candidateOf = ({ candidate: { provider }, score, band }: Route) => ({
  name: provider.name,
  kind: provider.kind,
  score,
  band,
});
