import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readText } from './files.ts';

export interface Repository {
  /** This worktree's own git folder. */
  gitDir: string;
  /** The folder that all worktrees of the repository share. */
  commonDir: string;
}

/** Reads git's pointer files rather than starting git. Undefined when `root` is not the top of a work tree. */
export function repositoryAt(root: string): Repository | undefined {
  const dotGit = join(root, '.git');
  const found = statSync(dotGit, { throwIfNoEntry: false });
  if (!found) return undefined;
  const gitDir = found.isDirectory()
    ? dotGit
    : resolve(
        root,
        readText(dotGit)
          ?.replace(/^gitdir:/, '')
          .trim() ?? '',
      );
  if (!existsSync(join(gitDir, 'HEAD'))) return undefined;
  return { gitDir, commonDir: resolve(gitDir, readText(join(gitDir, 'commondir'))?.trim() ?? '.') };
}

/** The top of the work tree that holds `start`. As for git, an empty `.git` is none: Codex's sandbox leaves them behind. */
export function workTreeOf(start: string): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    const found = statSync(join(folder, '.git'), { throwIfNoEntry: false });
    if (found && (found.isDirectory() ? existsSync(join(folder, '.git', 'HEAD')) : found.size > 0)) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

/** HEAD's commit, without starting git. Undefined where only git can say, as for a branch that is packed. */
export function headIn({ gitDir, commonDir }: Repository): string | undefined {
  const head = readText(join(gitDir, 'HEAD'))?.trim() ?? '';
  const commit = head.startsWith('ref: ') ? readText(join(commonDir, head.slice(5)))?.trim() : head;
  return commit?.match(/^[\da-f]{40,}$/)?.[0];
}
