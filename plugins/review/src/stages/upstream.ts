// Whether the stages before Review did their part. A packet whose plugin is off is owed by nobody.

import { WorkerExecutionEvidence, WorkOrderPacket } from '@keelson/contracts/dispatch';
import { DependencyCapabilityAuditPacket, FetchPacket } from '@keelson/contracts/fetch-inventory';
import { ExecutionGatePacket, FileChangeFactCard } from '@keelson/contracts/gates';
import { IntentPacket } from '@keelson/contracts/intake';
import type { NamedCheck, ReviewedFinding } from '@keelson/contracts/review';
import { FILE_OUTSIDE_PLAN } from '@keelson/contracts/review';
import { CapabilityGapPacket, DispatchBoard, RouteScoreBreakdown } from '@keelson/contracts/route';
import { PlanPacket, scopeOfPlan } from '@keelson/contracts/spine';
import { type Change, defineMessages, type RunView, type Text, textOf } from '@keelson/plugin-kit';
import { type PacketType, TERMINAL } from '@keelson/protocol';
import { isToolMade, pathsOf } from '@keelson/workspace';

const messages = defineMessages('review.upstream', {
  noIntent: 'The run has no stated outcome with a criterion, so the change cannot be judged against one.',
  noEvidence: 'No source was searched before the work began.',
  noRoute: 'The work had no owner, and no gap was recorded to say why.',
  blockedDependency: 'The route uses {name}, which is not cleared for execution.',
  workerFailed: 'The last command of task {task} did not succeed.',
  notRead: 'This file was changed without being read first. Read it, and check that the change fits.',
  noCard: 'Nothing records why this file changed. Add it to the plan, or undo the change.',
  outsidePlan: 'This file is not in the plan. Add it with its reason, or undo the change.',
  files: '{count|# file|# files}',
});

export interface Upstream {
  checks: NamedCheck[];
  findings: ReviewedFinding[];
}

export async function checkUpstream(run: RunView, changes: Change[]): Promise<Upstream> {
  const upstream: Upstream = { checks: [], findings: [] };
  const onPacket = <Data>(name: string, type: PacketType<Data>, fault: (data: Data) => Text | undefined): void => {
    const data = run.packet(type);
    const message = data && fault(data);
    if (message) upstream.checks.push({ name, passed: false, detail: textOf(message) });
    if (message) upstream.findings.push({ code: 'upstream_gap', severity: 'low', message, subject: name });
  };
  const onFiles = (name: string, paths: string[] | undefined, finding: Omit<ReviewedFinding, 'file'>): void => {
    const detail = paths?.length ? textOf(messages.files({ count: paths.length })) : undefined;
    if (detail) upstream.checks.push({ name, passed: false, detail });
    upstream.findings.push(...(paths ?? []).map((file) => ({ ...finding, file, subject: name })));
  };

  onPacket('intent', IntentPacket, ({ realIntent, successCriteria, source }) =>
    realIntent.trim() && (successCriteria.length > 0 || source === 'request') ? undefined : messages.noIntent(),
  );
  onPacket('evidence', FetchPacket, ({ capabilityDiscovery }) =>
    capabilityDiscovery.searchLog.length > 0 ? undefined : messages.noEvidence(),
  );
  onPacket('route', RouteScoreBreakdown, ({ owner }) =>
    owner || run.packet(CapabilityGapPacket) || run.packet(DispatchBoard) || !isAgentRun(run)
      ? undefined
      : messages.noRoute(),
  );
  onPacket('dependencies', DependencyCapabilityAuditPacket, ({ dependencies }) => {
    const weapon = run.packet(RouteScoreBreakdown)?.weapon;
    const used = dependencies.find(({ name, band }) => name === weapon && band === 'blocked_for_execution');
    return used && messages.blockedDependency({ name: used.name });
  });
  onPacket('execution', WorkerExecutionEvidence, ({ commands }) => {
    const lastOfEach = new Map(commands.map((command) => [command.task, command]));
    const failed = [...lastOfEach.values()].find(({ exitCode }) => exitCode !== 0);
    return failed && messages.workerFailed({ task: failed.task });
  });

  const written = changes.filter(({ path }) => !isToolMade(path) && !path.startsWith('.keelson/'));
  const cards = run.packet(FileChangeFactCard)?.files;
  const cardOf = new Map(cards?.map((card) => [card.path, card]));
  const unplanned = await outsidePlan(run, written);
  const paths = (keep: (change: Change) => boolean): string[] | undefined =>
    cards && written.filter(keep).map(({ path }) => path);
  const unread = paths(({ path, status }) => status === 'modified' && cardOf.get(path)?.readFirst === false);
  const uncarded = paths(({ path, from = path }) => !cardOf.has(path) && !cardOf.has(from));
  const strict = run.packet(ExecutionGatePacket)?.plannedFilesOnly ?? run.state.mode === 'strict';
  onFiles('reads', unread, { code: 'file_not_read', severity: 'low', message: messages.notRead() });
  // Where no hook watches the work, cards come from the plan alone, and the plan has its own check.
  onFiles('fact_cards', run.state.host === TERMINAL ? undefined : uncarded, {
    code: 'fact_card_missing',
    severity: 'low',
    message: messages.noCard(),
  });
  onFiles('plan', unplanned, {
    code: FILE_OUTSIDE_PLAN,
    severity: strict ? 'high' : 'medium',
    message: messages.outsidePlan(),
  });
  return upstream;
}

/** False only where a person has a diff checked that Keelson did not see being made. */
export const isAgentRun = (run: RunView): boolean =>
  run.state.host !== TERMINAL ||
  run.state.session !== '' ||
  run.packet(WorkOrderPacket)?.exec !== undefined ||
  (run.packet(WorkerExecutionEvidence)?.commands.length ?? 0) > 0;

/** A renamed file is covered under either name. */
async function outsidePlan(run: RunView, changes: Change[]): Promise<string[] | undefined> {
  const plan = run.packet(PlanPacket);
  if (!plan) return undefined;
  const outside = new Set((await scopeOfPlan(plan)).outside(pathsOf(changes)));
  return changes.filter(({ path, from = path }) => outside.has(path) && outside.has(from)).map(({ path }) => path);
}
