import { extname } from 'node:path';
import {
  CapabilityGapPacket,
  Checks,
  type Contribution,
  DependencyCapabilityAuditPacket,
  DispatchBoard,
  IntentPacket,
  Inventory,
  OwnerDiscoveryPacket,
  PlanPacket,
  packet,
  RouteScoreBreakdown,
  type RunContext,
  TaskClassification,
  TERMINAL,
  WorkerTaskPackets,
  WorkOrderPacket,
} from '@keelson/plugin-kit';
import { fileKind, sensitivity } from '@keelson/workspace';
import { tasksOf } from './board.ts';
import { candidateOf, choose } from './choose.ts';
import { messages } from './messages.ts';
import { briefOf } from './owners.ts';
import type { Circumstances } from './score.ts';

const CANDIDATES_LOGGED = 5;
const LONGEST_SUBJECT = 800;

const LANGUAGES: Record<string, string> = {
  '.ts': 'TypeScript',
  '.tsx': 'TypeScript React',
  '.js': 'JavaScript',
  '.jsx': 'JavaScript React',
  '.py': 'Python',
  '.go': 'Golang',
  '.rs': 'Rust',
  '.java': 'Java',
  '.rb': 'Ruby',
  '.php': 'PHP',
  '.sql': 'SQL',
  '.tf': 'Terraform',
};

/** What the files say about the work, in the words that owners describe themselves with. */
function wordsOf(files: string[]): string[] {
  if (files.length === 0) return [];
  if (files.every((path) => fileKind(path) === 'docs')) return ['documentation'];
  if (files.every((path) => sensitivity(path) === 'ci')) return ['ci', 'pipeline'];
  const languages = new Set(files.flatMap((path) => LANGUAGES[extname(path)] ?? []));
  return [...languages, ...(files.every((path) => fileKind(path) === 'test') ? ['tests'] : [])];
}

async function circumstancesOf({ run, project, service }: RunContext): Promise<Circumstances> {
  const plan = run.packet(PlanPacket);
  const own = [...(plan?.criteria ?? []), ...(plan?.tasks ?? [])].filter(({ check }) => check).length;
  const audited = run.packet(DependencyCapabilityAuditPacket)?.dependencies ?? [];
  return {
    host: run.state.host === TERMINAL ? undefined : run.state.host,
    platform: process.platform,
    checks: {
      own: own + (run.packet(WorkOrderPacket)?.checks.length ?? 0),
      project: ((await service(Checks))?.commands() ?? project.checks ?? []).length,
    },
    restorable: run.state.base !== undefined,
    unplannedRisk: run.packet(TaskClassification)?.path === 'regulated_path' && !plan,
    dependencies: new Map(audited.map((dependency) => [dependency.name, dependency])),
  };
}

/** A question is the commonest prompt, so it pays for no ranking. */
const nothingToBuild = (): Contribution => ({
  packets: [
    packet(RouteScoreBreakdown, { owner: null, weapon: null, score: 0, band: 'not_required', dimensions: [] }),
    packet(OwnerDiscoveryPacket, { checked: 0, candidates: [] }),
    packet(DispatchBoard, { carrier: 'main-thread', owner: null, lanes: [] }),
    packet(WorkerTaskPackets, []),
  ],
  skipped: messages.nothingToBuild(),
});

export async function thinking(context: RunContext): Promise<Contribution> {
  const { run, service } = context;
  const [plan, order] = [run.packet(PlanPacket), run.packet(WorkOrderPacket)];
  const files = [...new Set([...(plan?.files ?? []), ...(run.state.touched ?? [])].map(({ path }) => path))];
  const changesFiles = files.length > 0 || order ? 'the run changes project files' : undefined;
  if (run.packet(TaskClassification)?.path === 'fast_path' && !changesFiles) return nothingToBuild();

  const subject = run.packet(IntentPacket)?.realIntent ?? plan?.outcome ?? run.state.request.slice(0, LONGEST_SUBJECT);
  const capabilities = (await (await service(Inventory))?.capabilities()) ?? [];
  // The name of a function says nothing of the kind of work: fixing `split()` splits nothing.
  const task = { text: [subject.replace(/\w+\(\)/g, ''), ...wordsOf(files)].join(' '), changesFiles };
  const { routes, chosen, checked, gap } = choose(task, capabilities, await circumstancesOf(context));

  const tasks = tasksOf({ subject, files, plan, exec: order?.exec });
  const owner = chosen?.candidate.provider;
  const { weapon, score = 0, band = 'blocked_for_execution', dimensions = [] } = chosen ?? routes[0] ?? {};
  const count = tasks.length;
  return {
    packets: [
      packet(RouteScoreBreakdown, {
        owner: owner ? { name: owner.name, brief: briefOf(owner) } : null,
        weapon: (!gap && weapon?.provider.name) || null,
        score,
        band,
        dimensions,
      }),
      packet(OwnerDiscoveryPacket, { checked, candidates: routes.slice(0, CANDIDATES_LOGGED).map(candidateOf) }),
      packet(DispatchBoard, {
        carrier: order && tasks.some(({ exec }) => exec) ? 'command' : 'main-thread',
        owner: owner?.name ?? null,
        lanes: [{ id: 'main', tasks: tasks.map(({ id }) => id) }],
      }),
      packet(WorkerTaskPackets, tasks),
      ...(gap ? [packet(CapabilityGapPacket, gap)] : []),
    ],
    note: owner ? messages.routed({ owner: owner.name, score, count }) : messages.unowned({ count }),
  };
}
