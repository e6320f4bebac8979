import { lstatSync, type PathLike, type Stats } from 'node:fs';

/** What is at the path itself. Undefined when nothing is, or when it is out of reach: under a file, or in a closed folder. */
export function entryAt(path: PathLike): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
