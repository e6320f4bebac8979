// What the agent staged goes with its work. Left in git's index, it would be in the user's next commit.
import { dirname } from 'node:path';
import type { Workspace } from '@keelson/plugin-kit';
import { runGit } from '@keelson/workspace';
import type { Move } from './plan.ts';
import type { History } from './steps.ts';

/** By path: `<mode> <blob>`, or '' where the index has no entry. */
export type Entries = Record<string, string>;

/** On the project's own index and objects, unlike `Workspace.git`. */
const git = (workspace: Workspace, args: string[], input?: string): Buffer =>
  runGit(['--literal-pathspecs', ...args], { cwd: workspace.root, scratch: dirname(workspace.objects), input });

function entriesIn(listing: Buffer): Map<string, string> {
  const records = listing.toString().matchAll(/(\d+) (?:blob )?([\da-f]{40,})(?: 0)?\t([^\0]+)/g);
  return new Map([...records].map(([, mode, blob, path = '']) => [path, `${mode} ${blob}`]));
}

const committedIn = (workspace: Workspace, commit: string | undefined): Map<string, string> =>
  commit && workspace.has(commit) ? entriesIn(git(workspace, ['ls-tree', '-r', '-z', commit])) : new Map();

const withoutReturns = (bytes: Buffer): string => bytes.toString('latin1').replaceAll('\r\n', '\n');

/** The entries that `writes` leave wrong, as they are and as they should be, and the files that git must be told of again. */
export function restaging(
  writes: Move[],
  history: History,
  workspace: Workspace,
): { was: Entries; wanted: Entries; lost: string[] } {
  const found = { was: {} as Entries, wanted: {} as Entries, lost: [] as string[] };
  if (!workspace.repository || writes.length === 0) return found;
  const index = entriesIn(git(workspace, ['ls-files', '-z', '--stage']));
  const committed = committedIn(workspace, workspace.head);
  const atStart = history.head === workspace.head ? committed : committedIn(workspace, history.head);
  for (const { path, now, wanted } of writes) {
    const [staged = '', inHead = ''] = [index.get(path), committed.get(path)];
    const steps = history.steps.get(path) ?? [];
    const text =
      staged && staged !== inHead ? withoutReturns(workspace.git(['cat-file', 'blob', staged.slice(7)])) : undefined;
    // Any other staged version is the user's, and may be nowhere else.
    const isAgents = [now, ...steps.map(({ after }) => after)].some((each) =>
      each ? withoutReturns(each.bytes) === text : !staged,
    );
    // `git commit -a` would record the removal of the new name, and not the return of the old.
    const isLost = wanted && !now && !staged && !inHead && atStart.has(path);
    if (isLost) found.lost.push(path);
    else if (staged === inHead || !isAgents) continue;
    [found.was[path], found.wanted[path]] = [staged, inHead];
  }
  return found;
}

export function stage(entries: Entries, lost: string[], workspace: Workspace): void {
  const none = `0 ${'0'.repeat(workspace.head?.length ?? 40)}`;
  const records = Object.entries(entries).map(([path, entry]) => `${entry || none}\t${path}\0`);
  if (records.length > 0) git(workspace, ['update-index', '-z', '--index-info'], records.join(''));
  if (lost.length > 0)
    git(workspace, ['add', '-N', '-f', '--pathspec-from-file=-', '--pathspec-file-nul'], lost.join('\0'));
}
