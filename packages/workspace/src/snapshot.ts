// Brings an index up to date with the files. Names stay in Latin-1 here, which keeps every byte of one that is not UTF-8.
import { rmSync, type Stats, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from './digest.ts';
import { bytesOf, filesUnder, freeBytes, SHARE_OF_FREE_SPACE, SMALL_FILE_BYTES } from './disk.ts';
import { entryAt } from './entry.ts';
import { sensitivity } from './file-kinds.ts';
import { readVersioned, uniqueSuffix, writeAtomically } from './files.ts';
import { asBytes, asText } from './git.ts';
import { isReadable, readStandIns, type StandIns, standInFor, writeStandIns } from './stand-ins.ts';
import type { Workspace } from './workspace.ts';

/** Git on the index in hand. Each of `records` is given to it with a NUL after it. */
export type IndexGit = (args: string[], records?: string[]) => string;

const VERSION = 1;
/** The coarsest clock that a disk has. */
const CLOCK_TICK_MS = 2_000;
/** A tracked file may be a large lockfile, whose lines Review reads. */
const MAX_STORED_BYTES = { tracked: 32 * 1024 * 1024, untracked: 4 * 1024 * 1024 };
const MAX_BYTES_AT_ONCE = 128 * 1024 * 1024;
/** A database that changes at every call must not fill the store within one run. */
const MAX_STORE_BYTES = 64 * 1024 * 1024;

/** An untracked file, and a tracked one that is changed, removed, marked for git to overlook, or a submodule. */
const NOTABLE = /(?<=^|\0)(?:\? |([^H?]|H(?= 160000)) (\d+) (\w+) \d\t)([^\0]+)/g;

const foldersOf = (path: string): string[] => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

const onDisk = (root: string, path: string): Buffer => Buffer.concat([Buffer.from(`${root}/`), asBytes(path)]);

function survey(workspace: Workspace, git: IndexGit, known: StandIns) {
  const { root, isCopy, repository } = workspace;
  // Any other repository inside the project counts as a submodule, for which no commit is recorded.
  const [files, submodules] = [new Map<string, Stats>(), new Map<string, string | undefined>()];
  const [gone, overlooked] = [new Set<string>(), new Set<string>()];
  const tracked = new Set<string>();
  const links = new Map<string, boolean>();
  const isLink = (folder: string): boolean =>
    links.get(folder) ?? (links.set(folder, !!entryAt(onDisk(root, folder))?.isSymbolicLink()) && isLink(folder));
  const listing = git(['ls-files', '-z', '-v', '--stage', '--modified', '--others', '--exclude-standard']);
  for (const [, tag = '', mode, blob = '', path = ''] of listing.matchAll(NOTABLE)) {
    // Git refuses to look at a tracked file whose folder has become a link.
    const found = mode && foldersOf(path).some(isLink) ? undefined : entryAt(onDisk(root, path));
    const isSkipped = /s/i.test(tag);
    // A sparse checkout leaves files out, and a copy has links of its own.
    if (isSkipped && (found ? mode === '120000' : !known.has(path))) continue;
    if (found?.isFile() || found?.isSymbolicLink()) {
      files.set(path, found);
      if (mode && repository) tracked.add(path);
      if (isSkipped || /[a-z]/.test(tag)) overlooked.add(path);
    } else if (mode === '160000' && found) {
      // Only Keelson's own index can have been wrong about a folder that is no repository now.
      if (repository || isCopy || workspace.submodule(asText(path))) submodules.set(path, blob);
      else gone.add(path);
    } else if (!mode && !isCopy && found?.isDirectory() && workspace.isSeparateRepository(asText(path)))
      submodules.set(path.replace(/\/$/, ''), undefined);
    // A sandbox may mount a device over a file.
    else if (mode && (!found || found.isDirectory())) gone.add(path);
  }
  return { files, tracked, submodules, gone: [...gone], overlooked: [...overlooked], listing };
}

type Survey = ReturnType<typeof survey>;

type File = [path: string, found: Stats];

/** The smallest files come first, so that source code is the last to go without. */
function beyondRoom({ objects }: Workspace, files: File[]): File[] {
  let room = Math.min(MAX_BYTES_AT_ONCE, freeBytes(objects) * SHARE_OF_FREE_SPACE);
  const hasLarge = files.some(([, { size }]) => size > SMALL_FILE_BYTES);
  let roomForLarge = hasLarge ? MAX_STORE_BYTES - bytesOf(filesUnder(objects)) : 0;
  return files
    .toSorted(([, one], [, other]) => one.size - other.size)
    .filter(([, { size }]) => {
      [room, roomForLarge] = [room - size, roomForLarge - size];
      return room < 0 || (size > SMALL_FILE_BYTES && roomForLarge < 0);
    });
}

/** A file that is stored already takes no room, and must not seem to change when room runs out. */
function notYetStored(workspace: Workspace, files: File[]): File[] {
  if (files.length === 0) return [];
  const quoted = (path: string): string => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`;
  const input = asBytes(files.map(([path]) => quoted(path)).join(''));
  const blobs = workspace.git(['-c', 'core.safecrlf=false', 'hash-object', '--stdin-paths'], { input });
  const found = workspace.ask(['cat-file', '--batch-check'], { input: blobs }).split('\n');
  return files.filter((_, at) => found[at]?.endsWith(' missing'));
}

function notToStore(workspace: Workspace, all: File[], tracked: Set<string>): File[] {
  const files = all.filter(([, found]) => !found.isSymbolicLink());
  const isUnreadable = ([path]: File): boolean => !isReadable(onDisk(workspace.root, path));
  // What a worker wrote in a copy exists nowhere else.
  if (workspace.isCopy || files.length === 0) return files.filter(isUnreadable);
  const isPrivate = ([path, { mode }]: File): boolean => (mode & 0o077) === 0 && sensitivity(path) === 'secrets';
  const isLarge = ([path, { size }]: File): boolean =>
    size > MAX_STORED_BYTES[tracked.has(path) ? 'tracked' : 'untracked'];
  const never = new Set(files.filter((file) => isLarge(file) || isPrivate(file) || isUnreadable(file)));
  const rest = files.filter((file) => !never.has(file));
  return [...never, ...notYetStored(workspace, beyondRoom(workspace, rest))];
}

function store(workspace: Workspace, texts: string[]): string[] {
  const stem = join(workspace.objects, `stand-in-${uniqueSuffix()}`);
  const files = texts.map((_, at) => `${stem}-${at}`);
  try {
    for (const [at, file] of files.entries()) writeFileSync(file, texts[at] ?? '');
    const args = ['hash-object', '-w', '--no-filters', '--stdin-paths'];
    return files.length > 0 ? workspace.ask(args, { input: files.join('\n') }).split('\n') : [];
  } finally {
    for (const file of files) rmSync(file, { force: true });
  }
}

/** A submodule with uncommitted changes gets a commit in Keelson's store, which depends on its files alone. */
function commitOf(submodule: Workspace, recorded: string | undefined): string {
  const tree = submodule.snapshot();
  const commits = [...(submodule.isCopy ? [recorded] : []), submodule.head ?? recorded].filter(Boolean);
  const same = commits.find(
    (commit) => submodule.ask(['rev-parse', `${commit}^{tree}`], { accept: [0, 128] }) === tree,
  );
  const by = 'Keelson <keelson@localhost> 0 +0000';
  const input = `tree ${tree}\nauthor ${by}\ncommitter ${by}\n\nUncommitted work\n`;
  return same ?? submodule.ask(['hash-object', '-w', '-t', 'commit', '--stdin'], { input });
}

function updateIndex(workspace: Workspace, git: IndexGit, found: Survey, known: StandIns): void {
  const { files, submodules, gone, overlooked } = found;
  workspace.borrowFrom([...submodules.keys()].map(asText));
  const standIns: StandIns = new Map(
    [...known].filter(([path, { text }]) => files.has(path) && text === standInFor(files.get(path) as Stats)),
  );
  const fresh = notToStore(
    workspace,
    [...files].filter(([path]) => !standIns.has(path)),
    found.tracked,
  ).map(([path, found]) => ({ path, text: standInFor(found) }));
  const blobs = store(
    workspace,
    fresh.map(({ text }) => text),
  );
  for (const [at, { path, text }] of fresh.entries()) standIns.set(path, { text, blob: blobs[at] ?? '' });
  if (fresh.length > 0 || standIns.size !== known.size) writeStandIns(workspace.standInsFile, standIns);

  const update = (flags: string[], records: string[]): unknown =>
    records.length > 0 && git(['update-index', '-z', ...flags], records);
  const stored = [...files.keys()].filter((path) => !standIns.has(path));
  const modeOf = (path: string): string => ((files.get(path)?.mode ?? 0) & 0o100 ? '100755' : '100644');
  update(['--force-remove', '--stdin'], gone);
  for (const flag of ['--no-assume-unchanged', '--no-skip-worktree']) update([flag, '--stdin'], overlooked);
  update(['--add', '--remove', '--replace', '--stdin'], stored);
  update(
    ['--index-info'],
    [
      ...[...standIns].map(([path, { blob }]) => `${modeOf(path)} ${blob}\t${path}`),
      ...[...submodules].flatMap(([path, recorded]) => {
        const submodule = workspace.submodule(asText(path));
        try {
          return submodule ? `160000 ${commitOf(submodule, recorded)}\t${path}` : [];
        } catch (error) {
          // A damaged clone that merely lies here must not keep the project from being verified.
          if (recorded) throw error;
          return [];
        }
      }),
    ],
  );
  // A checkout in the copy then leaves the real file in place.
  if (workspace.isCopy) update(['--skip-worktree', '--stdin'], [...standIns.keys()]);
}

/** Undefined unless the same key must mean the same tree. A file that was written just now could change again in the same tick. */
function keyOf({ isCopy, repository }: Workspace, { files, submodules, gone, listing }: Survey): string | undefined {
  const settled = Date.now() - CLOCK_TICK_MS;
  const stats = [...files.values()];
  if (isCopy || !repository || submodules.size > 0 || stats.some(({ ctimeMs }) => ctimeMs > settled)) return undefined;
  return sha256(
    listing +
      gone.join() +
      stats.map(({ ino, size, ctimeMs, mtimeMs }) => `${ino} ${size} ${ctimeMs} ${mtimeMs}`).join(),
  );
}

/** When nothing has changed since the last time, this starts one process and reads no file of the project. */
export function treeOfFiles(workspace: Workspace, git: IndexGit): string {
  const known = readStandIns(workspace.standInsFile);
  const found = survey(workspace, git, known);
  const [key, file] = [keyOf(workspace, found), `${workspace.standInsFile}-latest`];
  const latest = key ? readVersioned<{ key: string; tree: string }>(file, VERSION) : undefined;
  if (latest && latest.key === key) return latest.tree;
  updateIndex(workspace, git, found, known);
  const tree = git(['write-tree']).trim();
  if (key) writeAtomically(file, JSON.stringify({ v: VERSION, key, tree }), 0o600);
  return tree;
}
