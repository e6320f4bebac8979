// What the disk and git say about a path that a command is about to delete or overwrite.
import { closeSync, lstatSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type RunState, touchedPaths } from '@keelson/contracts/kernel';
import type { RunView, Workspace } from '@keelson/plugin-kit';
import type { Ground } from '@keelson/shell';
import { pathWithin, readText, realPath } from '@keelson/workspace';
import { onlyAgents } from './knowledge.ts';

type Standing = ReturnType<Ground['standing']>;

const MAX_SCRIPT_BYTES = 256 * 1024;
/** The first bytes of ELF, Mach-O and PE files. */
const COMPILED = /^(7f454c46|c[ef]faedfe|cafebabe|4d5a90)/;

function isCompiled(path: string): boolean {
  const [descriptor, start] = [openSync(path, 'r'), Buffer.alloc(4)];
  try {
    readSync(descriptor, start);
    return COMPILED.test(start.toString('hex'));
  } finally {
    closeSync(descriptor);
  }
}

/** When git cannot say, the answer is the careful one. */
function attempt<Value>(fallback: Value, read: () => Value): Value {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** With `sessionWide`, a file that the agent made in an earlier run of its session, and nobody has changed, is its own too. */
export function groundOf(workspace: Workspace, run?: RunView, sessionWide = false): Ground {
  const known = new Map<string, Standing>();
  let ignored: string[] | undefined;

  /** Files whose uncommitted content all came from the agent: they were clean, or not there, before it changed them. */
  const areOwn = (dirty: string[], head: string | undefined, runs: Readonly<RunState>[]): boolean => {
    const writer = runs.find((state) => {
      const own = touchedPaths(state);
      return dirty.every((path) => own.has(path));
    });
    const base = writer?.base;
    if (!base || !dirty.every((path) => onlyAgents(writer, workspace.root, path))) return false;
    const usersWork = head ? ['diff-tree', '-r', '--name-only', head, base] : ['ls-tree', '-r', '--name-only', base];
    return workspace.git(['--literal-pathspecs', ...usersWork, '--', ...dirty]).length === 0;
  };
  const standingOf = (path: string): Standing => {
    // Removing a link leaves what it points at, so the last name is not followed.
    const inside = pathWithin(workspace.root, join(realPath(dirname(path)), basename(path)));
    if (inside === undefined) return 'outside';
    const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
    if (inside && workspace.ignored(isFile ? [inside] : [inside, `${inside}/`]).length > 0) return 'ignored';
    const { dirty, head } = workspace.status(inside ? [inside] : []);
    if (dirty.length === 0) return 'committed';
    const runs = run ? [run.state, ...(sessionWide && isFile ? run.earlier() : [])] : [];
    return areOwn(dirty, head, runs) ? 'own' : 'uncommitted';
  };

  return {
    kindOf: (path) => attempt('missing', () => (statSync(path).isDirectory() ? 'folder' : 'file')),
    entryAt(path) {
      const found = lstatSync(path, { throwIfNoEntry: false });
      if (!found) return undefined;
      const kind = found.isSymbolicLink() ? 'link' : found.isDirectory() ? 'folder' : 'file';
      const isProgram = found.isFile() && (found.mode & 0o100) !== 0 && attempt(false, () => isCompiled(path));
      return { kind, isProgram, isRecent: !!run && found.birthtimeMs >= Date.parse(run.state.openedAt) };
    },
    realPath,
    text(path) {
      const found = statSync(path, { throwIfNoEntry: false });
      return found?.isFile() && found.size <= MAX_SCRIPT_BYTES
        ? readText(realPath(path))?.replace(/^[^\0]*\0[\s\S]*/, '')
        : undefined;
    },
    ignoredIn(folder) {
      ignored ??= workspace.ignoredEntries().map((entry) => join(workspace.root, entry.replace(/\/$/, '')));
      return ignored.filter((entry) => pathWithin(folder, entry));
    },
    list: (folder) => attempt([], () => readdirSync(folder)),
    standing(path) {
      const standing = known.get(path) ?? attempt('uncommitted', () => standingOf(path));
      known.set(path, standing);
      return standing;
    },
  };
}
