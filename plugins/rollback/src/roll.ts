// `keelson rollback`. It keeps a journal of its own writes, and undoing it is a rollback of that journal.
import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { RollbackRecord } from '@keelson/contracts/rollback';
import { causeOf, KeelsonError, type OperationContext, type RunControl, type Text, textOf } from '@keelson/plugin-kit';
import { columns, indent, oneLine, paint } from '@keelson/plugin-kit/text';
import { isKeelsonError } from '@keelson/protocol';
import { pathWithin, privateFolder, uniqueSuffix, writeAtomically } from '@keelson/workspace';
import { settleIgnored } from '@keelson/workspace/ignored-files';
import { acquire } from '@keelson/workspace/lock';
import { versionAt } from '@keelson/workspace/write-journal';
import { put } from './disk.ts';
import { messages } from './messages.ts';
import { latestToRollBack, latestToUndo, treesOf } from './pick.ts';
import { isKept, isLeft, isWritten, type Move, movesFor, type Outcome } from './plan.ts';
import { same } from './revert.ts';
import { begin, rollbacksOf, settle } from './stack.ts';
import { restaging, stage } from './staged.ts';
import { type History, historyOf, historyOfRollback } from './steps.ts';

export interface Request {
  run?: string;
  undo?: boolean;
  all?: boolean;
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
  /** A change was kept that `--all` would take out. */
  keptSome: boolean;
  /** Why git's index could not be set right. */
  indexFailure?: string;
  summary: string;
}

const MAX_FILES_RECORDED = 50;
const MAX_FILES_SHOWN = 30;

export async function rollBack(request: Request, context: OperationContext): Promise<RolledBack> {
  const { undo = false, dryRun = false } = request;
  const lock = await acquire(join(privateFolder(context.project.root, 'state'), 'rollback.lock'));
  try {
    const run = request.run ? context.runs.get(request.run) : await (undo ? latestToUndo : latestToRollBack)(context);
    const { moves, history } = planned(run, request, context);
    const done = dryRun
      ? { files: moves.map(({ path, outcome }) => ({ path, outcome })) }
      : await carryOut(moves, history, run, request, context);
    const result = {
      run: run.state.id,
      undo,
      dryRun,
      complete: !done.files.some(isLeft),
      keptSome: [...(history.kept?.values() ?? [])].some((why) => why !== 'overwritten'),
      ...done,
    };
    return { ...result, summary: summaryOf(result, run) };
  } finally {
    lock.release();
  }
}

function planned(
  run: RunControl,
  { undo, all = false }: Request,
  { workspace }: OperationContext,
): { moves: Move[]; history: History } {
  const earlier = rollbacksOf(run);
  const scratch = join(run.folder, `merging-${uniqueSuffix()}`);
  mkdirSync(scratch);
  const withMoves = (history: History) => ({ history, moves: movesFor(history, workspace, scratch) });
  try {
    if (undo) {
      const latest = earlier.at(-1);
      if (!latest) throw new KeelsonError(messages.noRollback());
      return withMoves(historyOfRollback(latest, workspace));
    }
    const trees = treesOf(run, workspace);
    settleIgnored(run.folder, workspace);
    try {
      return withMoves(historyOf(run, { trees, all, earlier }, workspace, scratch));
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
      if (same(versionAt(resolve(root, move.path)) ?? null, move.now)) put(root, move.path, move.wanted);
      else move.outcome = 'conflict';
    } catch (error) {
      move.outcome = 'failed';
      causes.set(move.path, causeOf(error));
    }
  }
  return causes;
}

async function carryOut(
  moves: Move[],
  history: History,
  run: RunControl,
  { undo = false, all }: Request,
  { workspace, now }: OperationContext,
): Promise<Pick<RolledBack, 'files' | 'indexFailure'>> {
  const { root } = workspace;
  const at = new Date(now()).toISOString();
  const writes = moves.filter(isWritten);
  const { was: staged, wanted: entries, lost } = restaging(undo ? [] : writes, history, workspace);
  // The way back is on disk before the first file changes, so a rollback that is killed can be undone or repeated.
  const rollback = undo
    ? rollbacksOf(run).at(-1)
    : writes.length > 0
      ? begin(run, workspace, { at, all, staged }, writes)
      : undefined;
  const causes = write(writes, root);
  const files = moves.map((move): RolledBack['files'][number] => {
    const { path, outcome, wanted } = move;
    if (!isLeft(move) || !wanted) return { path, outcome, cause: causes.get(path) };
    // Under its own name, a test would be found and run from here.
    const name = `${path.replace(/^([a-z]:)?[\\/]+/i, '')}.orig`;
    const file = join(run.folder, undo ? 'as-before-the-rollback' : 'as-before-the-run', name);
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
  try {
    const wanted = Object.entries(undo ? (rollback?.staged ?? {}) : entries).filter(([path]) => written.includes(path));
    stage(
      Object.fromEntries(wanted),
      lost.filter((path) => written.includes(path)),
      workspace,
    );
    return { files };
  } catch (error) {
    return { files, indexFailure: oneLine(causeOf(error), 200) };
  }
}

function summaryOf(result: Omit<RolledBack, 'summary'>, run: RunControl): string {
  const { undo, dryRun, files } = result;
  const written = files.filter(isWritten);
  const about = { run: result.run, request: oneLine(run.state.request, 80), count: written.length };
  const done = undo ? (dryRun ? 'wouldUndo' : 'undone') : dryRun ? 'wouldRollBack' : 'rolledBack';
  const left = files.filter(isLeft);
  const kept = files.filter(isKept);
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
    ...(left.length > 0 ? [messages.leftAlone({ count: left.length })] : []),
    ...(left.some(({ outcome }) => outcome === 'no_checkpoint') ? [messages.beyondReach()] : []),
    ...(result.indexFailure ? [messages.stillStaged({ cause: result.indexFailure })] : []),
    ...(result.keptSome ? [messages.howToTakeAll({ run: result.run })] : []),
    ...shown.flatMap(({ otherVersion }) => (otherVersion ? [messages.otherVersion({ file: otherVersion })] : [])),
  ];
  if (written.length > 0 && !undo && !dryRun) lines.push(messages.howToUndo({ run: result.run }));
  return lines.map(textOf).join('\n');
}
