// Reads one file from the disk, on whichever thread.
import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readFileSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '@keelson/workspace';

export const MAX_FILE_BYTES = 1024 * 1024;

export interface Due {
  path: string;
  /** What git says that the content is, where it vouches for the file. */
  blob?: string;
}

export interface Content {
  blob: string;
  bytes: Buffer | 'huge' | 'unreadable';
  /** It is not as git vouched, or may not be. */
  doubted: boolean;
}

/** Whether a second write could come with the same times. Some file systems count in whole seconds, or in two. */
export const isRecent = ({ ctimeMs, mtimeMs }: Stats, now: number): boolean =>
  ctimeMs > now - (mtimeMs % 1000 === 0 ? 2_000 : 30);

const blobOf = (bytes: Buffer): string =>
  createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');

/** `scannedAt` is when git was asked. A file that was written since is named by what was really read. */
export function contentOf(root: string, { path, blob }: Due, scannedAt: number): Content {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(join(root, path), 'r');
    const bytes = fstatSync(descriptor).size > MAX_FILE_BYTES ? 'huge' : readFileSync(descriptor);
    const doubted = isRecent(fstatSync(descriptor), scannedAt);
    return { blob: blob && !doubted ? blob : bytes === 'huge' ? bytes : blobOf(bytes), bytes, doubted };
  } catch {
    return { blob: 'unreadable', bytes: 'unreadable', doubted: true };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export const textIn = (bytes: Buffer): string => decodeText(bytes).replace(/\r\n?/g, '\n');

/** Empty for a file that is gone or huge. */
export function textAt(root: string, path: string): string {
  const { bytes } = contentOf(root, { path, blob: 'not needed' }, Number.POSITIVE_INFINITY);
  return typeof bytes === 'string' ? '' : textIn(bytes);
}
