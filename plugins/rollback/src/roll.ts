// `keelson rollback`. It keeps a journal of its own writes, and undoing it is a rollback of that journal.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { RollbackRecord } from '@keelson/contracts/rollback';
import { causeOf, KeelsonError, type OperationContext, type RunControl, type Text, textOf } from '@keelson/plugin-kit';
import { columns, indent, oneLine, paint } from '@keelson/plugin-kit/text';
import { isKeelsonError } from '@keelson/protocol';
import { pathWithin, privateFolder, uniqueSuffix, writeAtomically } from '@keelson/workspace';
import { acquire } from '@keelson/workspace/lock';
import { versionAt } from '@keelson/workspace/write-journal';
import { put } from './disk.ts';
import { messages } from './messages.ts';
import { latestToRollBack, latestToUndo, treesOf } from './pick.ts';
import { isLeft, isWritten, type Move, movesFor, type Outcome } from './plan.ts';
import { same } from './revert.ts';
import { alreadyOut, begin, rollbacksOf, settle } from './stack.ts';
import { historyOf, historyOfRollback } from './steps.ts';

export interface Request {
  run?: string;
  undo?: boolean;
  dryRun?: boolean;
}

export interface RolledBack {
  run: string;
  undo: boolean;
  dryRun: boolean;
  /** No file was left alone. */
  complete: boolean;
  /** `otherVersion` holds what could not be written. */
  files: { path: string; outcome: Outcome; otherVersion?: string; cause?: string }[];
  summary: string;
}

const MAX_FILES_RECORDED = 50;
const MAX_FILES_SHOWN = 30;

export async function rollBack(request: Request, context: OperationContext): Promise<RolledBack> {
  const { undo = false, dryRun = false } = request;
  const lock = await acquire(join(privateFolder(context.project.root, 'state'), 'rollback.lock'));
  try {
    const run = request.run ? context.runs.get(request.run) : await (undo ? latestToUndo : latestToRollBack)(context);
    const moves = planned(run, undo, context);
    const files = dryRun
      ? moves.map(({ path, outcome }) => ({ path, outcome }))
      : await carryOut(moves, run, undo, context);
    const complete = !files.some(isLeft);
    const result = { run: run.state.id, undo, dryRun, complete, files };
    return { ...result, summary: summaryOf(result, run) };
  } finally {
    lock.release();
  }
}

function planned(run: RunControl, undo: boolean, { workspace }: OperationContext): Move[] {
  const earlier = rollbacksOf(run);
  const scratch = join(run.folder, `merging-${uniqueSuffix()}`);
  mkdirSync(scratch);
  try {
    if (undo) {
      const latest = earlier.at(-1);
      if (!latest) throw new KeelsonError(messages.noRollback());
      return movesFor(historyOfRollback(latest), workspace, scratch);
    }
    const trees = treesOf(run, workspace);
    try {
      return movesFor(historyOf(run, trees, alreadyOut(earlier), workspace, scratch), workspace, scratch);
    } catch (error) {
      if (!isKeelsonError(error)) throw error;
      throw new KeelsonError(messages.noCheckpoint({ run: run.state.id, cause: oneLine(error.message, 200) }));
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Returns why each file that failed did. */
function write(writes: Move[], root: string): Map<string, string> {
  const causes = new Map<string, string>();
  for (const move of writes.toSorted((one, other) => Number(!!one.wanted) - Number(!!other.wanted))) {
    try {
      // The user may have saved the file in the last moment.
      if (same(versionAt(join(root, move.path)) ?? null, move.now)) put(root, move.path, move.wanted);
      else move.outcome = 'conflict';
    } catch (error) {
      move.outcome = 'failed';
      causes.set(move.path, causeOf(error));
    }
  }
  return causes;
}

async function carryOut(moves: Move[], run: RunControl, undo: boolean, { project: { root }, now }: OperationContext) {
  const at = new Date(now()).toISOString();
  const writes = moves.filter(isWritten);
  // The way back is on disk before the first file changes, so a rollback that is killed can be undone or repeated.
  const rollback = undo ? rollbacksOf(run).at(-1) : writes.length > 0 ? begin(run, at, writes) : undefined;
  const causes = write(writes, root);
  const files = moves.map((move): RolledBack['files'][number] => {
    const { path, outcome, wanted } = move;
    if (!isLeft(move) || !wanted) return { path, outcome, cause: causes.get(path) };
    const file = join(run.folder, undo ? 'as-before-the-rollback' : 'as-before-the-run', path);
    writeAtomically(file, wanted.bytes, 0o600);
    return { path, outcome, otherVersion: pathWithin(root, file), cause: causes.get(path) };
  });
  const pathsOf = (some: Move[]): string[] => some.map(({ path }) => path);
  if (rollback) settle(rollback, pathsOf(moves.filter(undo ? isLeft : isWritten)));
  const written = pathsOf(moves.filter(isWritten));
  if (written.length > 0) {
    const record: RollbackRecord = { at, undone: undo, files: written.slice(0, MAX_FILES_RECORDED) };
    await run.contribute({ records: { rollback: record } });
  }
  return files;
}

function summaryOf(result: Omit<RolledBack, 'summary'>, run: RunControl): string {
  const { undo, dryRun, files } = result;
  const written = files.filter(isWritten);
  const about = { run: result.run, request: oneLine(run.state.request, 80), count: written.length };
  const done = undo ? (dryRun ? 'wouldUndo' : 'undone') : dryRun ? 'wouldRollBack' : 'rolledBack';
  const left = files.filter(isLeft);
  const kept = files.filter(({ outcome }) => outcome === 'kept');
  const listed = written.length + left.length > 0 ? [...left, ...written, ...kept] : files;
  const shown = listed.slice(0, MAX_FILES_SHOWN);
  const rows = shown.map((file) => [
    oneLine(file.path, 200),
    paint(left.includes(file) ? 'yellow' : 'dim', textOf(messages[file.outcome]())),
    file.cause ?? '',
  ]);
  const lines: Text[] = [
    messages[written.length > 0 ? done : 'nothing'](about),
    ...columns(rows).map((row) => indent(row, 2)),
    ...(listed.length > shown.length ? [messages.more({ count: listed.length - shown.length })] : []),
    ...(left.length > 0 ? [messages.incomplete({ count: left.length })] : []),
    ...shown.flatMap(({ otherVersion }) => (otherVersion ? [messages.otherVersion({ file: otherVersion })] : [])),
  ];
  if (written.length > 0 && !undo && !dryRun) lines.push(messages.howToUndo({ run: result.run }));
  return lines.map(textOf).join('\n');
}
