import { existsSync, rmSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import type { Workspace } from '@keelson/plugin-kit';
import { privateFolder, uniqueSuffix } from '@keelson/workspace';

/** Git's answer to a question, or '' when it has none. */
export const ask = (workspace: Workspace, ...args: string[]): string =>
  workspace
    .git(args, { accept: [0, 1, 128] })
    .toString()
    .trim();

export const headTree = (workspace: Workspace): string | undefined =>
  ask(workspace, 'rev-parse', '--verify', '--quiet', 'HEAD^{tree}') || undefined;

/**
 * The tree that a change is measured from: where HEAD parted from `ref`, as in a pull request, so that what `ref`
 * has gained since is not taken for a removal. Before the first commit, it is the empty tree.
 */
export function baseTree(workspace: Workspace, ref?: string): string {
  if (ref === undefined) return headTree(workspace) ?? ask(workspace, 'mktree');
  if (ref === 'HEAD') return workspace.treeOf(ref);
  // In a merge, the files already hold what the other side brings.
  const isMerging = existsSync(join(workspace.repository?.gitDir ?? '', 'MERGE_HEAD'));
  const parted = ask(workspace, 'merge-base', '--end-of-options', ref, 'HEAD', ...(isMerging ? ['MERGE_HEAD'] : []));
  return workspace.treeOf(parted || ref);
}

/** What the next commit would hold. In a hook of `git commit -a`, that is in an index of git's choosing. */
export function stagedTree(workspace: Workspace, env: NodeJS.ProcessEnv): string {
  const named = env.GIT_INDEX_FILE;
  const index = named && { GIT_INDEX_FILE: isAbsolute(named) ? named : resolve(workspace.root, named) };
  const listed = (args: string[]): string[] =>
    workspace
      .git([...args, '-z'], { env: { ...index } })
      .toString()
      .split('\0')
      .filter(Boolean);
  // A file added with `git add -N` is in the index, and not in the commit.
  const intended = listed(['diff-files', '--name-only', '--diff-filter=A']);
  const all = editedTree(workspace, undefined, { add: listed(['ls-files', '--stage']) });
  return intended.length > 0 ? editedTree(workspace, all, { remove: intended }) : all;
}

/** `add` holds entries as `git ls-tree` prints them. Neither the project's index nor its files are touched. */
export function editedTree(
  workspace: Workspace,
  tree: string | undefined,
  { remove = [], add = [] }: { remove?: string[]; add?: string[] },
): string {
  const index = join(privateFolder(workspace.project, 'state'), `index-${uniqueSuffix()}`);
  const git = (args: string[], records: string[] = []): string => {
    const input = records.map((record) => `${record}\0`).join('');
    const settings = ['-c', 'core.splitIndex=false', '-c', 'core.fsmonitor=false'];
    return workspace
      .git([...settings, ...args], { env: { GIT_INDEX_FILE: index }, input })
      .toString()
      .trim();
  };
  try {
    if (tree) git(['read-tree', tree]);
    if (remove.length > 0) git(['update-index', '--force-remove', '-z', '--stdin'], remove);
    if (add.length > 0) git(['update-index', '-z', '--index-info'], add);
    return git(['write-tree']);
  } finally {
    rmSync(index, { force: true });
  }
}
