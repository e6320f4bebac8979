// Asks git which files differ from its index. Git gets a copy of the index, which it may bring up to date: with the
// project's own, which Keelson never writes, it would read every file of a fresh clone again each time.
import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { privateFolder, uniqueSuffix, type Workspace } from '@keelson/workspace';
import { storePath } from '../store/place.ts';
import { hashOf } from '../store/postings.ts';

export interface Status {
  /** When git was asked. */
  at: number;
  /** The name of the index's copy. It changes whenever the project's index does. */
  index: string;
  head?: string;
  /** Files that are changed or untracked, and those that are deleted. */
  dirty: Map<string, 'there' | 'gone'>;
}

const SETTINGS = [
  'core.splitIndex=false',
  'core.fsmonitor=false',
  'core.untrackedCache=true',
  'status.showUntrackedFiles=all',
];
/** How many fields stand before the path in each kind of record. */
const FIELDS: Record<string, number> = { '1': 8, u: 10, '?': 1 };
const REGULAR_FILE = /^(.) 100\d{3} (\w+) \d\t(.+)$/s;

function indexCopy({ repository, root, project }: Workspace): string {
  const own = repository && join(repository.gitDir, 'index');
  const found = own ? statSync(own, { throwIfNoEntry: false }) : undefined;
  const name = `index-${[hashOf(root), found?.ino, found?.size, found?.ctimeMs].join('-')}`;
  const copy = storePath(project, name);
  if (existsSync(copy)) return name;
  privateFolder(project, 'cache');
  mkdirSync(storePath(project), { recursive: true });
  if (own && found) {
    const draft = `${copy}.${uniqueSuffix()}`;
    copyFileSync(own, draft);
    // Git distrusts files that are as new as the index, so the copy must not look newer than it is.
    utimesSync(draft, found.atime, new Date(found.mtimeMs - 1));
    renameSync(draft, copy);
  }
  return name;
}

async function git(workspace: Workspace, index: string, args: string[]): Promise<string[]> {
  const env = { GIT_INDEX_FILE: storePath(workspace.project, index), GIT_OPTIONAL_LOCKS: '1' };
  // Writing an index would run the project's `post-index-change` hook.
  const settings = [...SETTINGS, `core.hooksPath=${storePath(workspace.project)}`].flatMap((each) => ['-c', each]);
  return (await workspace.gitAsync([...settings, ...args], { env })).toString().split('\0');
}

export async function statusOf(workspace: Workspace): Promise<Status> {
  const index = indexCopy(workspace);
  try {
    return await statusBy(workspace, index);
  } catch {
    // The copy may be damaged. Any other failure comes again.
    rmSync(storePath(workspace.project, index), { force: true });
    return statusBy(workspace, indexCopy(workspace));
  }
}

async function statusBy(workspace: Workspace, index: string): Promise<Status> {
  const status: Status = { at: Date.now(), index, dirty: new Map() };
  const how = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames', '--ignore-submodules=all'];
  for (const record of await git(workspace, index, ['status', ...how])) {
    const fields = record.split(' ');
    const before = FIELDS[record.charAt(0)];
    const inFolder = before === FIELDS['1'] ? record.charAt(3) : 'M';
    // A nested repository or worktree is listed as a folder.
    if (before && inFolder !== '.' && !record.endsWith('/')) {
      status.dirty.set(fields.slice(before).join(' '), inFolder === 'D' ? 'gone' : 'there');
    } else if (!before && fields[1] === 'branch.oid' && fields[2] !== '(initial)') status.head = fields[2];
  }
  return status;
}

/** The index's files with their blobs. Git does not look at those that are `unwatched`, as in a sparse checkout. */
export async function indexed(workspace: Workspace, index: string) {
  const [blobs, unwatched]: [Map<string, string>, string[]] = [new Map(), []];
  for (const record of await git(workspace, index, ['ls-files', '-z', '--stage', '-v'])) {
    const [, tag = '', blob = '', path] = REGULAR_FILE.exec(record) ?? [];
    if (path && 'HM'.includes(tag)) blobs.set(path, blob);
    else if (path) unwatched.push(path);
  }
  return { blobs, unwatched };
}
