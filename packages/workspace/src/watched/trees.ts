// Gives files of a tree other contents. Git would read and write an index of every file for that.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { writeAtomically } from '../files.ts';
import type { Workspace } from '../workspace.ts';

const FOLDER_MODE = '40000';
const MAX_KEPT = 500;

/** A tree's bytes never change, so they are asked for once. */
const kept = new Map<string, Buffer>();

function keep(tree: string, bytes: Buffer): Buffer {
  if (kept.size >= MAX_KEPT) kept.clear();
  kept.set(tree, bytes);
  return bytes;
}

/** A tree is a list of a mode, a space, a name, a NUL and a binary id. `at` is where the id begins. */
function entryIn(workspace: Workspace, tree: string, name: string) {
  const bytes = kept.get(tree) ?? keep(tree, workspace.git(['cat-file', 'tree', tree]));
  for (let start = 0; start < bytes.length; ) {
    const [space, at] = [bytes.indexOf(' ', start), bytes.indexOf(0, start) + 1];
    const end = at + tree.length / 2;
    if (bytes.toString('utf8', space + 1, at - 1) === name)
      return { bytes, at, mode: bytes.toString('latin1', start, space), id: bytes.toString('hex', at, end) };
    start = end;
  }
  return undefined;
}

/** Writes an object as git would, with the kind of hash that `like` is. */
export function store({ objects }: Workspace, kind: 'tree' | 'blob', bytes: Buffer, like: string): string {
  const object = Buffer.concat([Buffer.from(`${kind} ${bytes.length}\0`), bytes]);
  const id = createHash(like.length === 40 ? 'sha1' : 'sha256')
    .update(object)
    .digest('hex');
  const file = join(objects, id.slice(0, 2), id.slice(2));
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // An object's time says that it is still in use.
  if (existsSync(file)) utimesSync(file, new Date(), new Date());
  else writeAtomically(file, deflateSync(object, { level: 1 }), 0o400);
  return id;
}

/** Undefined when the tree has nothing there. */
export function modeIn(workspace: Workspace, tree: string, path: string): string | undefined {
  const [name = '', ...rest] = path.split('/');
  const entry = entryIn(workspace, tree, name);
  if (!entry || rest.length === 0) return entry?.mode;
  return entry.mode === FOLDER_MODE ? modeIn(workspace, entry.id, rest.join('/')) : undefined;
}

/** The tree in which `path`, which `tree` has, is `blob`. */
export function withBlob(workspace: Workspace, tree: string, path: string, blob: string): string {
  const [name = '', ...rest] = path.split('/');
  const entry = entryIn(workspace, tree, name);
  const inner = entry && rest.length > 0 ? withBlob(workspace, entry.id, rest.join('/'), blob) : blob;
  if (!entry || inner === entry.id) return tree;
  const bytes = Buffer.from(entry.bytes);
  bytes.write(inner, entry.at, 'hex');
  const id = store(workspace, 'tree', bytes, tree);
  keep(id, bytes);
  return id;
}
