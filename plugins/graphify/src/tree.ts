// Reads a tree through git. A blob's id names its content, so an edit during a build cannot mislabel anything.
import { fileKind, sensitivity, type Workspace } from '@keelson/workspace';

export interface TreeFile {
  path: string;
  blob: string;
}

const IGNORE_FILE = '.graphifyignore';
const REGULAR_FILE = /^100\d{3} blob (\w+)\t(.+)$/s;

const records = (output: Buffer): string[] => output.toString().split('\0');

const belongs = (path: string): boolean =>
  !path.startsWith('.keelson/') &&
  !['generated', 'lockfile'].includes(fileKind(path)) &&
  sensitivity(path) !== 'secrets';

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
