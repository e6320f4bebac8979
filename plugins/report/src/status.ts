import { type RunReport, type RunState, reportOf, stageDue } from '@keelson/contracts/kernel';
import { latestRollback } from '@keelson/contracts/rollback';
import { defineOperation, textOf } from '@keelson/plugin-kit';
import { evidenceLine, findingLine, paint, stageLine, termFor } from '@keelson/plugin-kit/text';
import type { Message, Stage } from '@keelson/protocol';
import { isAttended } from '@keelson/workspace';
import * as z from 'zod/mini';
import { messages } from './messages.ts';
import { runField } from './run-input.ts';

interface Status extends RunReport, Pick<RunState, 'host' | 'mode' | 'waivers'> {
  /** Null once the run is closed. */
  stage: Stage | null;
  waitingFor: string | null;
  files: string[];
  rolledBack: boolean;
}

const NAMED_FILES = 10;

export const status = defineOperation({
  name: 'status',
  summary: 'Show where a run stands and what it waits for',
  input: () => z.object({ run: runField() }),
  args: ['run'],
  run({ run: given }, { runs }): Status | { run: null } {
    const id = given ?? runs.latest();
    if (!id) return { run: null };
    const { state, folder } = runs.get(id);
    const { host, mode, waivers, closed, touched = [] } = state;
    const report = reportOf(state);
    // An agent does its work with no command of ours running. Every other stage needs one.
    const cut = report.stages.find(({ name, status }) => status === 'running' && name !== 'Execution');
    const isInterrupted = cut !== undefined && !isAttended(folder);
    if (isInterrupted) Object.assign(cut, { status: 'pending', notes: [textOf(messages.interrupted())] });
    return {
      ...report,
      ...{ host, mode, waivers, files: touched.map(({ path }) => path) },
      rolledBack: latestRollback(state)?.undone === false,
      stage: closed ? null : (stageDue(state) ?? null),
      waitingFor: closed ? null : textOf(isInterrupted ? messages.waitsForRestart() : waitsFor(state)),
    };
  },
  present: (found) => (found.run === null ? textOf(messages.noRuns()) : describe(found)),
});

function waitsFor(state: Readonly<RunState>): Message {
  if (Object.values(state.stages).some(({ status }) => status === 'blocked')) return messages.waitsForRepair();
  return state.touched?.length ? messages.waitsForFinish() : messages.waitsForWork();
}

function describe({ run, host, mode, verdict, request, stages, files, ...rest }: Status): string {
  const state = [termFor(verdict ?? 'open'), rest.degraded && termFor('degraded')].filter(Boolean).join(', ');
  const named = [...files.slice(0, NAMED_FILES), ...(files.length > NAMED_FILES ? ['…'] : [])].join(', ');
  const paragraphs = [
    [paint('bold', textOf(messages.heading({ run, host, mode, state }))), request.split('\n')[0]?.slice(0, 100)],
    stages.map(stageLine),
    [
      named && textOf(messages.changed({ files: named })),
      ...rest.evidence.map(evidenceLine),
      ...rest.findings.map(findingLine),
      ...rest.degradations.map(({ reason }) => reason),
      rest.waitingFor ?? rest.reason,
      rest.rolledBack && textOf(messages.rolledBack({ run })),
    ],
  ];
  return paragraphs
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}
