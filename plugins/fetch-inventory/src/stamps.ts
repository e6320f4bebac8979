import type { Stats } from 'node:fs';
import { targetAt } from './files.ts';

/** Every path that a reading depends on, from the place's folder, and how each stood. */
export interface Stamps {
  paths: string[];
  /** 0 for a path that is not there, and -1 for one that could not be reached. */
  values: number[];
}

/** The change time also moves with a file's mode, and no tool can set it back. */
export const stampOf = (stats: Stats | undefined): number => (stats ? stats.ctimeMs + stats.size : 0);

function stampAt(path: string): number {
  try {
    return stampOf(targetAt(path));
  } catch {
    return -1;
  }
}

export const unchanged = (folder: string, { paths, values }: Stamps): boolean =>
  paths.every((inside, at) => stampAt(folder + inside) === values[at]);
