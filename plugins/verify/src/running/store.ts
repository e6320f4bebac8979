// What checks showed, kept by what they ran on. Its age plays no part.
import { lstatSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Workspace } from '@keelson/plugin-kit';
import {
  familyOf,
  INSTALLED,
  privateFolder,
  readVersioned,
  sha256,
  uniqueSuffix,
  writeAtomically,
} from '@keelson/workspace';
import { mayMatter, type Variables, variablesIn } from './variables.ts';

const VERSION = 2;
const MAX_FILES = 400;
const MAX_BYTES = 32 * 1024 * 1024;
/** Tools write these as they run. */
const CACHES = /^(?:\.(?!env|bin$|pnpm$|venv$).*|__pycache__|coverage|htmlcov|target|.*\.tsbuildinfo)$/;

function folderOf({ project }: Workspace): string {
  const folder = join(privateFolder(project, 'state'), 'checks');
  mkdirSync(folder, { recursive: true });
  return folder;
}

export const newOutputFile = (workspace: Workspace): string => join(folderOf(workspace), `${uniqueSuffix()}.log`);

export class Store {
  readonly #workspace: Workspace;
  readonly #variables?: Variables;
  #ignoredWrittenAt?: number;

  /** `env` is that of the checks. A hook or a server does not know it. */
  constructor(workspace: Workspace, env?: NodeJS.ProcessEnv) {
    this.#workspace = workspace;
    this.#variables = env && variablesIn(env);
  }

  /** Nothing, once an ignored file that a check may read has been written since: a dependency, a build or `.env`. */
  recall<Value>(key: string[]): Value | undefined {
    const kept = this.#read<Value>(key);
    if (!kept) return undefined;
    if (this.#variables && mayMatter(kept.variables ?? {}, this.#variables, key.join(' '), this.#workspace))
      return undefined;
    this.#ignoredWrittenAt ??= lastWrite(this.#workspace);
    return this.#ignoredWrittenAt <= kept.at ? kept.value : undefined;
  }

  /** As it was last kept, whether or not it still holds. */
  hint<Value>(key: string[]): Value | undefined {
    return this.#read<Value>(key)?.value;
  }

  remember(key: string[], value: unknown): void {
    writeAtomically(
      this.#fileOf(key),
      JSON.stringify({ v: VERSION, at: Date.now(), variables: this.#variables, value }),
    );
  }

  forget(key: string[]): void {
    rmSync(this.#fileOf(key), { force: true });
  }

  prune(): void {
    const folder = folderOf(this.#workspace);
    const newestFirst = readdirSync(folder)
      .map((name) => join(folder, name))
      .map((path) => ({ path, found: statSync(path, { throwIfNoEntry: false }) }))
      .sort((a, b) => (b.found?.mtimeMs ?? 0) - (a.found?.mtimeMs ?? 0));
    let bytes = 0;
    for (const [at, { path, found }] of newestFirst.entries()) {
      // One huge output goes, and the small records before it stay.
      if (at < MAX_FILES && bytes + (found?.size ?? 0) <= MAX_BYTES) bytes += found?.size ?? 0;
      else rmSync(path, { force: true });
    }
  }

  #read<Value>(key: string[]): { at: number; variables?: Variables; value: Value } | undefined {
    return readVersioned(this.#fileOf(key), VERSION);
  }

  #fileOf(key: string[]): string {
    const name = sha256([...key, process.platform, process.arch, process.version].join('\0'));
    return join(folderOf(this.#workspace), `${name.slice(0, 32)}.json`);
  }
}

function lastWrite(workspace: Workspace): number {
  let last = 0;
  const visit = (path: string, isInstalled: boolean): void => {
    const name = basename(path);
    const found = CACHES.test(name) ? undefined : lstatSync(path, { throwIfNoEntry: false });
    if (!found) return;
    // A folder's own time tells of a package that was removed.
    if (isInstalled || INSTALLED.has(name) || name.startsWith('.env') || familyOf(name))
      last = Math.max(last, Math.floor(found.mtimeMs));
    if (found.isDirectory())
      for (const entry of readdirSync(path)) visit(join(path, entry), isInstalled || INSTALLED.has(name));
  };
  try {
    for (const entry of workspace.ignoredEntries()) {
      if (!entry.split('/').some((name) => CACHES.test(name))) visit(join(workspace.root, entry), false);
    }
  } catch {
    // What cannot be read may have changed.
    return Number.POSITIVE_INFINITY;
  }
  return last;
}
