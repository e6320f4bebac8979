// A run's log as a tree of spans. Each attribute is named here, and none holds a prompt, a path, a command or output.

import { type Lane, lanesIn } from '@keelson/contracts/dispatch';
import { type Evidence, VerificationEvidence } from '@keelson/contracts/verify';
import type { Entry } from '@keelson/protocol';

export interface SpanTree {
  name: string;
  start: number;
  end: number;
  failed: boolean;
  attributes: Record<string, string | number | boolean | undefined>;
  events?: { name: string; at: number; attributes: Record<string, string> }[];
  children: SpanTree[];
}

const timeOf = ({ at }: { at: string }): number => Date.parse(at);

/** The same for each closing of one run. */
export const traceIdOf = (entries: Entry[]): string =>
  Buffer.from(entries[0]?.hash ?? '', 'base64url').toString('hex', 0, 16);

function laneSpan(lane: Lane, from: number, until: number): SpanTree | undefined {
  const endOf = ({ endedAt }: { endedAt?: string }): number => (endedAt ? Date.parse(endedAt) : until);
  if (!lane.startedAt || endOf(lane) < from) return undefined;
  const attempts = lane.attempts.filter(({ startedAt }) => Date.parse(startedAt) >= from);
  return {
    name: 'keelson.lane',
    start: Math.max(from, Date.parse(lane.startedAt)),
    end: endOf(lane),
    failed: lane.status === 'failed',
    attributes: {
      'keelson.lane.task': lane.task,
      'keelson.lane.status': lane.status,
      'keelson.lane.worker': lane.worker,
      'keelson.lane.files': lane.files.length,
      'keelson.lane.cost_usd': lane.usage?.costUsd,
      'gen_ai.usage.input_tokens': lane.usage?.inputTokens,
      'gen_ai.usage.output_tokens': lane.usage?.outputTokens,
    },
    children: attempts.map((attempt) => ({
      name: 'keelson.attempt',
      start: Date.parse(attempt.startedAt),
      end: endOf(attempt),
      failed: Boolean(attempt.exitCode),
      attributes: {
        'keelson.attempt.number': attempt.attempt,
        'keelson.attempt.outcome': attempt.outcome,
        'keelson.attempt.place': attempt.place,
        'process.exit.code': attempt.exitCode ?? undefined,
      },
      children: [],
    })),
  };
}

/** The log has a check's length but not its start, so checks are laid end to end where they fit in their stage. */
function checkSpans(evidence: Evidence[], stage: SpanTree, until: number): SpanTree[] {
  const lengthOf = ({ reused, durationMs }: Evidence): number =>
    reused ? 0 : Math.min(durationMs, until - stage.start);
  const inTurn = evidence.reduce((sum, check) => sum + lengthOf(check), 0) <= until - stage.start;
  let next = stage.start;
  return evidence.map((check, index) => {
    const start = next;
    if (inTurn) next += lengthOf(check);
    return {
      name: 'keelson.check',
      start,
      end: start + lengthOf(check),
      failed: !check.passed,
      attributes: {
        'keelson.check.number': index + 1,
        'keelson.check.outcome': check.outcome,
        'keelson.check.grade': check.grade,
        'keelson.check.reused': check.reused,
        'keelson.check.tests.passed': check.counts?.passed,
        'keelson.check.tests.failed': check.counts?.failed,
        'process.exit.code': check.exitCode ?? undefined,
      },
      children: [],
    };
  });
}

function stageSpans(entries: Entry[], until: number): SpanTree[] {
  const spans: SpanTree[] = [];
  let open: SpanTree | undefined;
  for (const entry of entries) {
    const at = timeOf(entry);
    if (entry.type === 'stage.entered') {
      if (open) open.end = at;
      const attributes = { 'keelson.stage': entry.stage, 'keelson.stage.status': 'interrupted' };
      open = { name: `keelson.stage ${entry.stage}`, start: at, end: until, failed: false, attributes, children: [] };
      spans.push(open);
    } else if (entry.type === 'stage.ended' && open?.attributes['keelson.stage'] === entry.stage) {
      Object.assign(open, { end: at, failed: entry.status === 'blocked' });
      open.attributes['keelson.stage.status'] = entry.status;
      open = undefined;
    } else if (entry.type === 'packet' && entry.packet.type === VerificationEvidence.id && open) {
      open.children.push(...checkSpans((entry.packet.data as Evidence[] | undefined) ?? [], open, at));
    }
  }
  return spans;
}

/** The part of a run that ended with its closing at `closedAt`. A run that was opened again has one for each closing. */
export function treeOf(log: Entry[], closedAt: string): SpanTree | undefined {
  const last = log.findLastIndex(({ type, at }) => type === 'run.closed' && at === closedAt);
  const [opened, closed] = [log[0], log[last]];
  if (opened?.type !== 'run.opened' || closed?.type !== 'run.closed') return undefined;
  const entries = log.slice(log.slice(0, last).findLastIndex(({ type }) => type === 'run.closed') + 1, last);
  const [start, end] = [timeOf(entries[0] ?? closed), timeOf(closed)];

  const stages = stageSpans(entries, end);
  const executions = stages.filter(({ attributes }) => attributes['keelson.stage'] === 'Execution');
  const strays: SpanTree[] = [];
  for (const lane of lanesIn(entries).flatMap((each) => laneSpan(each, start, end) ?? [])) {
    // In a host, subagents work before Execution is entered, so the stage is widened to hold them.
    const stage = executions.find((each) => each.end >= lane.end) ?? executions.at(-1);
    if (stage) Object.assign(stage, { start: Math.min(stage.start, lane.start), end: Math.max(stage.end, lane.end) });
    (stage?.children ?? strays).push(lane);
  }
  return {
    name: 'keelson.run',
    start,
    end,
    failed: closed.verdict === 'failed' || closed.verdict === 'blocked',
    attributes: {
      'keelson.run.id': opened.id,
      'keelson.run.verdict': closed.verdict,
      'keelson.run.tool_calls': entries.filter((entry) => entry.type === 'action' && entry.action === 'tool.after')
        .length,
      'keelson.host': opened.host,
      'keelson.mode': opened.mode,
    },
    events: entries.flatMap((entry) => {
      const event = (attributes: Record<string, string>) => ({
        name: `keelson.${entry.type}`,
        at: timeOf(entry),
        attributes,
      });
      if (entry.type === 'objection') return event({ code: entry.block.code, ruling: entry.ruling });
      if (entry.type === 'finding') return event({ code: entry.finding.code, severity: entry.finding.severity });
      return entry.type === 'degraded' ? event({ plugin: entry.plugin }) : [];
    }),
    children: [...stages, ...strays],
  };
}
