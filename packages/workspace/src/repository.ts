import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readText } from './files.ts';
import { pathWithin, realPath } from './paths.ts';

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
  const pointer = join(gitDir, 'commondir');
  return { gitDir, commonDir: existsSync(pointer) ? resolve(gitDir, readText(pointer)?.trim() ?? '.') : gitDir };
}

/** The git folder that `root` shares with other worktrees. A pointer is not enough, since an archive can bring one. */
export function sharedGitFolder(root: string): string | undefined {
  const repository = repositoryAt(root);
  if (!repository) return undefined;
  const [top, gitDir, commonDir] = [realPath(root), realPath(repository.gitDir), realPath(repository.commonDir)];
  const pointsBack = (): boolean =>
    dirname(dirname(gitDir)) === commonDir &&
    realPath(dirname(resolve(gitDir, readText(join(gitDir, 'gitdir'))?.trim() ?? '.'))) === top;
  // A submodule's folder names its work tree in its config.
  const named = (): string | undefined => /^\s*worktree = (.+)/m.exec(readText(join(gitDir, 'config')) ?? '')?.[1];
  const isOwn =
    pathWithin(top, commonDir) !== undefined || pointsBack() || realPath(resolve(gitDir, named() ?? '.')) === top;
  return isOwn ? repository.commonDir : undefined;
}

export const usesSha256 = (commonDir: string): boolean =>
  /objectformat\s*=\s*sha256/i.test(readText(join(commonDir, 'config')) ?? '');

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
