// A memory about a file may stop being true when that file changes.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { filesNamedIn } from '@keelson/contracts/rules';
import { KeelsonError } from '@keelson/plugin-kit';
import { checksum, pathWithin, readText } from '@keelson/workspace';
import { messages } from './messages.ts';
import type { Ties } from './store.ts';

const MAX_NAMED = 10;
/** In place of a hash. A lesson is for whoever changes the file next, so only its removal makes the lesson stale. */
const ANY_CONTENT = '*';
const MAX_HASHED_BYTES = 4 * 1024 * 1024;

/** Undefined for what is no file of the project. Line ends differ between checkouts, and do not count. */
function hashOf(root: string, path: string): string | undefined {
  try {
    const found = pathWithin(root, path) ? statSync(join(root, path)) : undefined;
    if (!found?.isFile()) return undefined;
    if (found.size > MAX_HASHED_BYTES) return `size ${found.size}`;
    return checksum(readText(join(root, path))?.replaceAll('\r\n', '\n') ?? '').toString(36);
  } catch {
    return undefined;
  }
}

/** To the files that are given, or else to those that the text names and that it is known to be `about`. */
export function tiesOf(root: string, text: string, given: string[] = [], about: string[] = []): Ties | undefined {
  const files = given.length > 0 ? given : [...filesNamedIn(text, root), ...about].slice(0, MAX_NAMED);
  const ties = files.flatMap((file) => {
    const path = pathWithin(root, file.replaceAll('\\', '/')) ?? '';
    const hash = hashOf(root, path);
    if (!hash && given.length > 0) throw new KeelsonError(messages.noSuchFile({ file }));
    return hash ? [[path, about.length > 0 ? ANY_CONTENT : hash]] : [];
  });
  return ties.length > 0 ? Object.fromEntries(ties) : undefined;
}

export const changedSince = (root: string, ties: Ties = {}): string[] =>
  Object.keys(ties).filter((path) =>
    ties[path] === ANY_CONTENT ? !existsSync(join(root, path)) : hashOf(root, path) !== ties[path],
  );
