// A route's score: eight dimensions, each from a fact.

import type { DependencyCapabilityAuditPacket, FetchPacket } from '@keelson/contracts/fetch-inventory';
import type { RouteScoreBreakdown } from '@keelson/contracts/route';
import type { DataOf } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import type { History } from './history.ts';
import { FITS, type Match } from './match/match.ts';
import { facts } from './messages.ts';
import { keyOf } from './owners/providers.ts';

export type Dimension = Omit<DataOf<typeof RouteScoreBreakdown>['dimensions'][number], 'fact'> & { fact: Message };
export type Dependency = DataOf<typeof DependencyCapabilityAuditPacket>['dependencies'][number];

export interface Circumstances {
  /** Undefined outside an agent host. */
  host?: string;
  platform: NodeJS.Platform;
  /** The host's rows of the runtime and OS matrices. */
  support?: DataOf<typeof FetchPacket>['support'];
  /** Checks that the task itself names, and those that the project has. */
  checks: { own: number; project: number };
  /** The tree before the work is on record. */
  restorable: boolean;
  /** Regulated work for which no plan stands yet. */
  unplannedRisk: boolean;
  dependencies: Dependency[];
  history: History;
}

/** One way to do the task: a candidate, with the weapon that it is or works with. */
export interface Option {
  candidate: Match;
  weapon?: Match;
  /** The relevance of the best match of all. */
  best: number;
  /** Why the candidate fits though its words say too little. */
  presumed?: Message;
}

export interface Scored {
  score: number;
  band: Dependency['band'];
  dimensions: Dimension[];
  /** Breaks ties. */
  roi: number;
  /** The dimension at 0 that keeps the route from being taken, if any. */
  blocker?: Dimension;
}

type Measure = [score: number, fact: Message];

export const BANDS = { gap: 50, confirm: 70, eligible: 85 };
const PRESUMED_FIT = 50;
const SUPPORT_SCORES = { native: 100, partial: 60, unknown: 50, unsupported: 0 };

const share = ({ relevance }: Match, best: number): number => (best > 0 ? Math.min(1, relevance / best) : 0);

function intentFit({ candidate: { fit, named, shared, related, coverage }, presumed }: Option): Measure {
  if (named) return [100, facts.named()];
  // An even chance is worth little, and nine in ten is as sure as words get.
  const score = Math.min(100, Math.max(20 * fit, 250 * (fit - 0.52)));
  if (presumed) return [Math.max(PRESUMED_FIT, score), presumed];
  return [score, facts.covers({ percent: Math.round(100 * coverage), count: shared.length + related.length })];
}

function ownerFit({ candidate, best, presumed }: Option): Measure {
  const score = 100 * share(candidate, best) ** 2;
  if (presumed && score < PRESUMED_FIT) return [PRESUMED_FIT, facts.noSpecialist()];
  return [score, score === 100 ? facts.closest() : facts.notClosest()];
}

function weaponFit({ candidate, weapon, best }: Option): Measure {
  if (!weapon) return [70, facts.hostTools()];
  // The best of weapons makes no owner fit the task better than it does.
  const score = 70 + 30 * Math.min(share(weapon, best), share(candidate, best));
  return [score, facts.weapon({ kind: weapon.provider.kind, name: weapon.provider.name })];
}

function dependencyFit({ weapon }: Option, { dependencies, history }: Circumstances): Measure {
  if (!weapon) return [100, facts.needsNothing()];
  const { kind, name } = weapon.provider;
  const audited = dependencies.find((dependency) => dependency.name === `${kind}:${name}`);
  if (audited?.role && audited.role !== 'executor') return [0, facts.notAnExecutor({ name })];
  const probe = history.probes.get(keyOf(weapon.provider));
  if (probe?.status === 'failed') return [0, facts.probeFailed({ name, detail: probe.detail })];
  if (audited && audited.score < BANDS.gap) return [0, facts.audited({ name, reasons: audited.reasons.join(', ') })];
  if (probe) return [100, facts.probePassed({ name })];
  if (audited) return [audited.score, facts.audited({ name, reasons: audited.reasons.join(', ') })];
  return kind === 'mcp' ? [65, facts.notProbed({ name })] : [100, facts.needsNothing()];
}

