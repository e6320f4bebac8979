// For tests: the graph of files that are given as text.
import { BUILT_IN } from '../languages/index.ts';
import { readSource } from '../read/source.ts';
import { emptyStore } from '../store/store.ts';
import { edgesFrom, nodesOf } from '../walk/own.ts';
import { relink } from './link.ts';

/** `store` after `changes`, in which null deletes a file. */
export async function changed(store, changes) {
  const read = ([path, content]) =>
    readSource(path, '', Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)), BUILT_IN);
  const rows = await Promise.all(
    Object.entries(changes)
      .filter(([, content]) => content !== null)
      .map(read),
  );
  const gone = Object.keys(changes).filter((path) => changes[path] === null);
  return relink(store, store.sources.with(rows, gone), Object.keys(changes), BUILT_IN);
}

export const storeOf = (files) => changed(emptyStore(), files);

export function wholeGraph(store, files = [...store.sources.numbers.keys()].sort()) {
  return {
    nodes: files.flatMap((file) => nodesOf(store, file)),
    edges: files.flatMap((file) => edgesFrom(store, file)),
  };
}

export const graphOf = async (files) => wholeGraph(await storeOf(files), Object.keys(files));

/** Every edge of one relation. One that is less than certain ends with its confidence. */
export async function edgesOf(files, relation) {
  const edges = (await graphOf(files)).edges.filter((edge) => edge.relation === relation);
  return edges.map(({ source, target, confidence }) => `${source} ${target} ${confidence}`.replace(' EXTRACTED', ''));
}
