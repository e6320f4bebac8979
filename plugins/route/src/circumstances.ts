// The task and its facts, as a run has them.
import { posix } from 'node:path';
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { DependencyCapabilityAuditPacket, FetchPacket } from '@keelson/contracts/fetch-inventory';
import { IntentPacket, TaskClassification } from '@keelson/contracts/intake';
import { PlanPacket } from '@keelson/contracts/spine';
import { Checks } from '@keelson/contracts/verify';
import type { RunContext, RunView } from '@keelson/plugin-kit';
import { TERMINAL } from '@keelson/protocol';
import { fileKind, sensitivity } from '@keelson/workspace';
import type { Task } from './choose.ts';
import type { History } from './history.ts';
import { stackOfFiles } from './match/stack.ts';
import { ownRecords } from './records.ts';
import type { Circumstances } from './score.ts';

const LONGEST_SUBJECT = 800;

export const hostOf = ({ state }: RunView): string | undefined => (state.host === TERMINAL ? undefined : state.host);

export const filesOf = (run: RunView): string[] => [
  ...new Set([...(run.packet(PlanPacket)?.files ?? []), ...(run.state.touched ?? [])].map(({ path }) => path)),
];

export const subjectOf = (run: RunView): string =>
  run.packet(IntentPacket)?.realIntent ??
  run.packet(PlanPacket)?.outcome ??
  run.state.request.slice(0, LONGEST_SUBJECT);

/** What the files say about the work, in the words that owners describe themselves with. */
function wordsOf(files: string[]): string {
  if (files.length === 0) return '';
  if (files.every((path) => sensitivity(path) === 'ci')) return 'ci pipeline';
  if (files.every((path) => fileKind(path) === 'test')) return 'tests';
  // A language's own specialist gains through the stack. Other files say their field by their type: `sql`, `Dockerfile`.
  const others = files.filter((path) => stackOfFiles([path]).length === 0 && fileKind(path) !== 'docs');
  return others.length < files.length
    ? ''
    : [...new Set(others.map((path) => posix.extname(path).slice(1) || posix.basename(path)))].join(' ');
}

export function taskAbout(subject: string, files: string[]): Task {
  // The name of a function says nothing of the kind of work: fixing `split()` splits nothing.
  const text = `${subject.replace(/\w+\(\)/g, 'f()')} ${wordsOf(files)}`.trim();
  if (files.length === 0) return { text };
  return { text, files, changes: files.some((path) => fileKind(path) !== 'docs') ? 'code' : 'docs' };
}

export function taskOf(run: RunView): Task {
  const { asks, recurs, namesCode } = run.packet(TaskClassification) ?? {};
  const ordered = run.packet(WorkOrderPacket) && ({ changes: 'code' } as const);
  return {
    ...ordered,
    ...taskAbout(subjectOf(run), filesOf(run)),
    asks,
    recurs,
    namesCode,
    run: run.state.id,
    wanted: ownRecords(run).picked?.name,
  };
}

export async function checksOf({ run, project, service }: RunContext): Promise<Circumstances['checks']> {
  const plan = run.packet(PlanPacket);
  const own = [...(plan?.criteria ?? []), ...(plan?.tasks ?? [])].filter(({ check }) => check).length;
  return {
    own: own + (run.packet(WorkOrderPacket)?.checks.length ?? 0),
    project: ((await service(Checks))?.commands() ?? project.checks ?? []).length,
  };
}

export async function circumstancesOf(context: RunContext, history: History): Promise<Circumstances> {
  const { run } = context;
  return {
    host: hostOf(run),
    platform: process.platform,
    support: hostOf(run) ? run.packet(FetchPacket)?.support : undefined,
    checks: await checksOf(context),
    // In a host, the tree is recorded just before the first write.
    restorable: run.state.base !== undefined || run.state.touched?.length === 0,
    unplannedRisk: run.packet(TaskClassification)?.path === 'regulated_path' && !run.packet(PlanPacket),
    dependencies: run.packet(DependencyCapabilityAuditPacket)?.dependencies ?? [],
    history,
  };
}
