// What became of each family of capabilities in a run. `invoked` needs an entry in the log.

import { WorkerExecutionEvidence, WorkOrderPacket } from '@keelson/contracts/dispatch';
import { FetchPacket } from '@keelson/contracts/fetch-inventory';
import { GraphSlicePacket } from '@keelson/contracts/graphify';
import { MemoryRecallPacket } from '@keelson/contracts/memory';
import { RouteScoreBreakdown, type Selection, WorkerTaskPackets } from '@keelson/contracts/route';
import type { DataOf, RunView } from '@keelson/plugin-kit';
import { textOf } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import type { CapabilityInvocationTruthPacket } from '../packets.ts';
import { type Call, isCallOf } from './calls.ts';
import { messages } from './messages.ts';

type Truth = DataOf<typeof CapabilityInvocationTruthPacket>;
export type Family = Truth['families'][number];
type State = Family['state'];

export interface Fate {
  selection: Selection;
  state: State;
  calls: Call[];
  /** It had to be called. A built-in owner need not be, since the main thread may carry its one lane. */
  owed: boolean;
}

export const CALLABLE = ['agent', 'skill', 'command', 'mcp', 'script'];
const MOST_EVIDENCE = 10;

const family = (name: string, state: State, names: string[] = [], calls: { seq: number }[] = []): Family => ({
  family: name,
  state,
  names: [...new Set(names)].slice(0, MOST_EVIDENCE),
  evidence: calls.slice(0, MOST_EVIDENCE).map(({ seq }) => seq),
});

const STATE_BY_OUTCOME: [Call['outcome'], State][] = [
  ['ok', 'invoked'],
  ['refused', 'blocked'],
  ['failed', 'blocked'],
  ['started', 'host_visible_observed'],
];

function stateOf(calls: Call[]): Pick<Fate, 'state' | 'calls'> | undefined {
  const [outcome, state] = STATE_BY_OUTCOME.find(([wanted]) => calls.some((call) => call.outcome === wanted)) ?? [];
  return state && { state, calls: calls.filter((call) => call.outcome === outcome) };
}

/** What became of the owner and its weapon. */
export function fatesOf(run: RunView, calls: Call[]): Fate[] {
  const { selected: ofRun = [], mustDispatch } = run.packet(RouteScoreBreakdown) ?? {};
  const tasks = run.packet(WorkerTaskPackets) ?? [];
  const owners = new Map(tasks.flatMap(({ owner }) => (owner ? [[owner.name, owner]] : [])));
  const ofTasks = [...owners.values()].map(({ name, path = `builtin:${name}`, callAs }) => ({
    kind: 'agent',
    name,
    path,
    callAs,
  }));
  const selected = tasks.length > 1 ? ofTasks : ofRun;
  // An owner's instructions reach a worker with its task, and a subagent that asks for its brief.
  const asked = calls.some(({ outcome, text }) => outcome === 'ok' && text?.includes('lanes --brief'));
  const briefed = asked || run.packet(WorkOrderPacket) !== undefined;
  return selected.map((selection): Fate => {
    const called = stateOf(calls.filter((call) => isCallOf(call, selection)));
    if (called) return { selection, ...called, owed: true };
    const file = selection.path.replace(/^~/, '');
    const isProse = selection.kind !== 'mcp' && selection.kind !== 'script';
    const reads = calls.filter(
      ({ kind, outcome, paths }) =>
        isProse &&
        kind === 'read' &&
        outcome === 'ok' &&
        paths?.some((path) => path.replaceAll('\\', '/').endsWith(file)),
    );
    const applied = reads.length > 0 || (selection.kind === 'agent' && briefed);
    const owed = !applied && (!selection.path.startsWith('builtin:') || mustDispatch === true);
    return { selection, state: applied ? 'applied' : 'selected_not_invoked', calls: reads, owed };
  });
}

function callable(kind: string, fates: Fate[], calls: Call[], installed: Record<string, number>): Family {
  const fate = fates.find(
    ({ selection }) => selection.kind === kind || (kind === 'command' && selection.kind === 'prompt'),
  );
  if (fate && fate.state !== 'applied' && fate.state !== 'selected_not_invoked')
    return family(kind, fate.state, [fate.selection.name], fate.calls);
  const others = stateOf(
    calls.filter((call) => call.uses?.kind === kind || (kind === 'agent' && call.kind === 'subagent')),
  );
  if (others)
    return family(
      kind,
      others.state,
      others.calls.flatMap(({ uses }) => uses?.name ?? []),
      others.calls,
    );
  if (fate) return family(kind, fate.state, [fate.selection.name], fate.calls);
  return family(kind, installed[kind] ? 'discovered_not_selected' : 'unavailable');
}

/** Hints that were put before the agent are applied: nobody calls them. */
const hinted = (name: string, hints: unknown[] | undefined): Family =>
  family(name, !hints ? 'unavailable' : hints.length > 0 ? 'applied' : 'not_required');

export function truthOf(run: RunView, calls: Call[], fates: Fate[]): Truth {
  const installed = run.packet(FetchPacket)?.capabilityDiscovery.capabilityInventory ?? {};
  const completed = calls.filter(({ outcome, uses }) => outcome === 'ok' && !uses);
  const workers = run.packet(WorkerExecutionEvidence)?.commands.map(({ task }) => task) ?? [];
  const workerEntry = run
    .entries()
    .findLast((entry) => entry.type === 'packet' && entry.packet.type === WorkerExecutionEvidence.id);
  const graph = run.packet(GraphSlicePacket);
  const unseen = (kind: string): Family => family(kind, installed[kind] ? 'discovered_not_selected' : 'unavailable');
  const families = [
    ...CALLABLE.map((kind) => callable(kind, fates, calls, installed)),
    // Only Keelson's own hooks can be seen to fire.
    calls.length > 0 ? family('hook', 'invoked', ['keelson'], calls.slice(0, 1)) : unseen('hook'),
    unseen('rule'),
    family(
      'tool',
      completed.length > 0 ? 'invoked' : 'not_required',
      completed.flatMap(({ kind }) => kind ?? []),
      completed,
    ),
    hinted('memory', run.packet(MemoryRecallPacket)?.hits),
    hinted('graph', graph?.graph === 'present' ? graph.hints : undefined),
    workerEntry && workers.length > 0
      ? family('worker', 'invoked', workers, [workerEntry])
      : family('worker', 'not_required'),
  ];
  const executable = fates.filter(({ owed }) => owed);
  const status =
    executable.length === 0
      ? 'not_required'
      : executable.every(({ state }) => state === 'invoked')
        ? 'pass'
        : 'partial';
  return { families, realInvocationCoverage: { status } };
}

function actionFor({ kind, name, path, callAs }: Selection): Message {
  if (kind === 'script') return messages.runScript({ name });
  if (kind === 'mcp') return messages.callServer({ name });
  if (!callAs) return path.startsWith('builtin:') ? messages.callAnyAgent() : messages.readDefinition({ path });
  return kind === 'agent' ? messages.callAgent({ name: callAs }) : messages.callSkill({ kind, name: callAs });
}

/** What was selected and not called, each with the call that is missing. */
export const requestsOf = (fates: Fate[]) =>
  fates
    .filter(({ state, owed }) => state === 'selected_not_invoked' && owed)
    .map(({ selection }) => ({
      family: selection.kind,
      name: selection.name,
      action: textOf(actionFor(selection)),
      evidence: textOf(messages.evidence()),
    }));
