import { fileKind } from '@keelson/workspace';
import type { CodeGraph } from './graph.ts';
import { languageOf } from './languages/index.ts';
import type { Summary } from './neighbours.ts';
import type { Source } from './source.ts';

/** What a module's one export is called when it has no name of its own. */
const NAMELESS = ['default', 'exports'];

export function summarise(tree: string, sources: Source[], { nodes, edges }: CodeGraph): Summary {
  const consumers = new Map<string, Set<string>>();
  for (const { source, target, relation, confidence } of edges) {
    if (relation === 'contains' || relation === 'tests' || confidence === 'AMBIGUOUS') continue;
    const [from = '', to = ''] = [nodes.get(source)?.file, nodes.get(target)?.file];
    if (from !== to) consumers.set(to, (consumers.get(to) ?? new Set<string>()).add(from));
  }
  const known = sources.filter(({ path }) => languageOf(path) || consumers.has(path));
  const places = new Map(known.map(({ path }, at) => [path, at]));
  const files = known.map(({ path, outline }) => ({
    path,
    consumers: [...(consumers.get(path) ?? [])].flatMap((consumer) => places.get(consumer) ?? []),
    names: (fileKind(path) === 'test' ? [] : (outline?.definitions ?? []))
      .filter(({ name, kind }) => kind !== 'variable' && !name.includes('.') && !NAMELESS.includes(name))
      .map(({ name }) => name),
  }));
  return { tree, files };
}
