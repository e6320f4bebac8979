// What a run did to each file, as steps from one version to the next. Between two steps lie other people's edits.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  type FileVersion,
  type JournalLine,
  type RunView,
  touchedPaths,
  versionAt,
  type Workspace,
  WriteJournal,
} from '@keelson/plugin-kit';
import { pathsOf } from '@keelson/workspace';
import { same } from './revert.ts';

export interface Step {
  before: FileVersion;
  after: FileVersion;
}

/** By project path, oldest first. Undefined for a file that changed with no record of what it was. */
export type History = Map<string, Step[] | undefined>;

type Loose = { before: FileVersion | undefined; after: FileVersion | undefined };

/** A write that nobody saw coming, such as a formatter's, has no `before`: it goes on from the one before it. */
export function stepsIn(journal: WriteJournal): Map<string, Loose[]> {
  const begun = new Map<string, JournalLine>();
  const steps = new Map<string, Loose[]>();
  for (const line of journal.lines()) {
    const key = `${line.call} ${line.path}`;
    if (line.when === 'before') {
      begun.set(key, line);
      continue;
    }
    const [start, own] = [begun.get(key), steps.get(line.path) ?? []];
    begun.delete(key);
    const last = own.at(-1);
    const [before, after] = [start ? journal.versionIn(start) : last?.after, journal.versionIn(line)];
    if (last && before !== undefined && last.after !== undefined && same(last.after, before)) last.after = after;
    else own.push({ before, after });
    steps.set(line.path, own);
  }
  return steps;
}

export const areWhole = (steps: Loose[]): steps is Step[] =>
  steps.every(({ before, after }) => before !== undefined && after !== undefined);

/** The files of a tree as a checkout would write them: with their line endings, modes and links. */
function versionsIn(tree: string, paths: string[], workspace: Workspace, folder: string): Map<string, FileVersion> {
  if (paths.length === 0) return new Map();
  mkdirSync(folder, { recursive: true });
  try {
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    const git = (args: string[], input?: string) =>
      workspace.git(['-c', 'core.splitIndex=false', '-c', 'core.sparseCheckout=false', ...args], { env, input });
    git(['read-tree', tree]);
    const there = new Set(git(['ls-files', '-z']).toString().split('\0'));
    const wanted = paths.filter((path) => there.has(path));
    const prefix = `--prefix=${join(folder, 'files').replaceAll('\\', '/')}/`;
    if (wanted.length > 0) git(['checkout-index', '-f', '-z', prefix, '--stdin'], wanted.join('\0'));
    return new Map(wanted.map((path) => [path, versionAt(join(folder, 'files', path)) ?? null]));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** `trees` are the run's checkpoint and its result. They speak for each file that the journal cannot. */
export function historyOf(
  run: RunView,
  trees: { base: string; end: string },
  workspace: Workspace,
  scratch: string,
): History {
  const own = run.state.touched && !run.state.workdir ? touchedPaths(run.state) : undefined;
  const changes = workspace
    .changes(trees.base, trees.end)
    .filter(({ before, after }) => before !== undefined || after !== undefined);
  const isOwn = (path: string): boolean =>
    !own || path.split('/').some((_, at, parts) => own.has(parts.slice(0, at + 1).join('/')));
  const differing = new Set(pathsOf(changes).filter(isOwn));
  const journal = stepsIn(new WriteJournal(run.folder));

  const history: History = new Map();
  for (const [path, steps] of journal) if (areWhole(steps)) history.set(path, steps);
  const rest = [...new Set([...differing, ...journal.keys()])].filter((path) => !history.has(path));
  const before = versionsIn(trees.base, rest, workspace, join(scratch, 'base'));
  const after = versionsIn(trees.end, rest, workspace, join(scratch, 'end'));
  const ignored = new Set(workspace.ignored(rest.filter((path) => !differing.has(path))));
  for (const path of rest) {
    const steps = journal.get(path) ?? [];
    const first = before.get(path) ?? null;
    const begun = steps.map((step, at) => (at === 0 && step.before === undefined ? { ...step, before: first } : step));
    if (ignored.has(path)) {
      // An ignored folder, such as one of build output, is not worth a line.
      if (versionAt(join(workspace.root, path))) history.set(path, undefined);
    } else if (differing.has(path)) {
      history.set(
        path,
        steps.length > 0 && areWhole(begun) ? begun : [{ before: first, after: after.get(path) ?? null }],
      );
    }
  }
  return history;
}