function runtimeSupport({ candidate: { provider } }: Option, { host, support }: Circumstances): Measure {
  const { kind, host: home } = provider;
  if (home === 'any') return [100, facts.anyHost()];
  if (host && home !== host) {
    return kind === 'mcp' ? [0, facts.otherHostsServer({ home, host })] : [50, facts.otherHost({ home, host })];
  }
  const level = support?.runtime[kind] ?? 'native';
  if (level === 'native') return [100, facts.native({ host: home })];
  return [SUPPORT_SCORES[level], facts.hostSupport({ host: home, kind, level })];
}

const ONLY_ON: [platform: NodeJS.Platform, name: string, pattern: RegExp][] = [
  ['darwin', 'macOS', /\b(?:mac(?:os)?[ -]only|(?:only on|requires) (?:macos|xcode)|applescript)\b/i],
  ['win32', 'Windows', /\b(?:windows[ -]only|(?:only on|requires) windows)\b/i],
  ['linux', 'Linux', /\b(?:linux[ -]only|(?:only on|requires) linux)\b/i],
];

function osSupport({ candidate: { provider } }: Option, { platform, support }: Circumstances): Measure {
  const [needed, os] = ONLY_ON.find(([, , pattern]) => pattern.test(provider.description ?? '')) ?? [];
  if (os) return [needed === platform ? 100 : 0, facts.needsOs({ os })];
  if (!support || support.osSupport === 'native' || support.osSupport === 'unknown') return [100, facts.anyOs()];
  // The host is plainly running, so the matrix can lower a route but never rule it out.
  return [SUPPORT_SCORES.partial, facts.osSupport({ host: support.host, os: support.os })];
}

function verificationStrength(_: Option, { checks }: Circumstances): Measure {
  if (checks.own > 0) return [100, facts.ownChecks()];
  return checks.project > 0 ? [80, facts.projectChecks()] : [20, facts.noChecks()];
}

function riskRollbackClarity(_: Option, { restorable, unplannedRisk }: Circumstances): Measure {
  if (!restorable) return [20, facts.noTree()];
  return unplannedRisk ? [50, facts.unplannedRisk()] : [100, facts.restorable()];
}

const DIMENSIONS: [name: string, weight: number, measure: (option: Option, around: Circumstances) => Measure][] = [
  ['intentFit', 20, intentFit],
  ['ownerFit', 15, ownerFit],
  ['weaponFit', 15, weaponFit],
  ['dependencyFit', 15, dependencyFit],
  ['runtimeSupport', 10, runtimeSupport],
  ['osSupport', 10, osSupport],
  ['verificationStrength', 10, verificationStrength],
  ['riskRollbackClarity', 5, riskRollbackClarity],
];
const FIT_DIMENSIONS = 2;

/** A definition of this size costs as much to load as one that was never used costs to learn. */
const UNIT_BYTES = 100_000;

/** Coverage × usage frequency ÷ (context cost + learning curve). */
function roiOf({ candidate, best }: Option, { history }: Circumstances): number {
  const uses = history.uses.get(keyOf(candidate.provider)) ?? 0;
  const roi = (share(candidate, best) * (1 + uses)) / ((candidate.provider.bytes ?? 0) / UNIT_BYTES + 1 / (1 + uses));
  return Math.round(roi * 1_000) / 1_000;
}

function bandOf(score: number): Scored['band'] {
  if (score >= BANDS.confirm) return score >= BANDS.eligible ? 'eligible' : 'confirm_or_fetch_more';
  return score >= BANDS.gap ? 'needs_upgrade_or_probe' : 'blocked_for_execution';
}

export function scoreOf(option: Option, around: Circumstances): Scored {
  const dimensions = DIMENSIONS.map(([name, weight, measure]) => {
    const [score, fact] = measure(option, around);
    return { name, weight, score: Math.round(score), fact };
  });
  const sum = dimensions.reduce((total, { weight, score }) => total + (weight * score) / 100, 0);
  const blocker = dimensions.slice(FIT_DIMENSIONS).find(({ score }) => score === 0);
  const { candidate, presumed, best } = option;
  // What does not fit is capped too, and lower the further it is from the best.
  const misfit = candidate.fit < FITS && !presumed;
  const cap = misfit ? (BANDS.gap - 1) * share(candidate, best) : blocker ? BANDS.gap - 1 : 100;
  const score = Math.round(Math.min(sum, cap));
  return { score, band: bandOf(score), dimensions, roi: roiOf(option, around), blocker };
}
