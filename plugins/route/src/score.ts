// A route's score: eight dimensions, each from a fact.
import type { DataOf, RouteScoreBreakdown } from '@keelson/plugin-kit';
import type { Match } from './match.ts';
import type { Provider } from './owners.ts';

export type Dimension = DataOf<typeof RouteScoreBreakdown>['dimensions'][number];

export interface Circumstances {
  /** Undefined outside an agent host. */
  host?: string;
  platform: NodeJS.Platform;
  /** Checks that the task itself names, and those that the project has. */
  checks: { own: number; project: number };
  /** The tree before the work is on record. */
  restorable: boolean;
  /** Regulated work for which no plan stands yet. */
  unplannedRisk: boolean;
  /** From the dependency audit, by its names. */
  dependencies: Map<string, { score: number; reasons: string[] }>;
}

/** One way to do the task: a candidate, with the weapon that it is or works with. */
export interface Option {
  candidate: Match;
  weapon?: Match;
  /** The relevance of the best match of all. */
  best: number;
  /** Why the candidate fits though it shares too few words with the task. */
  presumed?: string;
}

export interface Scored {
  score: number;
  band: 'eligible' | 'confirm_or_fetch_more' | 'needs_upgrade_or_probe' | 'blocked_for_execution';
  dimensions: Dimension[];
}

type Measure = [score: number, fact: string];

export const GAP_BELOW = 50;
const PRESUMED_FIT = 50;

const share = ({ relevance }: Match, best: number): number => (best > 0 ? 100 * Math.min(1, relevance / best) : 0);

function intentFit({ candidate, presumed }: Option): Measure {
  if (presumed) return [Math.max(PRESUMED_FIT, 100 * candidate.coverage), presumed];
  const count = candidate.shared.length;
  return [100 * candidate.coverage, `shares ${count} ${count === 1 ? 'term' : 'terms'} with the task`];
}

function ownerFit({ candidate, best, presumed }: Option): Measure {
  const fit = share(candidate, best);
  if (presumed && fit < PRESUMED_FIT) return [PRESUMED_FIT, 'no specialist fits'];
  return [fit, fit === 100 ? 'the closest match' : 'another matches more closely'];
}

function weaponFit({ weapon, best }: Option): Measure {
  if (!weapon) return [70, "only the host's own tools"];
  return [70 + 0.3 * share(weapon, best), `the ${weapon.provider.kind} ${weapon.provider.name}`];
}

function dependencyFit({ weapon }: Option, { dependencies }: Circumstances): Measure {
  if (weapon?.provider.kind !== 'mcp') return [100, 'needs no server'];
  const audited = dependencies.get(`mcp:${weapon.provider.name}`);
  if (!audited) return [65, 'its server was not audited'];
  return [audited.score < GAP_BELOW ? 0 : audited.score, `its server: ${audited.reasons.join(', ')}`];
}

function runtimeSupport({ candidate: { provider } }: Option, { host }: Circumstances): Measure {
  if (provider.host === 'any') return [100, 'works in any host'];
  if (!host || provider.host === host) return [100, `native to ${provider.host}`];
  if (provider.kind === 'mcp') return [0, `set up for ${provider.host}, not ${host}`];
  return [50, `written for ${provider.host}, so ${host} can only read it`];
}

const ONLY_ON: [platform: NodeJS.Platform, name: string, pattern: RegExp][] = [
  ['darwin', 'macOS', /\b(?:mac(?:os)?[ -]only|(?:only on|requires) (?:macos|xcode)|applescript)\b/i],
  ['win32', 'Windows', /\b(?:windows[ -]only|(?:only on|requires) windows)\b/i],
  ['linux', 'Linux', /\b(?:linux[ -]only|(?:only on|requires) linux)\b/i],
];

function osSupport({ description = '' }: Provider, { platform }: Circumstances): Measure {
  const [needed, name] = ONLY_ON.find(([, , pattern]) => pattern.test(description)) ?? [];
  return needed ? [needed === platform ? 100 : 0, `needs ${name}`] : [100, 'names no operating system'];
}

function verificationStrength({ checks }: Circumstances): Measure {
  if (checks.own > 0) return [100, 'the task has checks of its own'];
  return checks.project > 0 ? [80, "the project's checks apply"] : [20, 'no check is known'];
}

function riskRollbackClarity({ restorable, unplannedRisk }: Circumstances): Measure {
  if (!restorable) return [20, 'no earlier tree is on record'];
  return unplannedRisk ? [50, 'regulated work with no plan yet'] : [100, 'the earlier tree is on record'];
}

export function scoreOf(option: Option, around: Circumstances): Scored {
  const measures: [name: string, weight: number, Measure][] = [
    ['intentFit', 20, intentFit(option)],
    ['ownerFit', 15, ownerFit(option)],
    ['weaponFit', 15, weaponFit(option)],
    ['dependencyFit', 15, dependencyFit(option, around)],
    ['runtimeSupport', 10, runtimeSupport(option, around)],
    ['osSupport', 10, osSupport(option.candidate.provider, around)],
    ['verificationStrength', 10, verificationStrength(around)],
    ['riskRollbackClarity', 5, riskRollbackClarity(around)],
  ];
  const dimensions = measures.map(([name, weight, [score, fact]]) => ({
    name,
    weight,
    score: Math.round(score),
    fact,
  }));
  const sum = dimensions.reduce((total, { weight, score }) => total + (weight * score) / 100, 0);
  const blocked = !(option.candidate.convincing || option.presumed) || dimensions.some(({ score }) => score === 0);
  const score = Math.round(blocked ? Math.min(sum, GAP_BELOW - 1) : sum);
  const lower = score >= GAP_BELOW ? 'needs_upgrade_or_probe' : 'blocked_for_execution';
  return { score, band: score >= 85 ? 'eligible' : score >= 70 ? 'confirm_or_fetch_more' : lower, dimensions };
}
