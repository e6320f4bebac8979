// Reads a tree through git. A blob's id names its content, so an edit during a build cannot mislabel anything.
import { posix } from 'node:path';
import { fileKind, sensitivity, type Workspace } from '@keelson/workspace';
import { languageOf } from './languages/index.ts';

export interface TreeFile {
  path: string;
  blob: string;
}

const IGNORE_FILE = '.graphifyignore';
const REGULAR_FILE = /^100\d{3} blob (\w+)\t(.+)$/s;

const records = (output: Buffer): string[] => output.toString().split('\0');

function belongs(path: string): boolean {
  if (path.startsWith('.keelson/') || sensitivity(path) === 'secrets') return false;
  const kind = fileKind(path);
  // Generated source, such as `api.gen.ts`, is imported like any other. What lies in a build folder is not.
  if (kind === 'generated') return languageOf(path) !== undefined && fileKind(`${posix.dirname(path)}/`) !== kind;
  return kind !== 'lockfile';
}

/** The files of a tree that belong in the graph, in git's order. */
export function filesOf(workspace: Workspace, tree: string): TreeFile[] {
  const files = records(workspace.git(['ls-tree', '-r', '-z', '--full-tree', tree])).flatMap((record) => {
    const [, blob, path] = REGULAR_FILE.exec(record) ?? [];
    return blob && path && belongs(path) ? [{ path, blob }] : [];
  });
  if (!files.some(({ path }) => path.endsWith(IGNORE_FILE))) return files;
  const listing = ['ls-files', '-z', '--cached', '--ignored', `--with-tree=${tree}`];
  const ignored = new Set(records(workspace.git([...listing, `--exclude-per-directory=${IGNORE_FILE}`])));
  return files.filter(({ path }) => !ignored.has(path));
}

/** Each file with its content, from one call of git. */
export function* contentsOf(workspace: Workspace, files: TreeFile[]): Iterable<TreeFile & { bytes: Buffer }> {
  const output = workspace.git(['cat-file', '--batch=%(objectsize)'], {
    input: files.map(({ blob }) => `${blob}\n`).join(''),
  });
  let at = 0;
  for (const file of files) {
    const start = output.indexOf('\n', at) + 1;
    const size = Number(output.toString('latin1', at, start));
    if (Number.isNaN(size)) throw new Error(`git has lost the content of ${file.path} (${file.blob})`);
    yield { ...file, bytes: output.subarray(start, start + size) };
    at = start + size + 1;
  }
}
