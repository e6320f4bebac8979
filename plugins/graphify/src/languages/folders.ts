import { posix } from 'node:path';

/** The folders that hold a project path, nearest first. The last is `.`. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' || folder === path ? ['.'] : [folder, ...foldersAbove(folder)];
}
