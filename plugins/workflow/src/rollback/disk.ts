// Puts a version of a file into the user's tree.
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { FileVersion } from '@keelson/plugin-kit';
import { uniqueSuffix } from '@keelson/workspace';

function foundAt(path: string) {
  try {
    return lstatSync(path);
  } catch {
    return undefined;
  }
}

/** A file or a link stands where one of its folders should be. A write through a link could leave the project. */
export function isBehindFile(root: string, path: string, going: ReadonlySet<string>): boolean {
  for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) {
    if (!going.has(folder) && foundAt(join(root, folder))?.isDirectory() === false) return true;
  }
  return false;
}

/** It is a folder, and all that it holds is about to be removed. */
export function isEmptied(root: string, path: string, going: ReadonlySet<string>): boolean {
  if (!foundAt(join(root, path))?.isDirectory()) return false;
  const inside = readdirSync(join(root, path)).map((name) => `${path}/${name}`);
  return inside.length > 0 && inside.every((each) => going.has(each) || isEmptied(root, each, going));
}

function remove(root: string, path: string): void {
  rmSync(join(root, path), { force: true });
  try {
    for (let folder = dirname(path); folder !== '.'; folder = dirname(folder)) rmdirSync(join(root, folder));
  } catch {
    // The folder holds other files.
  }
}

/** A reader sees the old file or the new. Its permissions stay, but for the executable bit. */
export function put(root: string, path: string, version: FileVersion): void {
  if (!version) {
    remove(root, path);
    return;
  }
  const file = join(root, path);
  const draft = join(dirname(file), `.keelson-${uniqueSuffix()}.tmp`);
  const old = foundAt(file);
  mkdirSync(dirname(file), { recursive: true });
  try {
    if (version.kind === 'link') symlinkSync(version.bytes, draft);
    else {
      const runs = version.kind === 'executable';
      writeFileSync(draft, version.bytes, { mode: runs ? 0o777 : 0o666 });
      if (old?.isFile()) {
        const stays = runs === ((old.mode & 0o100) !== 0);
        chmodSync(draft, stays ? old.mode : runs ? old.mode | ((old.mode & 0o444) >> 2) : old.mode & ~0o111);
      }
    }
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
