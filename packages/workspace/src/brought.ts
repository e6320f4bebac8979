// Keelson obeys its state: it runs git in it, deletes what it lists and believes its passes. So state that came with the
// project, in an archive or a commit, is moved aside unread.
import { mkdirSync, readdirSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { errnoOf, KeelsonError } from '@keelson/protocol';
import { boundary, isAgreed } from './boundary.ts';
import { entryAt } from './entry.ts';
import { uniqueSuffix } from './files.ts';
import { runGit, splitAtNul } from './git.ts';
import { messages } from './messages.ts';
import { privateFolder } from './paths.ts';
import { repositoryAt } from './repository.ts';
import { isStamped, stamp, stampFile } from './stamp.ts';

const KINDS = ['state', 'cache'] as const;
const ASIDE = 'set-aside-';
const COMMITTED = 'state that git tracks';

/** Whether a release that stamped nothing made this folder. */
type WasUsed = (folder: string) => boolean;

function isOwn(folder: string, wasUsed: WasUsed): boolean {
  const found = entryAt(folder);
  if (!found?.isDirectory()) return !found;
  if (isStamped(folder)) return true;
  // Another hook may be making it just now, and writes the stamp first.
  const isEmpty = readdirSync(folder).every((name) => name.startsWith('.gitignore'));
  if (isStamped(folder)) return true;
  if ((!isEmpty && !wasUsed(folder)) || entryAt(stampFile(folder))?.isFile() === false) return false;
  stamp(folder);
  return true;
}

/** A checkout writes over ignored files without a word, so a branch can bring state into a folder that is ours. */
function trackedIn(root: string): string[] {
  const specs = KINDS.map((kind) => `:(icase).keelson/${kind}/`);
  const listed = runGit(['ls-files', '-z', '--', ...specs], { cwd: root, scratch: tmpdir(), accept: [0, 128] });
  return splitAtNul(listed)
    .map((path) => path.slice('.keelson/'.length))
    .filter((path) => !/^\w+\/\.gitignore$/.test(path) && entryAt(join(root, '.keelson', path)));
}

/** Git is asked only when its index has changed, for which the stamp's time is the note. */
function newlyTracked(root: string, own: string[]): string[] {
  const repository = repositoryAt(root);
  const changedAt = repository && entryAt(join(repository.gitDir, 'index'))?.ctimeMs;
  const stamps = own.map((kind) => stampFile(join(root, '.keelson', kind)));
  const due = stamps.filter((file) => changedAt && changedAt >= (entryAt(file)?.mtimeMs ?? 0));
  if (due.length === 0 || isAgreed(COMMITTED)) return [];
  const now = new Date();
  try {
    for (const file of due) utimesSync(file, now, now);
  } catch {
    // On a disk that is read-only, git is asked each time.
  }
  return trackedIn(root);
}

export function setAsideBroughtState(root: string, wasUsed: WasUsed): void {
  const top = join(root, '.keelson');
  if (entryAt(top)?.isSymbolicLink()) throw new KeelsonError(messages.linkedState({ path: top }));
  const present = entryAt(top)?.isDirectory() ? KINDS.filter((kind) => entryAt(join(top, kind))) : [];
  const own = present.filter((kind) => isOwn(join(top, kind), wasUsed));
  const foreign = present.filter((kind) => !own.includes(kind));
  const tracked = newlyTracked(root, own).filter((path) => !foreign.some((kind) => path.startsWith(`${kind}/`)));
  if (foreign.length + tracked.length === 0) return;

  const name = ASIDE + uniqueSuffix();
  mkdirSync(join(top, name), { mode: 0o700 });
  writeFileSync(join(top, name, '.gitignore'), '*\n');
  for (const path of [...foreign, ...tracked]) {
    mkdirSync(dirname(join(top, name, path)), { recursive: true });
    try {
      renameSync(join(top, path), join(top, name, path));
    } catch (error) {
      // A parallel hook was first.
      if (errnoOf(error) !== 'ENOENT') throw error;
    }
  }
  if ([...foreign, ...tracked].some((path) => !path.startsWith('cache')))
    boundary()?.hold(messages.stateHeld({ folder: `.keelson/${name}` }));
}

/** What is in the way stays beside it, under another name. */
function moveInto(from: string, to: string): void {
  if (entryAt(from)?.isDirectory() && entryAt(to)?.isDirectory()) {
    for (const name of readdirSync(from)) moveInto(join(from, name), join(to, name));
    return;
  }
  if (entryAt(to)) renameSync(to, `${to}.${uniqueSuffix()}.replaced`);
  renameSync(from, to);
}

/** Returns what the user thereby agrees to. A cache is made again, and a link cannot be the state. */
export function takeBackBroughtState(root: string): string[] {
  const top = join(root, '.keelson');
  const names = entryAt(top)?.isDirectory() ? readdirSync(top).filter((name) => name.startsWith(ASIDE)) : [];
  const folders = names.map((name) => join(top, name)).filter((folder) => entryAt(folder)?.isDirectory());
  for (const folder of folders) {
    const state = join(folder, 'state');
    if (entryAt(state)?.isDirectory()) {
      rmSync(stampFile(state), { force: true });
      moveInto(state, privateFolder(root, 'state'));
    }
    rmSync(folder, { recursive: true });
  }
  return folders.length > 0 && repositoryAt(root) && trackedIn(root).length > 0 ? [COMMITTED] : [];
}
