// What a file would be without Keelson.
import { readBytes, sha256 } from '@keelson/workspace';
import { editable } from '@keelson/workspace/editable';
import { applyPatch, structuredPatch } from 'diff';
import type { PresentFile, Target } from './files.ts';
import type { FileManifest } from './records.ts';

/** No `text` means that the file would not exist. */
export type Remainder = { text: string | undefined };

const withoutSpace = (text: string): string => text.replace(/\s+/g, '');

/** Undefined when Keelson's part cannot be told from the user's. */
export function withoutKeelson(
  { text, name, bytes }: PresentFile,
  { edit, revert }: Partial<Target>,
  manifest: FileManifest | undefined,
): Remainder | undefined {
  if (!bytes) return { text: undefined };
  const backup = manifest?.original ? readBytes(manifest.original) : undefined;
  const original = backup && editable(backup)?.text;
  const isBackupLost = !!manifest?.original && original === undefined;
  const before = original ?? '';

  if (edit && revert) {
    const rest = revert(text, name, before);
    if (rest === text) return { text };
    // Reverting may leave a trace, such as a brace on another line. If that is all that differs, the user changed nothing.
    const untouched = revert(edit(before, name), name, before);
    // An earlier version may have laid out its part in another way, and git may have changed the line ends of a new file.
    const ignoresSpace = original === undefined || manifest?.written === sha256(bytes);
    const isOriginal = ignoresSpace ? withoutSpace(rest) === withoutSpace(untouched) : rest === untouched;
    return { text: isOriginal && !isBackupLost ? original : rest };
  }

  if (isBackupLost) return undefined;
  const installed = edit?.(before, name);
  if (installed === text) return { text: original };
  const rest =
    installed !== undefined && applyPatch(text, structuredPatch(name, name, installed, before, '', '', { context: 1 }));
  if (rest !== false && (original !== undefined || rest.trim() === '')) return { text: rest };
  if (!manifest) return { text };
  return manifest.written === sha256(bytes) ? { text: original } : undefined;
}
