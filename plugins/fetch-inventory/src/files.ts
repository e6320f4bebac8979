// Reading that never throws anything but what becomes one warning.
import { closeSync, openSync, readdirSync, readSync, type Stats, statSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import { KeelsonError, type Text } from '@keelson/plugin-kit';
import { errnoOf, isKeelsonError } from '@keelson/protocol';
import { decodeText, leadsOut, readText } from '@keelson/workspace';
import { messages } from './messages.ts';

const MAX_FILE_MEGABYTES = 20;
const QUIETLY = { throwIfNoEntry: false } as const;

/** What a path leads to, unless that lies outside. It throws for a closed folder, which the user is warned of. */
export function targetAt(path: string): Stats | undefined {
  try {
    const stats = statSync(path, QUIETLY);
    return stats && leadsOut(path) ? undefined : stats;
  } catch (error) {
    if (errnoOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Empty when the folder cannot be listed. Reading what should be in it reports why. */
export function namesIn(folder: string): string[] {
  try {
    return targetAt(folder) ? readdirSync(folder).sort() : [];
  } catch {
    return [];
  }
}

/** Undefined when there is no such file. */
export function textAt(path: string, file: string): string | undefined {
  const stats = targetAt(path);
  if (!stats) return undefined;
  if (!stats.isFile()) throw new KeelsonError(messages.notFile({ file }));
  if (stats.size > MAX_FILE_MEGABYTES * 2 ** 20) {
    throw new KeelsonError(messages.tooLarge({ file, megabytes: MAX_FILE_MEGABYTES }));
  }
  return readText(path);
}

export function startOf(path: string, length: number): string {
  const bytes = Buffer.allocUnsafe(length);
  const file = openSync(path, 'r');
  try {
    return decodeText(bytes.subarray(0, readSync(file, bytes)));
  } finally {
    closeSync(file);
  }
}

function canEnter(folder: string): boolean {
  try {
    targetAt(`${folder}/.`);
    return true;
  } catch {
    return false;
  }
}

/** It names the outermost folder that is in the way, so that all the sources inside it share one warning. */
export function warningFor(error: unknown, path: string, shown: string): Text {
  if (isKeelsonError(error)) return error.text;
  let file = shown;
  for (let folder = dirname(path); file.includes('/') && !canEnter(folder); folder = dirname(folder)) {
    file = posix.dirname(file);
  }
  return messages.unreadable({ file, cause: errnoOf(error) ?? 'EINVAL' });
}

/** False when that cannot be told: reading it then says why. */
export function isMissing(path: string): boolean {
  try {
    return !targetAt(path);
  } catch {
    return false;
  }
}
