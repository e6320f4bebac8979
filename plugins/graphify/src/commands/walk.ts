import { KeelsonError, type OperationContext } from '@keelson/plugin-kit';
import type { Edge, GraphNode, Walkable } from '../graph.ts';
import { USE } from '../store/keys.ts';
import type { Store } from '../store/store.ts';
import { dependantsOf, isTest, testsOf, usersBeside, usersOf } from '../walk/impact.ts';
import { walkable } from '../walk/own.ts';
import { nodeNamed, pathBetween } from '../walk/paths.ts';
import { addedLanguages, asId, current, warningsOf } from './current.ts';
import { creditTo, foreignGraph } from './foreign.ts';

export const impact = ({ targets }: { targets: string[] }, context: OperationContext) =>
  current(context, async ({ store: stored }) => {
    const named = targets.map((target) => asId(target, context));
    const isKnown = named.length > 0 && named.every((id) => walkable(stored).named(id).length > 0);
    const dirty = isKnown ? [] : context.workspace.status().dirty;
    const missing = named.length > 0 ? named.filter((id) => dirty.includes(id)) : dirty;
    const store = isKnown
      ? stored
      : await (await import('../update/apply.ts')).withMissing(stored, missing, await addedLanguages(context));
    const graph = walkable(store);
    const nodes = (named.length > 0 ? named : dirty.filter(graph.node)).map((id) => nodeNamed(graph, id));
    const reached = dependantsOf(store, nodes, graph);
    const docs = nodes.flatMap(({ file }) =>
      usersOf(store, file).flatMap((user) => (user.uses & USE.links ? user.file : [])),
    );
    return {
      targets: nodes.map(({ id }) => id),
      dependants: reached.filter(({ file }) => !isTest(store, file)),
      sameFile: usersBeside(graph, nodes),
      tests: testsOf(store, nodes, reached).filter((file) => stored.sources.numbers.has(file)),
      docs: [...new Set(docs)],
      warnings: warningsOf(store),
    };
  });

interface Walked<Answer> {
  answer: Answer;
  /** The nodes that the answer speaks of. */
  nodes: GraphNode[];
  found: boolean;
}

/** A graph of Graphify's answers where it can and its files are unchanged, or where ours cannot. */
async function fromEither<Answer>(
  context: OperationContext,
  store: Store,
  names: string[],
  walk: (graph: Walkable, nodes: GraphNode[], isForeign: boolean) => Walked<Answer>,
): Promise<Answer & { warnings: string[]; source?: string; stale?: string[] }> {
  const { foreign, warnings } = await foreignGraph(context, store);
  const own = walkable(store);
  const ids = names.map((name) => asId(name, context));
  const knows = (graph: Walkable): boolean => ids.every((id) => graph.named(id).length === 1);
  const ask = (graph: Walkable): Walked<Answer> =>
    walk(
      graph,
      ids.map((id) => nodeNamed(graph, id)),
      graph === foreign,
    );
  const ours = knows(own) ? ask(own) : undefined;
  // When neither knows every name, the error comes from the one that knows more.
  const countIn = (graph: Walkable): number => ids.filter((id) => graph.named(id).length > 0).length;
  if (foreign && (knows(foreign) || (!ours && countIn(foreign) > countIn(own)))) {
    const theirs = ask(foreign);
    const credit = creditTo(foreign, theirs.nodes);
    if (!ours?.found || (theirs.found && credit.stale.length === 0)) return { ...theirs.answer, ...credit };
  }
  // The name may be in the graph that could not be read.
  if (warnings.length > 0 && countIn(own) < ids.length) throw new KeelsonError(warnings.join(' '));
  return { ...(ours ?? ask(own)).answer, warnings: [...warnings, ...warningsOf(store)] };
}

const endsOf = (graph: Walkable, edges: Edge[]): GraphNode[] =>
  [...new Set(edges.flatMap(({ source, target }) => [source, target]))].flatMap((id) => graph.node(id) ?? []);

/** Graphify's ids are not for reading, so its answers come with the nodes that they stand for. */
const withNodes = (isForeign: boolean, nodes: GraphNode[]): { nodes?: GraphNode[] } => (isForeign ? { nodes } : {});

export const path = (input: { from: string; to: string }, context: OperationContext) =>
  current(context, ({ store }) =>
    fromEither(context, store, [input.from, input.to], (graph, ends, isForeign) => {
      const [from = '', to = ''] = ends.map(({ id }) => id);
      const edges = pathBetween(graph, from, to, isForeign);
      const [found, nodes] = [edges !== undefined, edges?.length ? endsOf(graph, edges) : ends];
      return { answer: { from, to, found, edges: edges ?? [], ...withNodes(isForeign, nodes) }, nodes, found };
    }),
  );

export const explain = ({ target }: { target: string }, context: OperationContext) =>
  current(context, ({ store }) =>
    fromEither(context, store, [target], (graph, named, isForeign) => {
      const node = named[0] as GraphNode;
      const [outgoing, incoming] = [graph.leaving(node.id), graph.entering(node.id)];
      const nodes = isForeign ? [...new Set([node, ...endsOf(graph, [...outgoing, ...incoming])])] : named;
      return { answer: { node, outgoing, incoming, ...withNodes(isForeign, nodes) }, nodes, found: true };
    }),
  );
