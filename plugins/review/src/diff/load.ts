// Reads a change's texts out of git.
import type { Change, Workspace } from '@keelson/plugin-kit';
import { decodeText, fileKind } from '@keelson/workspace';
import { languageOf } from '../languages/index.ts';
import type { Edit, Surroundings } from './diff.ts';

export interface Unread {
  path: string;
  /** `missing`: git does not have the content, as in a partial clone without its remote. */
  why: 'binary' | 'too_large' | 'missing';
}

const MAX_FILE_BYTES = 2 * 1024 * 1024;
/** Both sides of every file. Their syntax trees are all in memory at once. */
const MAX_DIFF_BYTES = 32 * 1024 * 1024;

/** Two git calls, however many files changed. */
export function loadEdits(workspace: Workspace, changes: Change[]): { edits: Edit[]; unread: Unread[] } {
  const blobsOf = ({ before, after }: Change): string[] => [before, after].filter((blob) => blob !== undefined);
  const sizes = blobSizes(workspace, changes.flatMap(blobsOf));
  const unread: Unread[] = [];
  let bytesLeft = MAX_DIFF_BYTES;
  const fits = (change: Change): boolean => {
    const sides = blobsOf(change).map((blob) => sizes.get(blob) ?? Number.POSITIVE_INFINITY);
    const bytes = sides.reduce((sum, size) => sum + size, 0);
    if (bytes > bytesLeft || sides.some((size) => size > MAX_FILE_BYTES)) return false;
    bytesLeft -= bytes;
    return true;
  };
  // Tests first, so that the limit cannot be used up before them.
  const isTest = ({ path }: Change): number => Number(fileKind(path) === 'test');
  const readable = new Set(changes.toSorted((a, b) => isTest(b) - isTest(a)).filter(fits));

  const texts = workspace.texts([...readable].flatMap(blobsOf));
  const edits: Edit[] = [];
  for (const change of changes) {
    const { path, from } = change;
    const [before, after] = [change.before, change.after].map((blob) => blob && texts.get(blob));
    if (!blobsOf(change).every((blob) => sizes.has(blob))) unread.push({ path, why: 'missing' });
    else if (!readable.has(change)) unread.push({ path, why: 'too_large' });
    else if (isBinary(path, after ?? before)) unread.push({ path, why: 'binary' });
    else edits.push({ path, from, before, after });
  }
  return { edits, unread };
}

/** Source code may hold a NUL in a string, and is still read. */
const isBinary = (path: string, text = ''): boolean =>
  text.includes('\0') && !/\.([cm]?[jt]sx?|py|go|rs|java)$/i.test(path);

const ask = (workspace: Workspace, mode: string, blobs: string[]): Buffer =>
  blobs.length > 0 ? workspace.git(['cat-file', mode], { input: `${blobs.join('\n')}\n` }) : Buffer.alloc(0);

function blobSizes(workspace: Workspace, blobs: string[]): Map<string, number> {
  const rows = ask(workspace, '--batch-check', blobs).toString().split('\n');
  return new Map(
    rows.map((row) => row.split(' ')).flatMap(([blob = '', , size]) => (size ? [[blob, Number(size)]] : [])),
  );
}

const COMMITS_SEARCHED = 200;

export function surroundingsOf(workspace: Workspace, tree: string, changes: Change[] = []): Surroundings {
  const listed = (args: string[]): string[] =>
    workspace
      .git(args, { accept: [0, 1] })
      .toString()
      .split('\0')
      .filter(Boolean);
  let paths: string[] | undefined;
  let reverted: string[] | undefined;
  return {
    paths: () => {
      paths ??= listed(['ls-tree', '-r', '-z', '--name-only', tree]);
      return paths;
    },
    holding: (text, pathspecs = []) =>
      listed(['grep', '-lzIF', '-e', text, tree, '--', ...pathspecs]).map((hit) => hit.slice(tree.length + 1)),
    reverted: () => {
      reverted ??= revertedBy(workspace, changes);
      return reverted;
    },
    read: (path) => {
      const bytes = workspace.git(['cat-file', 'blob', `${tree}:${path}`], { accept: [0, 128] });
      return bytes.length > 0 ? decodeText(bytes) : undefined;
    },
  };
}

function revertedBy(workspace: Workspace, changes: Change[]): string[] {
  const sources = changes.filter(
    ({ path, before, after }) => fileKind(path) === 'code' && languageOf(path) && before && after,
  );
  if (sources.length === 0) return [];
  const args = [
    'log',
    `-${COMMITS_SEARCHED}`,
    '--first-parent',
    '-m',
    '--raw',
    '--no-abbrev',
    '--no-renames',
    '--no-show-signature',
    '--format=%x00',
  ];
  // Status 128 is a project with no commit yet.
  const commits = workspace
    .git(args, { accept: [0, 128] })
    .toString()
    .split('\0');
  return commits
    .filter((commit) => sources.some(({ before, after }) => commit.includes(` ${after} ${before} `)))
    .flatMap((commit) => commit.split('\n').flatMap((row) => row.split('\t')[1] ?? []));
}
