// What a file has that a tree does not record: its permissions and, under `core.autocrlf`, its line ends.
import { chmodSync, lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Workspace } from './workspace.ts';

export interface Traits {
  mode: number;
  /** Absent when the file is not text, has no line end, or has both kinds. */
  lineEnd?: '\n' | '\r\n';
}

const MAX_TEXT_BYTES = 4 * 1024 * 1024;

export function onlyLineEndOf(text: string): Traits['lineEnd'] {
  const [crlf, lf] = [text.includes('\r\n'), /(?<!\r)\n/.test(text)];
  return crlf === lf ? undefined : crlf ? '\r\n' : '\n';
}

/** Undefined for anything but a file that can be read. */
export function traitsOf(file: string): Traits | undefined {
  try {
    const found = lstatSync(file);
    if (!found.isFile()) return undefined;
    const text = found.size > MAX_TEXT_BYTES ? '' : readFileSync(file, 'latin1');
    return { mode: found.mode & 0o777, lineEnd: text.includes('\0') ? undefined : onlyLineEndOf(text) };
  } catch {
    return undefined;
  }
}

/** Gives each file the traits that `wanted` has for it, as far as that leaves the tree hash as it is. */
export function giveTraits(copy: Workspace, paths: string[], wanted: (path: string) => Traits | undefined): void {
  const restyled = paths.flatMap((path) => {
    const [file, traits] = [join(copy.root, path), wanted(path)];
    const now = traits && traitsOf(file);
    if (!traits || !now) return [];
    const { mode, lineEnd } = traits;
    const withTreesBit = now.mode & 0o100 ? mode | ((mode & 0o444) >> 2) : mode & ~0o111;
    const kept = (mode ^ now.mode) & 0o100 ? withTreesBit : mode;
    if (kept !== now.mode) chmodSync(file, kept);
    const differs = lineEnd && now.lineEnd && lineEnd !== now.lineEnd;
    return differs && kept & 0o200 && !path.includes('\n')
      ? { path, file, lineEnd, text: readFileSync(file, 'latin1') }
      : [];
  });
  if (restyled.length === 0) return;
  const input = restyled.map(({ path }) => path).join('\n');
  const blobs = (): string[] => copy.ask(['hash-object', '--stdin-paths'], { input }).split('\n');
  const before = blobs();
  for (const { file, text, lineEnd } of restyled) writeFileSync(file, text.replace(/\r?\n/g, lineEnd), 'latin1');
  const after = blobs();
  for (const [at, { file, text }] of restyled.entries())
    if (after[at] !== before[at]) writeFileSync(file, text, 'latin1');
}
