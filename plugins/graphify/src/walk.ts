// Questions that are answered by following edges.
import { KeelsonError } from '@keelson/plugin-kit';
import { type CodeGraph, type Edge, type GraphNode, groupBy } from './graph.ts';
import { CONFIDENCES, type Confidence, weaker } from './languages/language.ts';
import { messages } from './messages.ts';

const CANDIDATES_SHOWN = 8;

/** A node by its id, or else by an end of its id or name that only it has. */
export function nodeNamed({ nodes }: CodeGraph, name: string): GraphNode {
  const exact = nodes.get(name);
  if (exact) return exact;
  const ends = (id: string, end: string, separators: string): boolean =>
    id.endsWith(end) && separators.includes(id.at(-end.length - 1) ?? '/');
  const tests: ((node: GraphNode) => boolean)[] = [
    ({ id }) => ends(id, name, '/#'),
    ({ id, kind }) => kind !== 'file' && ends(id, name, '.'),
    ({ id }) => ends(id.toLowerCase(), name.toLowerCase(), '/#'),
  ];
  const all = [...nodes.values()];
  const [found, ...others] = tests.map((test) => all.filter(test)).find((matches) => matches.length > 0) ?? [];
  if (!found) throw new KeelsonError(messages.unknownNode({ name }));
  if (others.length === 0) return found;
  const candidates = [found, ...others].slice(0, CANDIDATES_SHOWN).map(({ id }) => id);
  throw new KeelsonError(messages.ambiguousNode({ name, count: others.length + 1, candidates: candidates.join(', ') }));
}

export interface Dependant {
  file: string;
  /** 1 for a file that uses the target itself. */
  depth: number;
  /** Of the least sure edge on the way. */
  confidence: Confidence;
}

/** What may break when `targets` change, nearest first. A file is followed by file, and a symbol by symbol. */
export function dependantsOf({ nodes, edges }: CodeGraph, targets: GraphNode[]): Dependant[] {
  const fileOf = (id: string): string => nodes.get(id)?.file ?? id;
  const uses = edges.filter(({ relation }) => relation !== 'contains');
  const found = new Map<string, Dependant>();

  const spread = (
    start: string[],
    usesOf: (id: string) => Edge[],
    next: (user: string) => string | undefined,
  ): void => {
    // Sure edges go first, so that a file is never reported as a guess when there is a sure way to it.
    for (const floor of CONFIDENCES) {
      const queue = new Map(start.map((id) => [id, { depth: 0, confidence: 'EXTRACTED' as Confidence }]));
      for (const [id, way] of queue) {
        for (const { source, confidence } of usesOf(id)) {
          if (weaker(confidence, floor) !== floor) continue;
          const reached = { depth: way.depth + 1, confidence: weaker(confidence, way.confidence) };
          const [file, onward] = [fileOf(source), next(source)];
          if (!found.has(file)) found.set(file, { file, ...reached });
          // A guess upon a guess would soon reach everything.
          if (onward && !queue.has(onward) && confidence !== 'AMBIGUOUS') queue.set(onward, reached);
        }
      }
    }
  };

  const files = targets.filter(({ kind }) => kind === 'file').map(({ id }) => id);
  const byFile = groupBy(uses, ({ target }) => fileOf(target));
  spread(files, (file) => byFile.get(file) ?? [], fileOf);

  const symbols = targets.filter(({ kind }) => kind !== 'file');
  const withMembers = [...nodes.keys()].filter((id) => symbols.some((each) => `${id}.`.startsWith(`${each.id}.`)));
  const bySymbol = groupBy(uses, ({ target }) => target);
  spread(
    withMembers,
    (id) => bySymbol.get(id) ?? [],
    (user) => (fileOf(user) === user ? undefined : user),
  );

  for (const { file } of targets) found.delete(file);
  return [...found.values()].sort((a, b) => a.depth - b.depth || (a.file < b.file ? -1 : 1));
}

/** A shortest way that follows the edges if there is one, or else one that may go against them. Guesses are no way. */
export function pathBetween({ edges }: CodeGraph, from: string, to: string): Edge[] | undefined {
  const sure = edges.filter(({ confidence }) => confidence !== 'AMBIGUOUS');
  const [leaving, entering] = [groupBy(sure, ({ source }) => source), groupBy(sure, ({ target }) => target)];
  for (const directions of [[leaving], [leaving, entering]]) {
    const ways = new Map<string, Edge[]>([[from, []]]);
    for (const [id, way] of ways) {
      if (id === to) return way;
      for (const edge of directions.flatMap((direction) => direction.get(id) ?? [])) {
        const next = edge.source === id ? edge.target : edge.source;
        if (!ways.has(next)) ways.set(next, [...way, edge]);
      }
    }
  }
  return undefined;
}
