// Keeps the journal of the agent's writes, by which `keelson rollback` tells them from the user's.
import { join } from 'node:path';
import { isDebris, isOutput } from '@keelson/shell';
import { entryAt, pathsOf, pathWithin } from '@keelson/workspace';
import { settleIgnored, watchIgnored } from '@keelson/workspace/ignored-files';
import { type JournalWrite, WriteJournal } from '@keelson/workspace/write-journal';
import { type Command, evidenced, ignoredTargets, isUnder } from './authorship.ts';
import { type Blamed, stampOf } from './blame.ts';
import type { Gates } from './options.ts';
import { projectPath } from './places.ts';
import type { Reach } from './reach.ts';
import type { Pending } from './records.ts';

const MAX_AREAS = 20;
/** Git, Keelson, hosts and editors write in these all the time. */
const BUSY = /^\.(git|keelson|claude|codex|cursor|gemini|idea|vs|vscode)$/;

/** A full disk must not switch the gates off. Without the journal, a rollback leaves the files alone. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const journalOf = ({ run, workspace }: Gates): WriteJournal =>
  new WriteJournal(run.folder, workspace, run.state.turn.number);

const isWorthWatching = (path: string): boolean =>
  !path.split('/').some((name) => isDebris(name) || isOutput(name) || BUSY.test(name));

export function guardIgnored({ sweep, shell, onlyChecks }: Reach, { run, workspace }: Gates): void {
  if (sweep && shell?.unlisted !== false)
    attempt(() => watchIgnored(run.folder, workspace, { onlyChecks, isWanted: isWorthWatching }));
}

export function journalIgnored({ run, workspace }: Gates): void {
  attempt(() => settleIgnored(run.folder, workspace));
}

/** The folders that a command says it will write in. Beside unseen code, the whole project is too wide to say anything. */
function areasOf({ targets, shell, writes }: Reach, root: string): string[] {
  const named = targets.flatMap(({ path, how }) =>
    how === 'generate' ? [] : (projectPath(root, path.replace(/[\\/][^\\/]*\*.*/, '')) ?? []),
  );
  const areas = named.filter((area) => !writes.includes(area) && (area !== '' || !(shell?.unlisted || shell?.syncs)));
  return [...new Set(areas)].slice(0, MAX_AREAS);
}

/** Where a move puts what no tree holds: taking that out again would delete the only copy. */
function arrivalsOf(call: Pending, { targets }: Reach, context: Gates): string[] {
  const { project, workspace } = context;
  const arrivals = targets.flatMap(({ path, how }) => (how === 'move' && projectPath(project.root, path)) || []);
  const sources = targets.flatMap(({ path, how }) =>
    arrivals.length > 0 && how === 'delete' && entryAt(path) ? path : [],
  );
  const folders = sources.flatMap((path) => (entryAt(path)?.isDirectory() && pathWithin(project.root, path)) || []);
  const outside = sources.filter((path) => pathWithin(project.root, path) === undefined);
  if (
    outside.length === 0 &&
    (folders.length === 0 || workspace.ignored(folders.map((path) => `${path}/`)).length === 0)
  )
    return [];
  // What it overwrites can come back only if the newcomer can go back too.
  const overwrites = outside.length > 0 && arrivals.every((path) => entryAt(join(project.root, path))?.isFile());
  return overwrites && journalOf(context).keep(call.id, outside).length === 0 ? [] : arrivals.slice(0, MAX_AREAS);
}

export function journalBefore(
  call: Pending,
  command: Command,
  reach: Reach,
  context: Gates,
): Pick<Pending, 'areas' | 'arrivals'> {
  attempt(() => {
    const ignored = call.tree && !call.onlyChecks && !call.refused ? ignoredTargets(command, context) : [];
    const files = ignored.flatMap((path) => (call.writes.includes(path) ? [] : join(context.project.root, path)));
    if (files.length > 0) journalOf(context).keep(call.id, files);
  });
  attempt(() => journalOf(context).note(call.id, 'before', call.writes, { tree: call.tree }));
  const [areas, arrivals] = [areasOf(reach, context.project.root), attempt(() => arrivalsOf(call, reach, context))];
  return { areas: areas.length > 0 ? areas : undefined, arrivals: arrivals?.length ? arrivals : undefined };
}

/** With `unsure`, nothing is known of how the files stood before the call. */
export function journalAfter(
  call: Pending,
  command: Command,
  { seen, tree }: Blamed,
  context: Gates,
  unsure = false,
): void {
  attempt(() => {
    const journal = journalOf(context);
    const named = call.writes.filter((path, at) => stampOf(context.project.root, path) !== call.stamps?.[at]);
    const changes = seen.filter(({ before, after }) => before || after);
    const unnamed = pathsOf(changes).filter((path) => !call.writes.includes(path));
    const certain = new Set([
      ...named,
      ...(tree && unnamed.length > 0 ? evidenced(call, command, changes, tree, context) : []),
    ]);
    const doubtOf = (path: string): JournalWrite['doubtful'] =>
      call.arrivals?.some((place) => isUnder(path, place)) ? 'moved' : unsure || !certain.has(path) || undefined;
    journal.add(unnamed.map((path) => ({ call: call.id, path, when: 'before', tree: call.tree })));
    journal.note(call.id, 'after', [...named, ...unnamed], { tree, doubtOf });
    journal.settle(call.id, [...named, ...unnamed]);
  });
}
