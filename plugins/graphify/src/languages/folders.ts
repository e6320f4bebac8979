import { posix } from 'node:path';
import type { GraphLayout, GraphResolver } from '@keelson/contracts/graphify';

/** The folders that hold a project path, nearest first. The last is `.`. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' || folder === path ? ['.'] : [folder, ...foldersAbove(folder)];
}

/**
 * Finds `end` where the folders that are searched are known only to a compiler's flags or a running program.
 * Of several files that fit, the one nearest to the importer is taken.
 */
export function onSearchPath(layout: GraphLayout, end: string, importer: string): ReturnType<GraphResolver> {
  const files = layout.endingWith(posix.normalize(end).replace(/^(\.\.\/|\/)+/, ''));
  for (const folder of foldersAbove(importer)) {
    const [file, rival] = files.filter(
      (each) => each !== importer && (folder === '.' || each.startsWith(`${folder}/`)),
    );
    if (file) return { file, confidence: rival ? 'AMBIGUOUS' : 'INFERRED' };
  }
  return undefined;
}

export function besideImporter(layout: GraphLayout, path: string, importer: string): ReturnType<GraphResolver> {
  const file = posix.join(posix.dirname(importer), path);
  return layout.has(file) ? { file, confidence: 'EXTRACTED' } : undefined;
}
