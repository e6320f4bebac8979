import { type Dirent, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf } from '@keelson/plugin-kit';
import { errnoOf, type Message } from '@keelson/protocol';
import { pathWithin, readText, realPath } from '@keelson/workspace';
import { messages } from '../messages.ts';

export const MAX_BYTES = 256 * 1024;
const MAX_FILES = 2_000;
const MAX_DEPTH = 8;

/** Reads Markdown under one folder. A file that cannot be read is one warning, and hides no other. */
export class Reader {
  readonly #root: string;
  readonly #warnings: Message[];

  constructor(root: string, warnings: Message[]) {
    this.#root = root;
    this.#warnings = warnings;
  }

  /** The Markdown files in a folder and below it, sorted. */
  list(folder: string): string[] {
    // Most projects have none of these folders, and a thrown error costs a prompt's hook more than this look.
    if (!existsSync(join(this.#root, folder))) return [];
    const found = this.#walk(folder, MAX_DEPTH).sort();
    if (found.length > MAX_FILES) this.#warnings.push(messages.tooMany({ folder: folder || '.', limit: MAX_FILES }));
    return found.slice(0, MAX_FILES);
  }

  read(file: string): string | undefined {
    return this.#guarded(file, () => {
      const path = join(this.#root, file);
      const found = statSync(path, { throwIfNoEntry: false });
      if (!found?.isFile()) return undefined;
      const real = realPath(path);
      // A cloned link must not put a key or a password file before the model.
      const leaks = pathWithin(realPath(this.#root), real) === undefined && !/\.mdc?$/i.test(real);
      if (!leaks && found.size <= MAX_BYTES) return readText(path);
      this.#warnings.push(leaks ? messages.linksOut({ file }) : messages.tooLarge({ file }));
      return undefined;
    });
  }

  #walk(folder: string, depth: number): string[] {
    const entries = this.#guarded(folder, () => readdirSync(join(this.#root, folder), { withFileTypes: true })) ?? [];
    return entries.flatMap((entry: Dirent) => {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
      if (!entry.isDirectory() && /\.mdc?$/i.test(entry.name)) return path;
      return entry.isFile() || depth === 0
        ? []
        : this.#walk(path, entry.isSymbolicLink() ? Math.min(depth - 1, 1) : depth - 1);
    });
  }

  #guarded<Value>(file: string, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      const isAbsent = ['ENOENT', 'ENOTDIR'].includes(errnoOf(error) ?? '');
      if (!isAbsent) this.#warnings.push(messages.unreadable({ file, cause: causeOf(error) }));
      return undefined;
    }
  }
}
