// Brings the stored index up to the workspace's present tree, reading only the files whose content is new.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Workspace } from '@keelson/plugin-kit';
import type { CodeGraph } from './graph.ts';
import { link } from './link.ts';
import type { Summary } from './neighbours.ts';
import { MAX_FILE_BYTES, readSource, type Source } from './source.ts';
import { load, save } from './store.ts';
import { summarise } from './summary.ts';
import { contentsOf, filesOf, type TreeFile } from './tree.ts';

export interface Index {
  tree: string;
  sources: Source[];
  /** How many files this refresh had to read. */
  read: number;
  graph(): CodeGraph;
  summary(): Summary;
}

export interface Limits {
  /** Asked before each file. What was read until then is kept, and the next refresh goes on from there. */
  shouldStop?(): boolean;
  /** With more files than this, nothing is done. */
  maxFiles?: number;
  /** Ignores what is stored. */
  force?: boolean;
  progress?(done: number, total: number): void;
}

const FILES_PER_READ = 200;
const MAX_REPORTS = 10;

/** Spares a batch of queries, or a run's stages, from loading and linking one tree again. */
let latest: { project: string; index: Index } | undefined;

/** Undefined when a limit was reached first. */
export async function refresh(workspace: Workspace, limits: Limits = {}): Promise<Index | undefined> {
  const { project } = workspace;
  const tree = workspace.snapshot();
  if (!limits.force && latest?.project === project && latest.index.tree === tree) {
    if (load(project, 'summary')?.tree === tree) return { ...latest.index, read: 0 };
  }
  const files = filesOf(workspace, tree);
  if (files.length > (limits.maxFiles ?? files.length)) return undefined;

  const stored = limits.force ? undefined : load(project, 'sources');
  const known = new Map(stored?.files.map((source) => [source.path, source]));
  const due = files.filter(({ path, blob }) => known.get(path)?.blob !== blob);
  let read = 0;
  for await (const source of readAll(workspace, due, limits)) {
    known.set(source.path, source);
    read++;
  }
  const sources = files.flatMap(({ path }) => known.get(path) ?? []);
  if (read < due.length) {
    if (read > 0) save(project, 'sources', { files: sources });
    return undefined;
  }

  const graph = once(() => link(sources));
  const index = { tree, sources, read, graph, summary: once(() => summarise(tree, sources, graph())) };
  if (stored?.tree !== tree || read > 0) save(project, 'sources', { tree, files: sources });
  if (limits.force || load(project, 'summary')?.tree !== tree) save(project, 'summary', index.summary());
  latest = { project, index };
  return index;
}

async function* readAll(
  workspace: Workspace,
  due: TreeFile[],
  { shouldStop, progress }: Limits,
): AsyncIterable<Source> {
  const filesPerReport = FILES_PER_READ * Math.ceil(due.length / FILES_PER_READ / MAX_REPORTS);
  for (let at = 0; at < due.length; at += FILES_PER_READ) {
    if (shouldStop?.()) return;
    if (due.length > FILES_PER_READ && at % filesPerReport === 0) progress?.(at, due.length);
    const readable: TreeFile[] = [];
    for (const file of due.slice(at, at + FILES_PER_READ)) {
      // A file outside a sparse checkout is not asked for, as git might go to the network for it.
      const found = lstatSync(join(workspace.root, file.path), { throwIfNoEntry: false });
      if (!found) yield { path: file.path, blob: '' };
      else if (found.size > MAX_FILE_BYTES) yield { ...file, skipped: 'huge' };
      else readable.push(file);
    }
    for (const { path, blob, bytes } of readable.length > 0 ? contentsOf(workspace, readable) : []) {
      // Lets Ctrl-C and time limits be heard.
      await setImmediate();
      if (shouldStop?.()) return;
      yield readSource(path, blob, bytes);
    }
  }
}

function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => {
    made ??= make();
    return made;
  };
}
