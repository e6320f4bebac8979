// Gives a throwaway copy the project's installed dependencies, as links to the project's mirror.
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { copyToNew } from './disk.ts';
import { entryAt } from './entry.ts';
import { CACHE, namesItsPlace, rehome } from './installed.ts';
import { Mirror } from './mirror.ts';
import { pathWithin, realPath } from './paths.ts';
import type { Workspace } from './workspace.ts';

/** Folders whose entries are linked one by one: one of them may be the project's own package, or name the project's path. */
const LOOKED_INTO =
  /(^|\/)node_modules\/@[^/]+$|(^|\/)(\.?venv|\.tox\/[^/]+)(\/(bin|Scripts|lib(\/python[^/]+)?(\/site-packages)?))?$/i;

/** The copies that this process has made and not removed, oldest first. */
const inUse: { project: string; root: string }[] = [];

export const isThere = (path: string): boolean => entryAt(path) !== undefined;

export function link(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, 'junction');
}

/** Returns what to call when the copy goes. The dependencies of a copy are not the user's, so they need no mirror. */
export function linkInstalled(original: Workspace, root: string, installed: string[]): (() => void) | undefined {
  const mirror = installed.length > 0 && !original.isCopy ? new Mirror(original.root) : undefined;
  for (const path of installed) mirror?.refresh(path);
  // A real folder of links: an ignore rule such as `venv/` does not match a link to a folder.
  const linkEntries = (folder: string): void => {
    mkdirSync(join(root, folder), { recursive: true });
    for (const entry of readdirSync(join(original.root, folder), { withFileTypes: true })) {
      const path = `${folder}/${entry.name}`;
      const [from, to] = [join(mirror?.root ?? original.root, path), join(root, path)];
      if (CACHE.test(entry.name) || isThere(to) || !isThere(from)) continue;
      // A workspace package must be the copy's own, or checks would test the wrong code.
      const own = entry.isSymbolicLink() ? pathWithin(original.root, realPath(join(original.root, path))) : undefined;
      if (own !== undefined && !own.includes('node_modules')) link(join(root, own), to);
      else if (entry.isDirectory() && LOOKED_INTO.test(path)) linkEntries(path);
      else if (entry.isFile() && (namesItsPlace(to) || basename(folder) !== 'site-packages')) {
        copyToNew(from, to);
        rehome(to, original.root, root);
      } else link(from, to);
    }
  };
  for (const path of installed) linkEntries(path);
  if (!mirror) return undefined;

  const copy = { project: original.root, root };
  inUse.push(copy);
  mirror.serve(root);
  return () => {
    if (inUse.includes(copy)) inUse.splice(inUse.indexOf(copy), 1);
    const earlier = inUse.findLast(({ project }) => project === copy.project);
    if (earlier && existsSync(mirror.root)) mirror.serve(earlier.root);
  };
}
