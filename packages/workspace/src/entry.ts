import { lstatSync, type Stats } from 'node:fs';
import { errnoOf } from '@keelson/protocol';

/** What is at the path itself. Undefined when nothing is, also where a folder on the way has become a file. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errnoOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}
