// Passing evidence, kept by what it ran on. Its age plays no part.
import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from '@keelson/plugin-kit';
import { privateFolder, readVersioned, sha256, uniqueSuffix, writeAtomically } from '@keelson/workspace';
import type { Trial } from './trial.ts';

const VERSION = 1;
const MAX_FILES = 400;

function folderOf({ project }: Workspace): string {
  const folder = join(privateFolder(project, 'state'), 'checks');
  mkdirSync(folder, { recursive: true });
  return folder;
}

function fileOf(workspace: Workspace, command: string, tree: string): string {
  const key = sha256([tree, command, process.platform, process.arch, process.version].join('\0'));
  return join(folderOf(workspace), `${key.slice(0, 32)}.json`);
}

export const newOutputFile = (workspace: Workspace): string => join(folderOf(workspace), `${uniqueSuffix()}.log`);

export function recall(workspace: Workspace, command: string, tree: string): Trial | undefined {
  const trial = readVersioned<{ trial?: Trial }>(fileOf(workspace, command, tree), VERSION)?.trial;
  return trial?.evidence?.passed
    ? { ...trial, evidence: { ...trial.evidence, command, tree, reused: true } }
    : undefined;
}

/** A failure is not kept, since its cause may lie outside the tree, and it cancels an earlier pass. */
export function remember(workspace: Workspace, trial: Trial, tree: string): void {
  const file = fileOf(workspace, trial.evidence.command, tree);
  if (trial.evidence.passed) writeAtomically(file, JSON.stringify({ v: VERSION, trial }));
  else rmSync(file, { force: true });
}

/** A new test's run on the old code is kept whatever it showed, since a failure is what is hoped for there. */
export const recallOnOldCode = (workspace: Workspace, command: string, tree: string): Trial | undefined =>
  readVersioned<{ trial?: Trial }>(fileOf(workspace, command, `old ${tree}`), VERSION)?.trial;

export function rememberOnOldCode(workspace: Workspace, trial: Trial): void {
  const { command, tree } = trial.evidence;
  writeAtomically(fileOf(workspace, command, `old ${tree}`), JSON.stringify({ v: VERSION, trial }));
}

export function prune(workspace: Workspace): void {
  const folder = folderOf(workspace);
  const paths = readdirSync(folder).map((name) => join(folder, name));
  if (paths.length <= MAX_FILES) return;
  const newestFirst = paths
    .map((path) => ({ path, time: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.time - a.time);
  for (const { path } of newestFirst.slice(MAX_FILES / 2)) rmSync(path, { force: true });
}
