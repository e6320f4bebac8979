// What Keelson's own object folder holds, and which of it is still needed.
import { readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type FileOnDisk, filesUnder } from './disk.ts';
import { readText } from './files.ts';
import type { Workspace } from './workspace.ts';

const ID = /\b[\da-f]{40,64}\b/g;

export class StoredObjects {
  readonly #workspace: Workspace;
  readonly #files = new Map<string, FileOnDisk>();
  #kinds: Map<string, string> | undefined;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    const { objects } = workspace;
    for (const file of filesUnder(objects)) {
      const [id] = file.path.slice(objects.length).replace(/\W/g, '').match(ID) ?? [];
      if (id) this.#files.set(id, file);
    }
  }

  get bytes(): number {
    return this.#bytesOf([...this.#files.keys()]);
  }

  /** The stored objects that a record names. */
  namedIn(text: string): string[] {
    return (text.match(ID) ?? []).filter((id) => this.#files.has(id));
  }

  /** For each group of names, about how many bytes it needs beyond those of the groups before it. */
  bytesAddedBy(groups: string[][]): number[] {
    const trees = groups.map((ids) => ids.filter((id) => this.#kindOf(id) === 'tree'));
    const groupOf = new Map(trees.flatMap((ids, at) => ids.map((id) => [id, at] as const)).reverse());
    const bytes = groups.map(() => 0);
    let at = 0;
    // Git lists what each tree adds straight after the tree.
    for (const id of this.#reachedFrom(trees.flat())) {
      at = Math.max(at, groupOf.get(id) ?? 0);
      bytes[at] = (bytes[at] ?? 0) + this.#bytesOf([id]);
    }
    return bytes;
  }

  /**
   * Removes what `kept` does not lead to, and returns the bytes freed. A running command may be using an object that no
   * record names yet, so one goes only if `dropped` leads to it and it is older than `droppedBefore`, or it is older
   * than `before`. Git gives an object a new time whenever it is stored again.
   */
  collect(names: { kept: string[]; dropped: string[] }, times: Record<'since' | 'before' | 'droppedBefore', number>) {
    // A tree names a submodule's commit, but git does not follow that.
    const commits = [...this.#files].filter(
      ([id, file]) => this.#kindOf(id) === 'commit' && file.mtimeMs >= times.since,
    );
    const needed = new Set(this.#reachedFrom([...names.kept, ...commits.map(([id]) => id), ...this.#cached()]));
    const dropped = new Set(this.#reachedFrom(names.dropped));
    const going = [...this.#files].filter(
      ([id, { mtimeMs }]) => !needed.has(id) && mtimeMs < (dropped.has(id) ? times.droppedBefore : times.before),
    );
    for (const [, { path }] of going) rmSync(path, { force: true });
    return this.#bytesOf(going.map(([id]) => id));
  }

  /** What the next snapshot will take for granted. */
  #cached(): string[] {
    const store = dirname(this.#workspace.objects);
    return readdirSync(store).flatMap((name) => {
      const file = join(store, name);
      if (name.startsWith('stand-ins-')) return this.namedIn(readText(file) ?? '');
      if (!/^index-[\da-f]{12}$/.test(name)) return [];
      return this.namedIn(this.#workspace.ask(['ls-files', '--stage'], { env: { GIT_INDEX_FILE: file } }));
    });
  }

  #kindOf(id: string): string | undefined {
    if (!this.#kinds) {
      const input = [...this.#files.keys()].map((each) => `${each}\n`).join('');
      const listed = this.#workspace.ask(['cat-file', '--batch-check=%(objectname) %(objecttype)'], { input });
      this.#kinds = new Map(listed.split('\n').map((line) => line.split(' ') as [string, string]));
    }
    return this.#kinds.get(id);
  }

  #reachedFrom(ids: string[]): string[] {
    if (ids.length === 0) return [];
    const args = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--stdin'];
    return this.#workspace.ask(args, { input: `${[...new Set(ids)].join('\n')}\n` }).split('\n');
  }

  #bytesOf(ids: string[]): number {
    return ids.reduce((sum, id) => sum + (this.#files.get(id)?.bytes ?? 0), 0);
  }
}
