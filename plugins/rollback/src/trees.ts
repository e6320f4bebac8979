// Files as a tree hash has them.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from '@keelson/plugin-kit';
import { type FileVersion, versionAt } from '@keelson/workspace/write-journal';

/** As a checkout would write them: with their line endings and links. A file that the tree lacks has no entry. */
export function versionsIn(tree: string, paths: string[], workspace: Workspace, scratch: string) {
  const versions = new Map<string, FileVersion>();
  if (paths.length === 0) return versions;
  const folder = join(scratch, 'tree');
  mkdirSync(folder, { recursive: true });
  try {
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    const git = (args: string[], input?: string) =>
      workspace.git(['-c', 'core.splitIndex=false', '-c', 'core.sparseCheckout=false', ...args], { env, input });
    git(['read-tree', workspace.flattened(tree)]);
    const there = new Set(git(['ls-files', '-z']).toString().split('\0'));
    const wanted = [...new Set(paths)].filter((path) => there.has(path));
    const prefix = `--prefix=${join(folder, 'files').replaceAll('\\', '/')}/`;
    if (wanted.length > 0) git(['checkout-index', '-f', '-z', prefix, '--stdin'], wanted.join('\0'));
    for (const path of wanted) {
      const version = versionAt(join(folder, 'files', path));
      if (version) versions.set(path, { kind: version.kind, bytes: version.bytes });
    }
    return versions;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Under `core.autocrlf` or a `text` attribute, a tree does not know which line ends the file had. */
export function forgetsLineEnds(path: string, workspace: Workspace): boolean {
  const hash = (input: string): Buffer =>
    workspace.git(['-c', 'core.safecrlf=false', 'hash-object', '--stdin', `--path=${path}`], { input });
  return hash('a\r\n').equals(hash('a\n'));
}
