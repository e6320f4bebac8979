// What became of a run and of each of its lanes, for a program and for a person.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Lane, totalUsage, type Usage } from '@keelson/contracts/dispatch';
import { type RunReport, reportOf } from '@keelson/contracts/kernel';
import { lanesOf, type RunView, type Text, textOf, type Workspace } from '@keelson/plugin-kit';
import { type Colour, displayWidth, findingLine, oneLine, padColumns, paint } from '@keelson/plugin-kit/text';
import { pathWithin, writeAtomically } from '@keelson/workspace';
import { laneWords, messages } from '../messages.ts';
import { recordsIn } from '../records.ts';
import { DRAFT } from '../tasks.ts';

export interface Governed extends RunReport {
  /** Whether the user's tree has the change. */
  applied: boolean;
  files: string[];
  /** All the workers' changes, for `git apply`. */
  patch?: string;
  /** The plan that a worker drafted. */
  plan?: string;
  lanes: Lane[];
  usage?: Usage;
  summary: string;
}

const MAX_LANES_LISTED = 30;

const MARKS: Record<Lane['status'], [string, Colour]> = {
  waiting: ['·', 'dim'],
  running: ['▸', 'cyan'],
  done: ['✓', 'green'],
  failed: ['✗', 'red'],
  skipped: ['-', 'dim'],
  interrupted: ['!', 'yellow'],
};

export const patchFileOf = ({ run }: { run: RunView }): string => join(run.folder, 'changes.patch');

export function usageText({ inputTokens: input, outputTokens: output, costUsd }: Usage): Text {
  if (costUsd === undefined) return laneWords.tokens({ input, output });
  return laneWords.tokensAndCost({ input, output, cost: costUsd.toFixed(costUsd < 1 ? 4 : 2) });
}

function stateOf({ status, attempts, files, after, patch }: Lane, all: Lane[]): Text[] {
  const { attempt = 1, outcome, place } = attempts.at(-1) ?? {};
  const unmet = after.filter((id) => all.find(({ task }) => task === id)?.status !== 'done');
  const lanes = oneLine(unmet.join(', '), 60);
  if (status === 'waiting') return [unmet.length > 0 ? laneWords.waitsFor({ lanes }) : laneWords.ready()];
  if (status === 'skipped') return [laneWords.skipped({ lanes })];
  const ms = attempts.reduce(
    (sum, { startedAt, endedAt }) => sum + (endedAt ? Date.parse(endedAt) - Date.parse(startedAt) : 0),
    0,
  );
  return [
    status === 'done' ? laneWords.done({ count: files.length }) : laneWords[outcome ?? 'running'](),
    ...(attempt > 1 ? [laneWords.attempt({ attempt })] : []),
    ...(place ? [laneWords.place({ place: oneLine(place, 40) })] : []),
    ...(outcome !== 'running' && ms > 0 ? [laneWords.seconds({ seconds: (ms / 1000).toFixed(1) })] : []),
    ...(patch && status !== 'done' && status !== 'running' ? [laneWords.kept({ patch })] : []),
  ];
}

export function laneLine(lane: Lane, all: Lane[], more: Text[] = []): string {
  const [mark, colour] = MARKS[lane.status];
  const width = Math.min(24, Math.max(...all.map(({ task }) => displayWidth(task))));
  const facts = [...stateOf(lane, all), ...(lane.usage ? [usageText(lane.usage)] : []), ...more].map(textOf).join(', ');
  const name = `${padColumns(oneLine(lane.task, 40), width)}  ${oneLine(lane.subject, 40)}`;
  return `  ${paint(colour, mark)} ${name} ${paint('dim', `(${facts})`)}`;
}

/** Keeps the run's work as one patch, whether or not it was applied. */
export function accountOf(run: RunView, project: Workspace, closure?: string): Governed {
  const { tree, delivered: applied = false } = recordsIn(run);
  const { base = tree } = run.state;
  const changes = base && tree ? project.fileChanges(base, tree) : [];
  const shown = (file: string): string | undefined => (existsSync(file) ? pathWithin(project.root, file) : undefined);
  if (base && tree && changes.length > 0 && !applied) writeAtomically(patchFileOf({ run }), project.patch(base, tree));
  const patch = changes.length > 0 ? shown(patchFileOf({ run })) : undefined;
  const lanes = lanesOf(run);
  const usage = totalUsage(lanes.map((lane) => lane.usage));
  const report = reportOf(run.state);

  const tasks = lanes.filter(({ task }) => task !== DRAFT);
  const left = tasks.filter(({ status }) => status !== 'done');
  const lines = [
    ...report.findings.filter(({ code }) => !report.blocks.some((block) => block.code === code)).map(findingLine),
    ...(closure ? [closure] : report.verdict ? [messages.closedAs({ verdict: report.verdict })] : []),
    ...(tasks.length > 1 && left.length > 0
      ? [
          messages.lanesLeft({ left: left.length, lanes: tasks.length }),
          ...left.slice(0, MAX_LANES_LISTED).map((lane) => laneLine(lane, tasks)),
        ]
      : []),
    ...(usage ? [messages.spent({ usage: usageText(usage) })] : []),
    ...(patch && !applied ? [messages.patchKept({ patch })] : []),
    ...(applied ? [] : [messages.resumeHint({ run: run.state.id })]),
  ];
  const summary = `\n${lines.map(textOf).join('\n')}`;
  const files = changes.map(({ path }) => path);
  return { ...report, applied, files, patch, plan: shown(join(run.folder, 'plan.json')), lanes, usage, summary };
}
