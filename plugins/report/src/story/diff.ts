// A run's changes as lines to show, with secrets hidden and with the lines around each finding.
import type { Change, Workspace } from '@keelson/plugin-kit';
import { decodeText, fileKind, hiddenSpans, REDACTED } from '@keelson/workspace';
import { diffArrays } from 'diff';

export interface Line {
  kind: 'added' | 'removed' | 'same';
  /** Its number before and after the change, where it has one. */
  before?: number;
  after?: number;
  text: string;
}

export interface FileDiff extends Pick<Change, 'path' | 'status' | 'from'> {
  added: number;
  removed: number;
  /** Runs of lines, with unchanged ones left out between them. */
  hunks: Line[][];
  /** Why it has no lines. */
  hidden?: 'binary' | 'large' | 'generated' | 'limit';
}

const CONTEXT = 3;
const MAX_FILES_READ = 400;
const MAX_FILE_BYTES = 1024 * 1024;
const MAX_FILE_LINES = 1_500;
const MAX_PAGE_LINES = 12_000;
const MAX_LINE_CHARS = 500;
const DIFF_MS = 2_000;

/** Files in which every value may be a credential. */
const isCredentials = (path: string): boolean =>
  /(^|\/)(\.env(\.(?!example$|sample$|template$)[^/]*)?|\.npmrc|\.netrc|\.pypirc|[^/]*\.(pem|key))$/i.test(path);

/** Line for line, so that numbers hold. A secret is found in the whole text, since a key spans lines. */
function shownLines(text: string, path: string): string[] {
  if (isCredentials(path))
    return linesOf(text).map((line) => line && `${/^[\w .-]{1,40}= ?(?=[^=])/.exec(line)?.[0] ?? ''}${REDACTED}`);
  let [shown, from] = ['', 0];
  for (const { start, end } of hiddenSpans(text)) {
    shown += text.slice(from, start) + text.slice(start, end).replace(/[^\r\n]+/g, REDACTED);
    from = end;
  }
  return linesOf(shown + text.slice(from));
}

const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));

const cut = (line = ''): string =>
  line.length > MAX_LINE_CHARS ? `${line.slice(0, MAX_LINE_CHARS)}…` : line.replace(/\r$/, '');

/** Undefined when the two differ too much to compare in time. */
export function linesBetween(path: string, old: string, now: string): Line[] | undefined {
  const parts = diffArrays(linesOf(old), linesOf(now), { timeout: DIFF_MS });
  const [oldShown, nowShown] = [shownLines(old, path), shownLines(now, path)];
  let [before, after] = [0, 0];
  return parts?.flatMap(({ added, removed, value }) =>
    value.map((): Line => {
      if (removed) return { kind: 'removed', before: ++before, text: cut(oldShown[before - 1]) };
      if (added) return { kind: 'added', after: ++after, text: cut(nowShown[after - 1]) };
      return { kind: 'same', before: ++before, after: ++after, text: cut(nowShown[after - 1]) };
    }),
  );
}

export function hunksOf(lines: Line[], flagged: ReadonlySet<number>): Line[][] {
  const matters = (line: Line): boolean => line.kind !== 'same' || flagged.has(line.after ?? 0);
  const hunks: Line[][] = [];
  let last = Number.NEGATIVE_INFINITY;
  for (const [at, line] of lines.entries()) {
    if (!lines.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(matters)) continue;
    if (at > last + 1) hunks.push([]);
    hunks.at(-1)?.push(line);
    last = at;
  }
  return hunks;
}

/** The blobs that are small enough to show, in two calls to git. */
function readBlobs(workspace: Workspace, ids: string[]): Map<string, Buffer> {
  const batch = (flag: string, wanted: string[]): Buffer =>
    workspace.git(['cat-file', flag], { input: wanted.map((id) => `${id}\n`).join('') });
  const sizes = [
    ...batch('--batch-check', ids)
      .toString()
      .matchAll(/^(\w+) blob (\d+)$/gm),
  ];
  const small = sizes
    .map(([, id = '', size]) => ({ id, size: Number(size) }))
    .filter(({ size }) => size <= MAX_FILE_BYTES);
  const bytes = batch(
    '--batch',
    small.map(({ id }) => id),
  );
  const blobs = new Map<string, Buffer>();
  let at = 0;
  for (const { id, size } of small) {
    at = bytes.indexOf('\n', at) + 1;
    blobs.set(id, bytes.subarray(at, at + size));
    at += size + 1;
  }
  return blobs;
}

/** Files come in the order of their findings, so that the limits fall on the others. */
export function diffsOf(
  workspace: Workspace,
  changes: Change[],
  findings: { file?: string; line?: number }[],
): FileDiff[] {
  const flaggedIn = (path: string) => findings.filter(({ file }) => file === path);
  const rankOf = ({ path }: Change): number => {
    const at = findings.findIndex(({ file }) => file === path);
    return at < 0 ? findings.length : at;
  };
  const ordered = changes.toSorted((a, b) => rankOf(a) - rankOf(b));
  const blobs = readBlobs(
    workspace,
    ordered.slice(0, MAX_FILES_READ).flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
  );
  const textIn = (id: string | undefined): string | undefined => {
    const bytes = id ? blobs.get(id) : Buffer.alloc(0);
    return bytes && decodeText(bytes);
  };
  let room = MAX_PAGE_LINES;
  return ordered.map(({ path, status, from, before, after }, at) => {
    const bare = { path, status, from, added: 0, removed: 0, hunks: [] };
    if (at >= MAX_FILES_READ) return { ...bare, hidden: 'limit' };
    const [old, now] = [textIn(before), textIn(after)];
    if (old === undefined || now === undefined) return { ...bare, hidden: 'large' };
    if (old.includes('\0') || now.includes('\0')) return { ...bare, hidden: 'binary' };
    const lines = linesBetween(path, old, now);
    if (!lines) return { ...bare, hidden: 'large' };
    const count = (wanted: Line['kind']): number => lines.filter(({ kind }) => kind === wanted).length;
    const counted = { ...bare, added: count('added'), removed: count('removed') };
    const flagged = new Set(flaggedIn(path).map(({ line }) => line ?? 0));
    if (flagged.size === 0 && ['lockfile', 'generated'].includes(fileKind(path)))
      return { ...counted, hidden: 'generated' };
    const hunks = hunksOf(lines, flagged);
    const size = hunks.flat().length;
    if (size > Math.min(room, MAX_FILE_LINES)) return { ...counted, hidden: size > MAX_FILE_LINES ? 'large' : 'limit' };
    room -= size;
    return { ...counted, hunks };
  });
}
