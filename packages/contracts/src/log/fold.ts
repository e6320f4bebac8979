import {
  type Block,
  type Entry,
  type FactOf,
  isStage,
  STAGES,
  type Stage,
  stagesFrom,
  TERMINAL,
  type Text,
} from '@keelson/protocol';
import { checksum } from '@keelson/workspace';
import { kindShownBy } from '../dispatch.ts';
import type { RunState } from '../kernel/state.ts';

const RECENT_ACTIONS = 128;
const MAX_HELD = 12;

/** A host may show the user nothing of a subagent's hooks, or of a session's last. */
const showsNotices = ({ action, subagent }: FactOf<'action'>): boolean => !subagent && action !== 'session.end';

export const actionKey = (action: string, id: string): string => `${action} ${id}`;

/** Tells different actions with one id apart: some model gateways number their calls from zero in every reply. */
export const gistOf = ({ tool, paths, text }: FactOf<'action'>): number => checksum(`${tool} ${paths} ${text}`);

export const reasonKey = (event: string, { plugin, code, subject = '' }: Block): string =>
  `${event} ${plugin} ${code} ${subject}`;

/** How many of the choices that hold up a stage have been answered. */
export const answersIn = ({ choices = [] }: Readonly<RunState>): number =>
  choices.filter(({ answer, deferred }) => answer && !deferred).length;

/** The state after `entries`, which depends on nothing else. To spare a hook the copying, `state` is used up. */
export function fold(state: RunState | undefined, entries: Iterable<Entry>): RunState | undefined {
  for (const entry of entries) {
    if (state) apply(state, entry);
    else if (entry.type === 'run.opened') state = opened(entry);
  }
  return state;
}

function opened(entry: Entry & FactOf<'run.opened'>): RunState {
  const { id, host, session, request, mode, base, workdir, previous, at } = entry;
  const kind = entry.kind ?? (host === TERMINAL ? 'manual' : 'session');
  return {
    ...{ id, kind, host, session, request, mode, base, workdir, previous, openedAt: at, updatedAt: at },
    turn: { number: 0, prompt: request, startedAt: at, strikes: {}, blocked: false },
    stages: Object.fromEntries(STAGES.map((stage) => [stage, pending()])) as RunState['stages'],
    ...{ packets: {}, findings: [], blocks: [], returns: [], records: {} },
    ...{ waivers: [], degraded: [], toolCalls: {}, recent: [] },
  };
}

const pending = (): RunState['stages'][Stage] => ({ status: 'pending', notes: [] });

function apply(state: RunState, entry: Entry): void {
  state.updatedAt = entry.at;
  switch (entry.type) {
    case 'run.closed':
      state.closed = { verdict: entry.verdict, tree: entry.tree, reason: entry.reason, at: entry.at };
      break;
    case 'stage.entered':
      state.stages[entry.stage] = { status: 'running', notes: [] };
      break;
    case 'stage.ended':
      state.stages[entry.stage] = { status: entry.status, notes: entry.notes };
      break;
    case 'stage.returned':
      applyReturn(state, entry.stage, entry.reason);
      break;
    case 'action':
      applyAction(state, entry);
      break;
    case 'objection':
      applyObjection(state, entry);
      break;
    case 'answer': {
      const action = state.recent.findLast(({ key }) => key === entry.to);
      if (action) action.answer = { to: entry.to, outcome: entry.outcome, reason: entry.reason };
      break;
    }
    case 'packet':
      state.packets[entry.packet.type] = entry.packet;
      state.kind = kindShownBy(entry.packet) ?? state.kind;
      break;
    case 'finding':
      state.findings.push({ plugin: entry.plugin, stage: entry.stage, finding: entry.finding });
      break;
    case 'rebased':
      state.base = entry.base;
      break;
    case 'touched': {
      const again = new Set(entry.paths);
      const earlier = (state.touched ?? []).filter(({ path }) => !again.has(path));
      state.touched = [...earlier, ...[...again].map((path) => ({ path, turn: state.turn.number }))];
      break;
    }
    case 'records': {
      const records = state.records[entry.plugin] ?? {};
      state.records[entry.plugin] = records;
      for (const [key, value] of Object.entries(entry.values)) {
        if (value === null) delete records[key];
        else records[key] = value;
      }
      break;
    }
    case 'notice':
      if (entry.held) state.held = [...(state.held ?? []), entry.text].slice(-MAX_HELD);
      break;
    case 'waiver':
      state.waivers.push(entry.waiver);
      break;
    case 'choice.asked': {
      const { choice, plugin, stage } = entry;
      const others = (state.choices ?? []).filter(({ id }) => id !== choice.id);
      state.choices = [...others, { ...choice, plugin, stage, turn: state.turn.number }];
      break;
    }
    case 'choice.answered':
      for (const choice of state.choices ?? []) if (choice.id === entry.answer.choice) choice.answer = entry.answer;
      break;
    case 'degraded':
      state.degraded.push({ plugin: entry.plugin, event: entry.event, reason: entry.reason, timedOut: entry.timedOut });
      break;
  }
}

function applyReturn(state: RunState, stage: Stage, reason: Text): void {
  const again = stagesFrom(stage);
  for (const later of again) state.stages[later] = pending();
  for (const packet of Object.values(state.packets)) {
    // What the agent or a person said cannot be computed again.
    const computed = packet.origin === 'derived' || packet.origin === 'observed';
    if (computed && again.includes(packet.stage)) delete state.packets[packet.type];
  }
  state.findings = state.findings.filter((finding) => !again.includes(finding.stage));
  for (const choice of state.choices ?? []) {
    if (!choice.answer && !choice.deferred && again.includes(choice.stage)) choice.lapsed = true;
  }
  state.returns.push({ stage, reason });
  state.blocks = [];
  state.closed = undefined;
}

function applyAction(state: RunState, entry: Entry & FactOf<'action'>): void {
  const { action, id, kind, text = '', at } = entry;
  if (showsNotices(entry)) delete state.held;
  if (id) state.recent.push({ key: actionKey(action, id), gist: gistOf(entry) });
  if (state.recent.length > RECENT_ACTIONS) state.recent.shift();
  if (action === 'prompt') {
    state.turn = { number: state.turn.number + 1, prompt: text, startedAt: at, strikes: {}, blocked: false };
  } else if (action === 'tool.after' && kind) {
    state.toolCalls[kind] = (state.toolCalls[kind] ?? 0) + 1;
    // A call that ran after an `ask` had the user's consent, so it is no strike.
    const { strikes } = state.turn;
    for (const [reason, { call }] of Object.entries(strikes)) if (call === id) delete strikes[reason];
  }
}

function applyObjection(state: RunState, { block, ruling, event, strike, at }: Entry & FactOf<'objection'>): void {
  if (ruling === 'waived') return;
  state.lastBlock = { block, ruling, event, at };
  if (ruling !== 'observed' && ruling !== 'ask') state.turn.blocked = true;
  if (isStage(event) && ruling !== 'observed') state.blocks.push(block);
  if (strike) {
    const reason = reasonKey(event, block);
    state.turn.strikes[reason] = { ...strike, at, count: (state.turn.strikes[reason]?.count ?? 0) + 1 };
  }
}
