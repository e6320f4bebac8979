import { globPattern } from '@keelson/workspace/glob';
import type { Resource } from './resource.ts';

/** The source of a regular expression for the files that a rule is about. Without globs, that is all of them. */
export const patternOf = ({ globs, folder }: Pick<Resource, 'globs' | 'folder'>): string => globPattern(globs, folder);

export function covers(resource: Pick<Resource, 'globs' | 'folder'>): (path: string) => boolean {
  const pattern = new RegExp(patternOf(resource));
  return (path) => pattern.test(path);
}
