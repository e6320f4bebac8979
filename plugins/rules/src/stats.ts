// What each rule has cost, and what it has done for that.
import { tokensIn } from '@keelson/search';
import { everyJournal, type Use } from './journal.ts';
import { catalogueOf } from './library/catalogue.ts';
import { constraintsOf } from './library/constraints.ts';
import { META_PROMPT } from './library/places.ts';
import type { Resource } from './library/resource.ts';
import { covers } from './library/scope.ts';
import type { Call } from './protocol/caller.ts';

export type Death = 'no_files' | 'never_loaded' | 'never_referred';

export interface RuleStats {
  id: string;
  loaded: number;
  referred: number;
  /** Runs in which its check failed. */
  violated: number;
  /** Its size, and all that has been sent of it. Both are estimates. */
  tokens: number;
  tokensSent: number;
  /** The share of its constraints that were ever referred to. */
  signalRatio: number;
  dead?: Death;
  costly: boolean;
}

export interface Stats {
  sessions: number;
  rejectedTurns: number;
  rules: RuleStats[];
  dead: string[];
  /** Dearest first. */
  costly: string[];
}

const MIN_PASSED_OVER = 3;
const COSTLY_SIZE = 1_000;
/** Or it takes this share of all that was sent, and no trifle. */
const COSTLY_SHARE = 0.25;
const COSTLY_TOTAL = 5_000;

const usesOf = <Type extends Use['type']>(uses: Use[], type: Type) =>
  uses.filter((use): use is Extract<Use, { type: Type }> => use.type === type);

/** Silence says nothing of a rule, unless the agent that heard it was naming the rules that it followed. */
const timesPassedOver = ({ id }: Resource, journals: Use[][]): number =>
  journals.filter((uses) => usesOf(uses, 'referred').length > 0 && usesOf(uses, 'loaded').some((use) => use.id === id))
    .length;

function deathOf(
  rule: Resource,
  { loaded, referred, violated }: RuleStats,
  files: string[],
  journals: Use[][],
): Death | undefined {
  if (rule.globs.length > 0 && !rule.check && !files.some(covers(rule))) return 'no_files';
  const isInUse = journals.some((uses) => usesOf(uses, 'loaded').length > 0);
  // A check is at work while it passes, and what a host loads by itself is out of Keelson's sight.
  if (!isInUse || rule.check || rule.source === 'in-place' || referred + violated > 0) return undefined;
  // One that always holds is only new.
  if (loaded === 0) return rule.applies === 'always' ? undefined : 'never_loaded';
  return rule.kind !== 'context' && timesPassedOver(rule, journals) >= MIN_PASSED_OVER ? 'never_referred' : undefined;
}

export function statsOf(call: Call): Stats {
  const journals = everyJournal(call.project.root);
  const uses = journals.flat();
  const files = call.workspace.files();
  const sum = (loads: { tokens: number }[]): number => loads.reduce((total, { tokens }) => total + tokens, 0);
  const [loads, refs, violations] = [usesOf(uses, 'loaded'), usesOf(uses, 'referred'), usesOf(uses, 'violated')];
  const isDear = (sent: number): boolean => sent >= Math.max(COSTLY_TOTAL, COSTLY_SHARE * sum(loads));

  const resources = catalogueOf(call).resources.filter(({ id }) => id !== META_PROMPT);
  const rules = resources.map((rule): RuleStats => {
    const own = <Each extends { id: string }>(all: Each[]): Each[] => all.filter(({ id }) => id === rule.id);
    const named = new Set(own(refs).flatMap(({ constraints }) => constraints));
    const constraints = constraintsOf(rule);
    const [tokens, tokensSent] = [Math.ceil(tokensIn(rule.text)), sum(own(loads))];
    const stats = {
      id: rule.id,
      loaded: own(loads).length,
      referred: own(refs).length,
      violated: new Set(own(violations).map(({ run }) => run)).size,
      ...{ tokens, tokensSent },
      signalRatio: +(constraints.filter(({ id }) => named.has(id)).length / (constraints.length || 1)).toFixed(2),
      costly: tokens >= COSTLY_SIZE || isDear(tokensSent),
    };
    return { ...stats, dead: deathOf(rule, stats, files, journals) };
  });
  const costly = rules.filter((rule) => rule.costly).sort((a, b) => b.tokensSent - a.tokensSent || b.tokens - a.tokens);
  return {
    sessions: journals.filter((journal) => journal.some(({ type }) => type === 'loaded')).length,
    rejectedTurns: usesOf(uses, 'rejected').length,
    rules,
    dead: rules.filter(({ dead }) => dead).map(({ id }) => id),
    costly: costly.map(({ id }) => id),
  };
}
