// A `graph.json` that Graphify wrote. It may know what ours cannot: concepts, papers, other languages.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, groupBy, KeelsonError } from '@keelson/plugin-kit';
import { rank } from '@keelson/search';
import { pathWithin, readText } from '@keelson/workspace';
import { CONFIDENCES, type Edge, type GraphNode, memoised, type Walkable } from '../graph.ts';
import { messages } from '../messages.ts';
import { GRAPH_JSON } from '../store/place.ts';

export interface Foreign extends Walkable {
  /** The nodes that fit a query, best first, and then their neighbours. */
  search(query: string): GraphNode[];
  /** Whether a file is gone, or was written after the graph was. */
  isStale(file: string): boolean;
}

type Fields = Record<string, unknown>;

const MAX_MEGABYTES = 400;
const SEEDS = 3;
/** A checkout writes the graph and the files within moments of each other, in no set order. */
const SAME_MOMENT_MS = 1_000;

const rowsOf = (value: unknown): Fields[] =>
  Array.isArray(value) ? value.filter((row) => row && typeof row === 'object') : [];
const wordOf = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : '';
const lineOf = (location: unknown): number => Number(/^L?(\d+)/.exec(wordOf(location))?.[1] ?? 1);
/** Graphify labels a function `run()` and a method `.run()`. */
const bare = (label: string): string => label.replace(/^\.|\(\)$/g, '').toLowerCase();

function documentAt(path: string): Fields {
  const refuse = (cause: string): KeelsonError => new KeelsonError(messages.badGraph({ file: GRAPH_JSON, cause }));
  if (statSync(path).size > MAX_MEGABYTES * 2 ** 20)
    throw new KeelsonError(messages.hugeGraph({ file: GRAPH_JSON, most: MAX_MEGABYTES }));
  let document: Fields | null;
  try {
    // Python writes NaN where JSON has no such value.
    document = JSON.parse((readText(path) ?? '').replace(/(?<=": )(NaN|-?Infinity)(?=\s*[,}])/g, 'null'));
  } catch (error) {
    throw refuse(causeOf(error).replace(/\s+/g, ' '));
  }
  if (!Array.isArray(document?.nodes)) throw new KeelsonError(messages.graphWithoutNodes({ file: GRAPH_JSON }));
  return document;
}

export function readForeign(root: string, isKnown: (file: string) => boolean): Foreign {
  const path = join(root, GRAPH_JSON);
  const document = documentAt(path);
  const fileOf = memoised((written: string): string => {
    const parts = written.replaceAll('\\', '/').split('/');
    const isAbsolute = /^([a-z]:)?$/i.test(parts[0] ?? '');
    // It may have been written on another machine, where the project had another place.
    const ends = isAbsolute ? parts.map((_, at) => parts.slice(at).join('/')) : [];
    return pathWithin(root, parts.join('/')) ?? ends.find(isKnown) ?? parts.join('/');
  });
  const nodes = rowsOf(document.nodes).map((row): GraphNode => {
    const [id, file] = [wordOf(row.id), fileOf(wordOf(row.source_file))];
    const label = wordOf(row.label) || id;
    const symbolKind = label.endsWith('()')
      ? label.startsWith('.')
        ? 'method'
        : 'function'
      : row.file_type === 'code'
        ? 'type'
        : 'concept';
    return {
      id,
      label,
      kind: `/${file}`.endsWith(`/${label}`) ? 'file' : symbolKind,
      file,
      line: lineOf(row.source_location),
    };
  });
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const edges = rowsOf(document.links ?? document.edges)
    // An undirected graph keeps the true direction in `_src` and `_tgt`.
    .map(
      (row): Edge => ({
        source: wordOf(row._src ?? row.source),
        target: wordOf(row._tgt ?? row.target),
        relation: wordOf(row.relation) || 'related',
        confidence: CONFIDENCES.find((each) => each === wordOf(row.confidence).toUpperCase()) ?? 'INFERRED',
        line: lineOf(row.source_location),
      }),
    )
    .filter(({ source, target }) => byId.has(source) && byId.has(target));
  const [leaving, entering] = [groupBy(edges, ({ source }) => source), groupBy(edges, ({ target }) => target)];
  const neighboursOf = ({ id }: GraphNode): GraphNode[] =>
    [...(leaving.get(id) ?? []), ...(entering.get(id) ?? [])].flatMap(
      (edge) => byId.get(edge.source === id ? edge.target : edge.source) ?? [],
    );
  const writtenAt = statSync(path).mtimeMs;

  return {
    node: (id) => byId.get(id),
    leaving: (id) => leaving.get(id) ?? [],
    entering: (id) => entering.get(id) ?? [],
    named(name) {
      const [owner, member] = bare(name).split(/[.#](?=[^.#]+$)/);
      const readings: ((node: GraphNode) => boolean)[] = [
        ({ id }) => id === name,
        ({ label }) => label === name,
        ({ label }) => bare(label) === bare(name),
        ({ kind, file }) => kind === 'file' && `/${file}`.endsWith(`/${name}`),
        (node) =>
          bare(node.label) === member &&
          (node.file.toLowerCase() === owner || neighboursOf(node).some(({ label }) => bare(label) === owner)),
        ({ label, kind }) => kind === 'concept' && bare(label).includes(bare(name)),
      ];
      const found = readings.map((fits) => nodes.filter(fits)).find(({ length }) => length > 0) ?? [];
      // A name that a file only mentions gets a node with no file.
      return found.some(({ file }) => file) ? found.filter(({ file }) => file) : found;
    },
    search(query) {
      const found = rank(query, nodes, ({ label, file }) => `${label} ${label} ${file}`).map(({ item }) => item);
      return [...new Set([...found, ...found.slice(0, SEEDS).flatMap(neighboursOf)])];
    },
    isStale: memoised((file: string) => {
      if (!file) return false;
      const found =
        isKnown(file) || pathWithin(root, file) ? statSync(join(root, file), { throwIfNoEntry: false }) : undefined;
      return !found || found.mtimeMs > writtenAt + SAME_MOMENT_MS;
    }),
  };
}
