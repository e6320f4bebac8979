// Scratch folders and repositories. They live in the test file's own temp folder, which setup.ts removes.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export type Files = Record<string, string | Uint8Array>;

export function write(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

export const read = (root: string, path: string): string => readFileSync(join(root, path), 'utf8');

export const git = (root: string, ...args: string[]): string =>
  execFileSync('git', args, { cwd: root, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] }).trimEnd();

export function scratchFolder(files: Files = {}, prefix = 'project-'): string {
  const root = mkdtempSync(join(tmpdir(), prefix));
  write(root, files);
  return root;
}

/** A git repository whose first commit holds `files`. */
export function scratchRepo(files: Files = {}, prefix?: string): string {
  const root = scratchFolder(files, prefix);
  git(root, 'init', '-q', '-b', 'main');
  git(root, 'add', '-A');
  git(root, 'commit', '-q', '--allow-empty', '-m', 'Start');
  return root;
}
