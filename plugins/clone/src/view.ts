// The files that a clone would get, and the change that led to them.
import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Change, Workspace } from '@keelson/plugin-kit';
import { fileKind } from '@keelson/workspace';

export interface Edit {
  path: string;
  /** Undefined for a new file. */
  before?: string;
  after: string;
}

const MAX_FILES = 500;
const MAX_CHARS = 500_000;
export const NOT_OURS =
  /(?:^|\/)(?:vendor|third[_-]party|_*fixtures?_*|testdata|templates?|_*snapshots?_*)\/|\.(?:png|jpe?g|gif|ico|pdf|zip|gz|wasm|woff2?)$/i;

/** By path, the id of each file's content. */
export function blobsIn(workspace: Workspace, tree: string): Map<string, string> {
  const blobs = new Map<string, string>();
  for (const record of workspace.git(['ls-tree', '-r', '-z', tree]).toString().split('\0')) {
    const tab = record.indexOf('\t');
    if (tab > 0) blobs.set(record.slice(tab + 1), record.slice(record.lastIndexOf(' ', tab) + 1, tab));
  }
  return blobs;
}

export class View {
  readonly workspace: Workspace;
  /** The changed files that people write. */
  readonly edits: Edit[];
  readonly #texts = new Map<string, string | undefined>();
  readonly #base: string;
  readonly #before: Map<string, string>;
  readonly #after: Map<string, string>;
  readonly #mentions = new Map<string, boolean>();

  /** `held` is what the clone gets. The default is the base with the changes made. */
  constructor(workspace: Workspace, base: string, changes: Change[], held?: Map<string, string>) {
    this.workspace = workspace;
    this.#base = base;
    this.#before = blobsIn(workspace, base);
    this.#after = held ?? applied(this.#before, changes);
    const own = changes
      .filter(({ path, after }) => after && ['code', 'test'].includes(fileKind(path)) && !NOT_OURS.test(path))
      .slice(0, MAX_FILES);
    const texts = workspace.texts(own.flatMap(({ before, after = '' }) => (before ? [before, after] : after)));
    this.edits = own.flatMap(({ path, before = '', after = '' }) => {
      const text = texts.get(after);
      const isRead = text !== undefined && text.length <= MAX_CHARS && !text.includes('\0');
      return isRead ? { path, before: texts.get(before), after: text } : [];
    });
  }

  get paths(): string[] {
    return [...this.#after.keys()];
  }

  /** A link or a submodule holds all that is under it. */
  has(path: string): boolean {
    return this.#after.has(path) || foldersAbove(path).some((folder) => this.#after.has(folder));
  }

  hasChanged(path: string): boolean {
    return this.#before.get(path) !== this.#after.get(path);
  }

  /** A file or folder of this name, with any extension, is in the project or lies there ignored. */
  mayHold(stem: string): boolean {
    const folder = join(this.workspace.root, posix.dirname(stem));
    return existsSync(folder) && readdirSync(folder).some((name) => name.split('.')[0] === posix.basename(stem));
  }

  text(path: string): string | undefined {
    return this.#textOf(this.#after.get(path));
  }

  textBefore(path: string): string | undefined {
    return this.#textOf(this.#before.get(path));
  }

  #textOf(blob: string | undefined): string | undefined {
    if (blob && !this.#texts.has(blob)) this.#texts.set(blob, this.workspace.text(blob));
    return blob && this.#texts.get(blob);
  }

  /** As `text`, in one call. */
  texts(paths: string[]): string[] {
    return [...this.workspace.texts(paths.flatMap((path) => this.#after.get(path) || [])).values()];
  }

  /** The files of one of these names, in the folder of `path` and those above it. The nearest come first. */
  above(path: string, ...names: string[]): string[] {
    return foldersAbove(path).flatMap((folder) =>
      names.map((name) => posix.join(folder, name)).filter((file) => this.#after.has(file)),
    );
  }

  /** Whether a file of the base matches an extended regular expression. */
  baseMentions(pattern: string, globs: string[]): boolean {
    const args = ['grep', '-lIE', '-e', pattern, this.#base, '--', ...globs];
    const isMentioned = this.#mentions.get(args.join()) ?? this.workspace.ask(args, { accept: [0, 1, 128] }) !== '';
    this.#mentions.set(args.join(), isMentioned);
    return isMentioned;
  }
}

function applied(before: Map<string, string>, changes: Change[]): Map<string, string> {
  const after = new Map(before);
  for (const { path, from } of changes) after.delete(from ?? path);
  for (const { path, status, after: blob = '' } of changes) if (status !== 'deleted') after.set(path, blob);
  return after;
}

/** The nearest first, and `.` last. */
export const foldersAbove = (path: string): string[] =>
  path === '.' || path === '/' ? [] : [posix.dirname(path), ...foldersAbove(posix.dirname(path))];

export const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
