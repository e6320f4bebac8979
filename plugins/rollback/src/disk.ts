// Puts a version of a file into the user's tree.
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { sensitivity, uniqueSuffix } from '@keelson/workspace';
import type { FileVersion } from '@keelson/workspace/write-journal';

function foundAt(path: string) {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

/** A file or a link stands where one of its folders should be. A write through a link could leave the project. */
export function isBehindFile(root: string, path: string, going: ReadonlySet<string>): boolean {
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    if (!going.has(folder) && foundAt(resolve(root, folder))?.isDirectory() === false) return true;
  }
  return false;
}

/** It is a folder, and all that it holds is about to be removed. */
export function isEmptied(root: string, path: string, going: ReadonlySet<string>): boolean {
  if (!foundAt(resolve(root, path))?.isDirectory()) return false;
  const inside = readdirSync(resolve(root, path)).map((name) => `${path}/${name}`);
  return inside.every((each) => going.has(each) || isEmptied(root, each, going));
}

/** Where the disk ignores case, a file that was renamed from `a` to `A` answers to both names. */
export function isSameEntry(root: string, one: string, other: string): boolean {
  const [first, second] = [foundAt(resolve(root, one)), foundAt(resolve(root, other))];
  return first !== undefined && first.ino === second?.ino;
}

/** Fails on a folder that holds a file. */
function removeEmpty(folder: string): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeEmpty(join(folder, entry.name));
  }
  rmdirSync(folder);
}

function modeFor(path: string, version: NonNullable<FileVersion>, old: Stats | undefined): number | undefined {
  if (version.mode !== undefined) return version.mode;
  if (!old?.isFile()) return sensitivity(path) === 'secrets' ? 0o600 : undefined;
  const runs = version.kind === 'executable';
  if (runs === ((old.mode & 0o100) !== 0)) return old.mode;
  return runs ? old.mode | ((old.mode & 0o444) >> 2) : old.mode & ~0o111;
}

function remove(root: string, path: string): void {
  rmSync(resolve(root, path), { force: true });
  try {
    for (let folder = dirname(path); !isAbsolute(path) && folder !== '.'; folder = dirname(folder))
      rmdirSync(resolve(root, folder));
  } catch {
    // The folder holds other files.
  }
}

/** A reader sees the old file or the new. Where the version has no mode, the file keeps its own, but for the executable bit. */
export function put(root: string, path: string, version: FileVersion): void {
  if (!version) {
    remove(root, path);
    return;
  }
  const file = resolve(root, path);
  const draft = join(dirname(file), `.keelson-${uniqueSuffix()}.tmp`);
  const old = foundAt(file);
  mkdirSync(dirname(file), { recursive: true });
  try {
    if (version.kind === 'link') symlinkSync(version.bytes, draft);
    else {
      const mode = modeFor(path, version, old);
      writeFileSync(draft, version.bytes, { mode: mode ?? (version.kind === 'executable' ? 0o777 : 0o666) });
      if (mode !== undefined) chmodSync(draft, mode);
    }
    if (old?.isDirectory()) removeEmpty(file);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
