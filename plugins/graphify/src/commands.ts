// What the `graph` operations do. All but `check` first bring the graph up to date, so no answer is stale.
import { EXIT, KeelsonError, type OperationContext, textOf } from '@keelson/plugin-kit';
import { fileKind, pathWithin } from '@keelson/workspace';
import { withMissing } from './in-run.ts';
import { languageOf } from './languages/index.ts';
import { messages } from './messages.ts';
import { type Index, refresh } from './refresh.ts';
import { search } from './search.ts';
import { load } from './store.ts';
import { filesOf } from './tree.ts';
import { dependantsOf, nodeNamed, pathBetween } from './walk.ts';

const CHARACTERS_PER_TOKEN = 4;

async function current({ workspace, signal, progress }: OperationContext, force = false): Promise<Index> {
  const index = await refresh(workspace, {
    force,
    shouldStop: () => signal.aborted,
    progress: (done, total) => progress(textOf(messages.reading({ done, total }))),
  });
  if (!index) throw new KeelsonError(messages.interrupted(), EXIT.notVerified);
  return index;
}

/** A path as people type it: absolute, with `./`, or with backslashes. A symbol's name passes through. */
const asId = (name: string, { workspace }: OperationContext): string =>
  pathWithin(workspace.root, name.trim().replaceAll('\\', '/')) || name;

export async function build({ force }: { force: boolean }, context: OperationContext) {
  const { sources, read, graph } = await current(context, force);
  const { nodes, edges, warnings } = graph();
  return {
    files: sources.length,
    symbols: nodes.size - sources.length,
    edges: edges.length,
    read,
    skipped: sources.flatMap(({ path, skipped }) => (skipped ? [{ file: path, reason: skipped }] : [])),
    warnings: warnings.map(textOf),
  };
}

export async function query(input: { text: string; limit: number; budget: number }, context: OperationContext) {
  const hits = search((await current(context)).sources, input.text, input.limit);
  let left = input.budget * CHARACTERS_PER_TOKEN;
  const fits = (value: unknown): boolean => {
    left -= JSON.stringify(value).length + 1;
    return left >= 0;
  };
  const files = hits.map(({ file }) => file).filter((file, at) => fits(file) || at === 0);
  return { files, nodes: hits.flatMap(({ nodes }) => nodes).filter(fits) };
}

export async function impact({ targets }: { targets: string[] }, context: OperationContext) {
  const index = await current(context);
  const { dirty } = context.workspace.status();
  const named = targets.map((target) => asId(target, context));
  const graph = withMissing(index, named.length > 0 ? named.filter((id) => dirty.includes(id)) : dirty).graph();
  const ids = named.length > 0 ? named : dirty.filter((path) => graph.nodes.has(path));
  const nodes = ids.map((id) => nodeNamed(graph, id));
  const reached = dependantsOf(graph, nodes);
  const isTest = (file: string): boolean => fileKind(file) === 'test' && languageOf(file) !== undefined;
  return {
    targets: nodes.map(({ id }) => id),
    dependants: reached.filter(({ file }) => !isTest(file)),
    tests: [...new Set([...nodes, ...reached].map(({ file }) => file))].filter(isTest),
    warnings: graph.warnings.map(textOf),
  };
}

export async function path(input: { from: string; to: string }, context: OperationContext) {
  const graph = (await current(context)).graph();
  const idNamed = (name: string): string => nodeNamed(graph, asId(name, context)).id;
  const [from, to] = [idNamed(input.from), idNamed(input.to)];
  const edges = pathBetween(graph, from, to);
  return { from, to, found: edges !== undefined, edges: edges ?? [], warnings: graph.warnings.map(textOf) };
}

export async function explain({ target }: { target: string }, context: OperationContext) {
  const graph = (await current(context)).graph();
  const node = nodeNamed(graph, asId(target, context));
  return {
    node,
    outgoing: graph.edges.filter((edge) => edge.source === node.id),
    incoming: graph.edges.filter((edge) => edge.target === node.id),
    warnings: graph.warnings.map(textOf),
  };
}

export function check({ workspace }: OperationContext): { status: 'fresh' | 'stale' | 'absent'; stale: string[] } {
  const [summary, stored] = [load(workspace.project, 'summary'), load(workspace.project, 'sources')];
  if (!summary || !stored) return { status: 'absent', stale: [] };
  const tree = workspace.snapshot();
  if (stored.tree === tree) return { status: 'fresh', stale: [] };
  const known = new Map(stored.files.map(({ path, blob }) => [path, blob]));
  const present = new Map(filesOf(workspace, tree).map(({ path, blob }) => [path, blob]));
  const stale = [...new Set([...known.keys(), ...present.keys()])].filter((at) => known.get(at) !== present.get(at));
  return { status: stale.length > 0 ? 'stale' : 'fresh', stale: stale.sort() };
}
