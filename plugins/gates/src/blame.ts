// Tells the files that the agent's commands changed from those that the user, another session or git changed.

import { statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { touchedPaths } from '@keelson/contracts/kernel';
import { fileKind, pathsOf } from '@keelson/workspace';
import { writtenBy } from './knowledge.ts';
import type { Gates } from './options.ts';
import { statOf } from './places.ts';
import { type Pending, recordsIn, type Span } from './records.ts';

const MAX_SPANS = 64;
const MAX_AUTHORED = 50;

/** File times lag the process's clock, and a network disk has its own. So the time is read from the disk. */
export function diskTime({ run }: Gates): number {
  utimesSync(run.folder, new Date(), new Date());
  return statSync(run.folder).ctimeMs;
}

/** A file's ctime, which no program can set back. A deleted file left its mark on the folder that held it. */
function changedAt(root: string, path: string): number {
  for (let place = join(root, path); ; place = dirname(place)) {
    const found = statOf(place);
    if (found || place === root) return found?.ctimeMs ?? 0;
  }
}

export function changedWithin({ project }: Gates, paths: string[], spans: Span[]): string[] {
  return paths.filter((path) => {
    const time = changedAt(project.root, path);
    return spans.some(([start, end]) => time >= start && (end === null || time <= end));
  });
}

function notOthers({ run, project }: Gates, paths: string[]): string[] {
  const others = paths.length > 0 ? run.others() : [];
  return paths.filter((path) => !others.some((other) => writtenBy(other, project.root, path)));
}

function differingFrom({ workspace }: Gates, tree: string): string[] {
  return pathsOf(workspace.changes(tree, workspace.snapshot()));
}

/** The files that one call changed: those that it named, and those that one `git status` finds. */
export function changedBy(call: Pending, context: Gates): { named: string[]; found: string[] } {
  const { closed, base } = context.run.state;
  const span: Span[] = [[call.start, null]];
  const named = changedWithin(context, call.writes, span);
  // `cp -r` names one path, which turns out to be a folder.
  const madeFolder = named.some((path) => statOf(join(context.project.root, path))?.isDirectory());
  const dirty =
    call.sweep || madeFolder ? context.workspace.status().dirty.filter((path) => !named.includes(path)) : [];
  const found = notOthers(context, changedWithin(context, dirty, span));
  // A stash that is popped rewrites the user's files as they were, and a finish inside this call has seen its changes.
  const since = closed?.tree ?? (call.sweep === 'synced' ? base : undefined);
  if (!since || named.length + found.length === 0) return { named, found };
  const differing = new Set(differingFrom(context, since).filter((path) => !closed || fileKind(path) !== 'generated'));
  return { named: named.filter((path) => differing.has(path)), found: found.filter((path) => differing.has(path)) };
}

/**
 * Unlike `git status`, it sees a file that the call committed or put back, and an untracked one that it deleted.
 * A file in a moved folder keeps its time, and so does one that is only no longer ignored.
 */
export function changedUnnamed(call: Pending, tree: string, context: Gates): string[] {
  const changes = context.workspace.changes(tree, context.workspace.snapshot());
  const left = new Set(changes.flatMap(({ status, before }) => (status === 'modified' ? [] : (before ?? []))));
  const moved = changes.flatMap(({ path, from, before, after = '' }) =>
    from || (!before && left.has(after)) ? path : [],
  );
  const paths = [...moved, ...changedWithin(context, pathsOf(changes), [[call.start, null]])];
  return notOthers(
    context,
    [...new Set(paths)].filter((path) => !call.writes.includes(path)),
  );
}

/** Those of a call's changes that count towards a plan. */
export const authoredBy = (call: Pending, { named, found }: ReturnType<typeof changedBy>): string[] => [
  ...call.authored.filter((path) => named.includes(path) || found.includes(path)),
  ...(call.sweep === 'authored' ? found : []),
];

export const withAuthored = ({ run }: Gates, paths: string[]): string[] =>
  [...new Set([...(recordsIn(run).authored ?? []), ...paths])].slice(-MAX_AUTHORED);

/** The oldest spans are let go first: `git status` has long since looked at them. */
export const withSpan = (spans: Span[] = [], span: Span): Span[] => [...spans, span].slice(-MAX_SPANS);

/**
 * What `git status` could not show: a file that a command changed and committed, an untracked file that it deleted,
 * or one that a background command wrote later. After a finish, also the run's own files, whoever changed them.
 */
export function unnoticed(context: Gates): string[] {
  const { base, closed } = context.run.state;
  const { spans: ended = [], pending = [] } = recordsIn(context.run);
  const running = pending.filter(
    ({ openEnded, sweep, authored }) => openEnded && (sweep === 'authored' || authored.length > 0),
  );
  const spans = [...ended, ...running.map(({ start }): Span => [start, null])];
  if (!base || (spans.length === 0 && !closed?.tree)) return [];
  const own = touchedPaths(context.run.state);
  const differing = differingFrom(context, closed?.tree ?? base).filter((path) => fileKind(path) !== 'generated');
  const fresh = notOthers(
    context,
    changedWithin(
      context,
      differing.filter((path) => !own.has(path)),
      spans,
    ),
  );
  return [...fresh, ...(closed?.tree ? differing.filter((path) => own.has(path)) : [])];
}

/**
 * The present tree without the run's own changes. Measured from that, what a merge brought or another session broke is
 * not in the run's diff, and a check that it fails has already failed on the base.
 */
export function baseNow({ run, workspace }: Gates, alsoTouched: string[]): string | undefined {
  const { base } = run.state;
  const own = new Set([...touchedPaths(run.state), ...alsoTouched]);
  const moved = base && workspace.revert(workspace.snapshot(), base, own);
  return moved === base ? undefined : moved;
}
