// What to do about a task that nothing fits. An existing owner wins, then an upgrade, then creation.

import type { CapabilityGapPacket } from '@keelson/contracts/route';
import { type DataOf, textOf } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { tokenize } from '@keelson/search';
import type { Route, Task } from './choose.ts';
import type { History } from './history.ts';
import type { Matches } from './match/match.ts';
import { gaps } from './messages.ts';
import type { Provider } from './owners/providers.ts';
import { PLAIN_WORDS } from './words/plain-words.ts';
import { inSearchWords } from './words/spelling.ts';

export type Gap = DataOf<typeof CapabilityGapPacket>;

/** With this many earlier runs like it, work counts as recurring. */
const PRECEDENTS = 2;
const ALIKE = 0.4;
const MOST_TERMS = 24;
/** An agent that comes this close is extended, not rivalled. */
const NEAR_FIT = 0.2;

const REMEDIES = {
  outside_system: 'create_mcp_provider',
  mechanical: 'create_script',
  procedure: 'create_skill',
  judgement: 'create_agent',
} as const;
const NEXT: Record<Gap['gapDecision'], () => Message> = {
  create_agent: gaps.createAgent,
  create_skill: gaps.createSkill,
  create_script: gaps.createScript,
  create_mcp_provider: gaps.createServer,
  worker_task_only: gaps.justDoIt,
  blocked_or_needs_approval: gaps.unblock,
};

/** What tells one kind of task from another. */
export function termsOf(task: string, subject?: string): string[] {
  const plain = new Set(tokenize(PLAIN_WORDS));
  const terms = new Set(tokenize(inSearchWords(task.slice(0, 1_000))).filter((term) => !plain.has(term)));
  return [...(subject ? [`#${subject}`] : []), ...[...terms].slice(0, MOST_TERMS)];
}

function alike(ours: string[], theirs: string[]): boolean {
  const common = ours.filter((term) => theirs.includes(term));
  const overlap = common.length / Math.max(ours.length, theirs.length);
  return common.some((term) => term.startsWith('#')) || (common.length >= 2 && overlap >= ALIKE);
}

interface Shortfall extends Matches {
  /** A route that fits and cannot be taken. */
  held?: Route;
  providers: Provider[];
}

export function gapOf(task: Task, shortfall: Shortfall, history: History): Gap {
  const { matches, foreignSubject, plainlyForeign, held, providers } = shortfall;
  const subject = plainlyForeign ? foreignSubject : undefined;
  const terms = history.gaps.size > 0 ? termsOf(task.text, subject) : [];
  const recurrences = [...history.gaps].filter(([run, earlier]) => run !== task.run && alike(terms, earlier)).length;
  const gap = (gapDecision: Gap['gapDecision'], reason: Message, next = NEXT[gapDecision]()): Gap => ({
    currentAgentsChecked: providers.filter(({ kind }) => kind === 'agent').length,
    currentProvidersChecked: providers.length,
    gapDecision,
    reason: textOf(reason),
    subject,
    recurrences,
    degradationReason: held ? 'tool_limitation' : 'no_matching_owner',
    nextAction: textOf(next),
  });

  if (held?.blocker) {
    return gap(
      'blocked_or_needs_approval',
      gaps.held({ name: held.candidate.provider.name, fact: textOf(held.blocker.fact) }),
    );
  }
  if (recurrences < PRECEDENTS && !task.recurs) return gap('worker_task_only', gaps.nothing());

  const reason = recurrences >= PRECEDENTS ? gaps.cameBefore({ count: recurrences }) : gaps.willRecur();
  const near = matches.find(
    ({ provider, fit }) => provider.kind === 'agent' && provider.scope !== 'builtin' && fit >= NEAR_FIT,
  );
  if (near && !foreignSubject) {
    const { name, path } = near.provider;
    return { ...gap('create_skill', reason, gaps.upgrade({ name, path })), upgrade: name };
  }
  return gap(REMEDIES[task.recurs ?? 'judgement'], reason);
}
