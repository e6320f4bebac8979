// A copy's own installed dependencies, for work that may change them.
import { lstatSync, promises, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { errnoOf } from '@keelson/protocol';
import { NEW_CLONE } from './disk.ts';
import { pathWithin } from './paths.ts';

/** Ignored folders that hold installed dependencies. */
export const INSTALLED = new Set(['node_modules', '.venv', 'venv', 'vendor', '.tox', '.bundle', 'Pods']);
/** Tools write these as they run, and make them again. */
export const CACHE = /^(\.cache|\.vite(st|-temp)?|\.tmp|__pycache__)$/;
/** Files of a Python environment that name it, or the project, by its whole path. Its `pip` would install there. */
const NAMES_ITS_PLACE =
  /[\\/](\.?venv|\.tox[\\/][^\\/]+)[\\/](bin|Scripts)[\\/][^\\/]+$|\.(pth|egg-link)$|__editable__\w+\.py$/;

export const namesItsPlace = (file: string): boolean => NAMES_ITS_PLACE.test(file);

export function rehome(file: string, originalRoot: string, root: string): void {
  const bytes = namesItsPlace(file) ? readFileSync(file) : undefined;
  if (bytes?.includes(originalRoot) && !bytes.includes(0))
    writeFileSync(
      file,
      bytes.toString().replaceAll(originalRoot, () => root),
    );
}

/** Copies the folder at `path`, as clones where the disk has them. Nothing in the copy leads back into `originalRoot`. */
export async function copyInstalled(originalRoot: string, root: string, path: string): Promise<void> {
  // Taken here, so that a hook, which shares this package, does not load them.
  const { copyFile, mkdir, readdir, readlink, rm, symlink } = promises;
  const source = realpathSync.native(join(originalRoot, path));
  const inCopy = (target: string): string | undefined => {
    const [own, project] = [pathWithin(source, target), pathWithin(originalRoot, target)];
    return own === undefined ? project && join(root, project) : join(root, path, own);
  };
  const copyLink = async (from: string, to: string): Promise<void> => {
    const given = await readlink(from);
    const target = resolve(dirname(from), given);
    const moved = inCopy(target) === '' ? root : (inCopy(target) ?? target);
    await symlink(!isAbsolute(given) && resolve(dirname(to), given) === moved ? given : moved, to, 'junction');
  };
  const copyContent = async (from: string, to: string): Promise<void> => {
    await copyFile(from, to, NEW_CLONE);
    rehome(to, originalRoot, root);
  };
  const copyFolder = async (from: string, to: string): Promise<void> => {
    await mkdir(to, { recursive: true });
    const entries = (await readdir(from, { withFileTypes: true })).filter(({ name }) => !CACHE.test(name));
    const copies = entries.map((entry) => {
      const copy = entry.isSymbolicLink() ? copyLink : entry.isDirectory() ? copyFolder : entry.isFile() && copyContent;
      return copy ? copy(join(from, entry.name), join(to, entry.name)) : undefined;
    });
    // All must have ended before a failure is reported, or they would write into a copy that is being removed.
    for (const copy of await Promise.allSettled(copies)) {
      if (copy.status === 'rejected' && errnoOf(copy.reason) !== 'ENOENT') throw copy.reason;
    }
  };
  await rm(join(root, path), { recursive: true, force: true });
  await copyFolder(source, join(root, path));
}

/** Differs once a file in or at `path` has been written, added or removed. Caches do not count. */
export function stampOf(path: string): string {
  let [count, sum] = [0, 0n];
  const visit = (entry: string): void => {
    const found = lstatSync(entry, { bigint: true, throwIfNoEntry: false });
    if (!found || CACHE.test(basename(entry))) return;
    if (found.isDirectory()) for (const name of readdirSync(entry)) visit(join(entry, name));
    else [count, sum] = [count + 1, sum + found.ctimeNs + found.size];
  };
  visit(path);
  return `${count} ${sum}`;
}
