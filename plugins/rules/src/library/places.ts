// Where the libraries are. This loads nothing else, since it is asked at every prompt.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '@keelson/plugin-kit';
import { repositoryAt, sha256 } from '@keelson/workspace';
import type { Setting } from '../options.ts';

export const LIBRARY = '.keelson/rules';
export const PIN = 'PIN.md';
export const META_PROMPT = 'META_PROMPT.md';

export type LibraryName = 'project' | 'team';

/** The worktrees of one repository are one workspace. */
export const workspaceId = ({ root }: Project): string =>
  `ws-${sha256(repositoryAt(root)?.commonDir ?? root).slice(0, 24)}`;

/** Holds the cache of the team's library, and what waits to go back to it. An agent cannot write there. */
export function teamFolder({ project, options: { remote, branch = '' } }: Setting): string | undefined {
  return remote && join(project.home, 'workspaces', workspaceId(project), sha256(`${remote} ${branch}`).slice(0, 12));
}

export const hasLibrary = ({ project, options }: Setting): boolean =>
  options.remote !== undefined || existsSync(join(project.root, LIBRARY));
