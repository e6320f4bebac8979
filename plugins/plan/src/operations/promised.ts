// The files and names that an item promises. A suite that passes says nothing of one that was never written.
import { existsSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import type { Workspace } from '@keelson/plugin-kit';
import { pathWithin } from '@keelson/workspace';
import { OUTSIDE_THE_PLAN } from '../witness/evidence.ts';
import type { Row } from './board.ts';

const PATH = /(?<![\w@./:-])(?:[\w@.-]+\/)+[\w-]+(?:\.[a-z]\w*)+/gi;
/** One word in backticks, camelCase or snake_case. `iPhone`, `macOS` and `GitHub` are none. */
const NAME = /(?<=`)(?:--)?[A-Za-z_][\w-]{2,}(?=(?:\(\))?`)|(?<![\w./-])[a-z]{2,}(?:[A-Z][a-z]|_[a-z])\w*/g;
const MAX_NAMES = 20;
/** What the work removed was there this many commits ago, or since. */
const RECENT_COMMITS = 50;

function isMentioned(text: string, workspace: Workspace): boolean {
  const args = ['grep', '--untracked', '-liF', '-e', text, '--', '.', ...OUTSIDE_THE_PLAN];
  return workspace.git(args, { accept: [0, 1] }).length > 0;
}

const logged = (workspace: Workspace, args: string[]): Buffer =>
  workspace.git(['log', '--format=%H', ...args], { accept: [0, 128] });

function wasMentioned(text: string, workspace: Workspace): boolean {
  const recent = logged(workspace, [`-${RECENT_COMMITS}`])
    .toString()
    .split('\n')
    .filter(Boolean);
  const [head] = recent;
  if (!head) return false;
  const paths = ['--', '.', ...OUTSIDE_THE_PLAN];
  return (
    workspace.git(['grep', '-lF', '-e', text, head, ...paths], { accept: [0, 1] }).length > 0 ||
    logged(workspace, ['--no-walk', `-S${text}`, ...recent, ...paths]).length > 0
  );
}

/** A file that the work deleted is in git's history, and one that it never made is not. */
function wasMade(given: string, workspace: Workspace): boolean {
  const path = pathWithin(workspace.root, given.replaceAll('\\', '/'));
  if (!path || /[*?{]/.test(path) || existsSync(resolve(workspace.root, path))) return true;
  return logged(workspace, ['-1', '--', `:(literal)${path}`]).length > 0;
}

export function neverMade({ files, acceptance }: Row, workspace: Workspace): string | undefined {
  if (!workspace.repository) return undefined;
  const named = (pattern: RegExp): string[] =>
    [...new Set(acceptance.flatMap((text) => text.match(pattern) ?? []))].slice(0, MAX_NAMES);
  // A path in a criterion may be a program's output, and then the program names it.
  const isOutput = (path: string): boolean => isMentioned(posix.basename(path), workspace);
  // Code declares the flag `--dry-run` without its dashes, or as `dryRun`.
  const exists = (name: string): boolean =>
    [name.replace(/^--/, ''), name.replaceAll('-', '')].some((text) => isMentioned(text, workspace)) ||
    wasMentioned(name, workspace);
  return (
    files.find((path) => !wasMade(path, workspace)) ??
    named(PATH).find((path) => !wasMade(path, workspace) && !isOutput(path)) ??
    named(NAME).find((name) => !exists(name))
  );
}
