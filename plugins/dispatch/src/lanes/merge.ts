// Puts changes together as trees, in Keelson's own object store. No branch, index or file of the project is touched.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Workspace } from '@keelson/plugin-kit';
import { mergeThreeWay } from '@keelson/workspace/merge';

/** The step from one tree to another. */
export interface Step {
  id: string;
  from: string;
  to: string;
  /** It is left out when one of these is. */
  after?: string[];
}

export interface Clash {
  id: string;
  files: string[];
  /** The earlier steps that changed those files. */
  lanes: string[];
}

/** `<mode> <blob>`. A path that is not there has the mode 000000. */
type Entry = string;
type Edits = Map<string, { before: Entry; after: Entry }>;

const isAbsent = (entry: Entry): boolean => entry.startsWith('000000');
const isFile = (entry: Entry): boolean => entry.startsWith('100');
const foldersOf = (path: string): string[] =>
  path.includes('/') ? [posix.dirname(path), ...foldersOf(posix.dirname(path))] : [];

export class Merger {
  readonly #workspace: Workspace;
  readonly #scratch: string;
  readonly #edits = new Map<string, Edits>();
  readonly #merged = new Map<string, Entry | undefined>();

  constructor(workspace: Workspace, scratch: string) {
    this.#workspace = workspace;
    this.#scratch = scratch;
  }

  /** `origin` with each step taken in turn. A step that clashes with earlier ones is left out whole. */
  merge(origin: string, steps: Step[]): { tree: string; clashes: Clash[] } {
    const [only] = steps;
    if (steps.length === 1 && only?.from === origin) return { tree: only.to, clashes: [] };
    const present = new Map<string, Entry>();
    const authors = new Map<string, string[]>();
    const leftOut = new Set<string>();
    const clashes: Clash[] = [];
    for (const { id, from, to, after = [] } of steps) {
      if (after.some((earlier) => leftOut.has(earlier))) {
        leftOut.add(id);
        continue;
      }
      const edits = this.#editsOf(from, to);
      const { taken, files } = this.#take(edits, present);
      if (files.length > 0) {
        clashes.push({ id, files, lanes: [...new Set(files.flatMap((path) => authors.get(path) ?? []))] });
        leftOut.add(id);
      } else for (const [path, entry] of taken) present.set(path, entry);
      for (const path of edits.keys()) authors.set(path, [...(authors.get(path) ?? []), id]);
    }
    return { tree: this.#write(origin, present), clashes };
  }

  /** Reads a step now, so that a later merge need not. */
  foresee({ from, to }: Step): void {
    this.#editsOf(from, to);
  }

  #take(edits: Edits, present: Map<string, Entry>): { taken: Map<string, Entry>; files: string[] } {
    const taken = new Map<string, Entry>();
    const files = new Set<string>();
    for (const [path, { before, after }] of edits) {
      const ours = present.get(path) ?? before;
      const entry = ours === before || ours === after ? after : this.#mergeFile(before, ours, after);
      if (entry === undefined) files.add(path);
      else taken.set(path, entry);
    }
    // One name cannot be a file and a folder.
    const all = new Map([...present, ...taken].filter(([, entry]) => !isAbsent(entry)));
    for (const path of all.keys()) {
      for (const folder of foldersOf(path)) if (all.has(folder)) files.add(folder).add(path);
    }
    return { taken, files: [...files] };
  }

  #editsOf(from: string, to: string): Edits {
    const edits: Edits = this.#edits.get(from + to) ?? new Map();
    if (from === to || edits.size > 0) return edits;
    const raw = this.#workspace.git(['diff-tree', '-r', '-z', '--no-renames', from, to]).toString();
    for (const [, oldMode, mode, oldBlob, blob, path = ''] of raw.matchAll(
      /:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/g,
    )) {
      edits.set(path, { before: `${oldMode} ${oldBlob}`, after: `${mode} ${blob}` });
    }
    this.#edits.set(from + to, edits);
    return edits;
  }

  /** Undefined when both changed the same lines, or the file is not text on all three sides. */
  #mergeFile(base: Entry, ours: Entry, theirs: Entry): Entry | undefined {
    const sides = [ours, base, theirs];
    if (!sides.every(isFile)) return undefined;
    const key = sides.join();
    if (this.#merged.has(key)) return this.#merged.get(key);
    const modes = sides.map((side) => side.slice(0, 6));
    const entry = this.#inScratch((folder) => {
      const git = this.#workspace.git.bind(this.#workspace);
      const bytesOf = (side: Entry): Buffer => git(['cat-file', 'blob', side.slice(7)]);
      const { bytes, clean } = mergeThreeWay(bytesOf(base), bytesOf(ours), bytesOf(theirs), folder);
      if (!clean) return undefined;
      const result = join(folder, 'merged');
      writeFileSync(result, bytes);
      const blob = git(['hash-object', '-w', '--no-filters', result]).toString().trim();
      return `${modes[0] === modes[1] ? modes[2] : modes[0]} ${blob}`;
    });
    this.#merged.set(key, entry);
    return entry;
  }

  #write(origin: string, entries: Map<string, Entry>): string {
    if (entries.size === 0) return origin;
    const removalsFirst = [...entries].sort(([, a], [, b]) => Number(isAbsent(b)) - Number(isAbsent(a)));
    return this.#inScratch((folder) => {
      const env = { GIT_INDEX_FILE: join(folder, 'index') };
      const git = (args: string[], input?: string): Buffer =>
        this.#workspace.git(['-c', 'core.splitIndex=false', ...args], { env, input });
      git(['read-tree', origin]);
      git(['update-index', '-z', '--index-info'], removalsFirst.map(([path, entry]) => `${entry}\t${path}\0`).join(''));
      return git(['write-tree']).toString().trim();
    });
  }

  #inScratch<Result>(work: (folder: string) => Result): Result {
    const folder = mkdtempSync(join(this.#scratch, 'merge-'));
    try {
      return work(folder);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}
