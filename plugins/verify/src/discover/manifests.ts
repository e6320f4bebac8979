import { statSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '@keelson/workspace';

export interface PackageJson {
  name?: unknown;
  packageManager?: unknown;
  scripts?: Record<string, unknown>;
  dependencies?: object;
  devDependencies?: object;
  peerDependencies?: object;
}

const MAX_BYTES = 200_000;

/** Undefined for what is missing, no file, or too large to be a script that a person wrote. */
export function smallFile(path: string): string | undefined {
  try {
    const found = statSync(path);
    return found.isFile() && found.size <= MAX_BYTES ? readText(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined when it is missing or does not parse. */
export function packageAt(folder: string): PackageJson | undefined {
  try {
    return JSON.parse(readText(join(folder, 'package.json')) ?? '') ?? undefined;
  } catch {
    return undefined;
  }
}

/** A word for a command line. Undefined for text that sh and cmd.exe could not both be trusted to leave alone. */
export function quoted(word: string): string | undefined {
  if (/["$`\\%!\p{Cc}]|^-/u.test(word)) return undefined;
  return /^[\w@./+:-]+$/.test(word) ? word : `"${word}"`;
}
