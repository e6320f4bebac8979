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
