// How much room things take, and how much Keelson may take.
import { constants, copyFileSync, existsSync, readdirSync, statfsSync } from 'node:fs';
import { sep } from 'node:path';
import { entryAt } from './entry.ts';

export interface FileOnDisk {
  path: string;
  /** What it takes of the disk, which is a whole block for a small file. */
  bytes: number;
  mtimeMs: number;
}

export const NEW_CLONE = constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL;
export const SHARE_OF_FREE_SPACE = 0.1;
/** A file up to this size may be source code, which is stored however full a store is. */
export const SMALL_FILE_BYTES = 256 * 1024;

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** As a clone, where the disk has them. Truncating a file that is there would make ext4 write the copy out at once. */
export const copyToNew = (from: string, to: string): void => copyFileSync(from, to, NEW_CLONE);

/** Links are not followed. */
export function filesUnder(folder: string, found: FileOnDisk[] = []): FileOnDisk[] {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const path = folder + sep + name;
    const entry = entryAt(path);
    if (entry?.isDirectory()) filesUnder(path, found);
    else if (entry) found.push({ path, bytes: Math.max(entry.size, entry.blocks * 512), mtimeMs: entry.mtimeMs });
  }
  return found;
}

export const bytesOf = (files: FileOnDisk[]): number => files.reduce((sum, { bytes }) => sum + bytes, 0);
