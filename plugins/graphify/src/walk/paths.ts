import { KeelsonError } from '@keelson/plugin-kit';
import type { Edge, GraphNode, Walkable } from '../graph.ts';
import { messages } from '../messages.ts';

const CANDIDATES_SHOWN = 8;

/** These only repeat the names that another file defines. */
const DECLARATIONS = /\.(pyi|d\.[cm]?ts)$/;

export function nodeNamed(graph: Walkable, name: string): GraphNode {
  const [found, ...others] = graph.named(name);
  if (!found) throw new KeelsonError(messages.unknownNode({ name }));
  if (others.length === 0) return found;
  const [defined, ...alsoDefined] = [found, ...others].filter(({ file }) => !DECLARATIONS.test(file));
  if (defined && alsoDefined.length === 0) return defined;
  const candidates = [found, ...others].slice(0, CANDIDATES_SHOWN).map(({ id }) => id);
  throw new KeelsonError(messages.ambiguousNode({ name, count: others.length + 1, candidates: candidates.join(', ') }));
}

function shortest(from: string, to: string, edgesAt: (id: string) => Edge[]): Edge[] | undefined {
  const ways = new Map<string, Edge[]>([[from, []]]);
  for (const [id, way] of ways) {
    if (ways.has(to)) break;
    for (const edge of edgesAt(id)) {
      const next = edge.source === id ? edge.target : edge.source;
      if (!ways.has(next)) ways.set(next, [...way, edge]);
    }
  }
  return ways.get(to);
}

/**
 * A shortest way that follows the edges if there is one, or else one that may go against them.
 * Guesses are no way, unless `withGuesses` and there is no other.
 */
export function pathBetween(graph: Walkable, from: string, to: string, withGuesses = false): Edge[] | undefined {
  const isSure = ({ confidence }: Edge): boolean => confidence !== 'AMBIGUOUS';
  const touching = (id: string): Edge[] => [...graph.leaving(id), ...graph.entering(id)];
  return (
    shortest(from, to, (id) => graph.leaving(id).filter(isSure)) ??
    shortest(from, to, (id) => touching(id).filter(isSure)) ??
    (withGuesses ? shortest(from, to, touching) : undefined)
  );
}
