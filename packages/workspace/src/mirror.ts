// One real copy of a project's installed dependencies, in the temp folder. Throwaway copies link to it, so that they are
// quick to make, and what a check writes through those links never reaches the user's files.
import { spawnSync } from 'node:child_process';
import {
  type Dirent,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import { errnoOf, KeelsonError } from '@keelson/protocol';
import { sha256 } from './digest.ts';
import { copyToNew, freeBytes } from './disk.ts';
import { readText, readVersioned, writeAtomically } from './files.ts';
import { CACHE, INSTALLED } from './installed.ts';
import { messages } from './messages.ts';
import { pathWithin } from './paths.ts';

const VERSION = 1;
const IDLE_MS = 3 * 24 * 3600 * 1000;
const BLOCK_BYTES = 4096;
/** The coarsest clock that a disk has. */
const CLOCK_TICK_MS = 2_000;
const PROJECT = 'project.txt';

/** By the path in the folder: when the original and its copy last changed, as of copying. */
type Copied = Map<string, string>;

const discard = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });

/** Others can write in the temp folder, and code is run from this one. */
function ownFolder(): string {
  const uid = process.getuid?.();
  const folder = join(realpathSync.native(tmpdir()), `keelson-installed-${uid ?? 'user'}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const found = lstatSync(folder);
  if (!found.isDirectory() || (uid !== undefined && (found.uid !== uid || found.mode & 0o077))) {
    throw new KeelsonError(messages.notOwnFolder({ folder }));
  }
  return folder;
}

function discardIdle(all: string): void {
  for (const name of readdirSync(all)) {
    const marker = join(all, name, PROJECT);
    const used = statSync(marker, { throwIfNoEntry: false })?.mtimeMs;
    if (used && (Date.now() - used > IDLE_MS || !existsSync(readText(marker) ?? ''))) discard(join(all, name));
  }
}

/**
 * The entries of `folder` in which something has changed since the file `stamp` was written. `find` tells that several
 * times as fast as Node can. Undefined where it cannot tell, as on Windows.
 */
function changedSince(folder: string, stamp: string): string[] | undefined {
  if (process.platform === 'win32' || !existsSync(stamp) || !existsSync(folder)) return undefined;
  const args = ['.', '(', '-path', '.', '-o', '-cnewer', stamp, ')', '-print0'];
  const { status, stdout } = spawnSync('find', args, { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 26 });
  // The folder itself is always listed: in some sandboxes a child's pipes arrive empty.
  if (status !== 0 || !stdout?.startsWith('.\0')) return undefined;
  const paths = stdout.split('\0').map((path) => path.split('/').slice(1));
  return paths.flatMap((names) => (names.some((name) => CACHE.test(name)) ? [] : (names[0] ?? [])));
}

export class Mirror {
  readonly #project: string;
  readonly #folder: string;

  constructor(project: string) {
    const all = ownFolder();
    this.#project = project;
    this.#folder = join(all, sha256(project).slice(0, 12));
    writeAtomically(join(this.#folder, PROJECT), project);
    discardIdle(all);
  }

  /** Stands for the project's top: each installed folder is at its own path under it. */
  get root(): string {
    return join(this.#folder, 'files');
  }

  /** A dependency that loads one of the project's own packages will find it in `copy`. */
  serve(copy: string): void {
    rmSync(join(this.#folder, 'copy'), { force: true });
    symlinkSync(copy, join(this.#folder, 'copy'), 'junction');
  }

  /** Copies what has changed in the folder at `path`, and mends what a check has changed here. */
  refresh(path: string): void {
    const source = realpathSync.native(join(this.#project, path));
    const [target, stem] = [join(this.root, path), join(this.#folder, sha256(path).slice(0, 12))];
    const [record, read, written] = [`${stem}.json`, `${stem}.read`, `${stem}.written`];
    const started = new Date(Date.now() - CLOCK_TICK_MS);
    // Another folder may have been moved or linked into its place, with all its times as they were.
    const identity = `${statSync(source).ino} ${source}`;
    const theirs = readText(read) === identity ? changedSince(source, read) : undefined;
    const ours = theirs && changedSince(target, written);
    const changed = theirs && ours && new Set([...theirs, ...ours]);
    let copied: Copied | undefined;
    const room = { bytes: freeBytes(this.#folder) / 2, isUsed: false };

    const file = (from: string, to: string, isThere: boolean): void => {
      const [key, { ctimeMs, size }] = [from.slice(source.length), lstatSync(from)];
      let stamp = isThere && `${ctimeMs} ${lstatSync(to).ctimeMs}`;
      copied ??= new Map(readVersioned<{ copied: Copied }>(record, VERSION)?.copied);
      if (!stamp || stamp !== copied.get(key)) {
        room.bytes -= Math.max(size, BLOCK_BYTES);
        room.isUsed = true;
        if (room.bytes < 0) throw new KeelsonError(messages.noRoom({ folder: tmpdir(), path }));
        if (isThere) discard(to);
        copyToNew(from, to);
        stamp = `${ctimeMs} ${lstatSync(to).ctimeMs}`;
      }
      copied.set(key, stamp);
    };
    const link = (from: string, to: string, isThere: boolean): void => {
      const wanted = this.#targetOf(resolve(dirname(from), readlinkSync(from)), source, path);
      if (isThere && readlinkSync(to) === wanted) return;
      if (isThere) discard(to);
      symlinkSync(wanted, to, 'junction');
    };
    const folder = (from: string, to: string, isThere: boolean): void => {
      if (!isThere) mkdirSync(to, { recursive: true });
      const present = new Map(entriesOf(to).map((entry) => [entry.name, copierOf(entry)]));
      for (const entry of entriesOf(from)) {
        const [{ name }, copy] = [entry, copierOf(entry)];
        if (present.has(name) && present.get(name) !== copy) discard(to + sep + name);
        try {
          const isThere = present.get(name) === copy;
          const isAsItWas = isThere && from === source && changed?.has(name) === false;
          if (!isAsItWas) copy?.(from + sep + name, to + sep + name, isThere);
        } catch (error) {
          // An install, or another check, is at work too.
          if (errnoOf(error) !== 'ENOENT' && errnoOf(error) !== 'EEXIST') throw error;
        }
        present.delete(name);
      }
      for (const name of present.keys()) discard(to + sep + name);
    };
    const copierOf = (entry: Dirent): typeof file | undefined =>
      entry.isSymbolicLink() ? link : entry.isDirectory() ? folder : entry.isFile() ? file : undefined;

    try {
      rmSync(written, { force: true });
      folder(source, target, false);
    } catch (error) {
      if (room.bytes < 0) discard(this.#folder);
      throw error;
    }
    if (room.isUsed) writeAtomically(record, JSON.stringify({ v: VERSION, copied: [...(copied ?? [])] }));
    for (const stamp of [read, written]) writeFileSync(stamp, identity);
    utimesSync(read, started, started);
  }

  #targetOf(target: string, source: string, path: string): string {
    const [own, inProject] = [pathWithin(source, target), pathWithin(this.#project, target)];
    if (own !== undefined) return join(this.root, path, own);
    if (inProject === undefined) return target;
    const isInstalled = inProject.split('/').includes('node_modules') || INSTALLED.has(inProject.split('/')[0] ?? '');
    return join(isInstalled ? this.root : join(this.#folder, 'copy'), inProject);
  }
}

const entriesOf = (folder: string): Dirent[] =>
  readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !CACHE.test(name));
