// Which rules a piece of work should hear of without asking.
import { ownWords } from './library/in-place.ts';
import type { Resource } from './library/resource.ts';
import type { Options } from './options.ts';

const MIN_SHARED_TOPICS = 2;
const MIN_LIKENESS = 0.3;
const MAX_TASK_CHARS = 4_000;

/** Leaves out what the host loads by itself, and all but the first of files that say the same. */
export function deliverable(resources: Resource[], host: string | undefined, options: Options): Resource[] {
  const said = new Set<string>();
  return resources.filter((resource) => {
    if (resource.source !== 'in-place') return resource.kind === 'rule' && !!resource.body && options.budgetTokens > 0;
    if (options.inPlaceTokens === 0 || (host && resource.hosts?.includes(host))) return false;
    const words = ownWords(resource);
    const key = `${resource.folder} ${resource.globs} ${words}`;
    return words !== '' && !said.has(key) && !!said.add(key);
  });
}

/** The standing rules, those about one of the files, and those of a library whose description fits the task. */
export async function dueFor(rules: Resource[], task: string, files: string[]): Promise<Resource[]> {
  const due = new Set(rules.filter(({ applies }) => applies === 'always'));
  const byPath = files.length > 0 ? rules.filter(({ applies }) => applies === 'paths') : [];
  if (byPath.length > 0) {
    const { covers } = await import('./library/scope.ts');
    for (const rule of byPath) if (files.some(covers(rule))) due.add(rule);
  }
  const byTopic = rules.filter(({ applies, source }) => applies === 'request' && source !== 'in-place');
  if (byTopic.length > 0) {
    const { likeness, topicsOf } = await import('@keelson/search');
    const asked = topicsOf(task.slice(0, MAX_TASK_CHARS));
    for (const rule of byTopic) {
      const { shared, cosine } = likeness(asked, topicsOf(`${rule.name} ${rule.description}`));
      if (shared >= MIN_SHARED_TOPICS && cosine >= MIN_LIKENESS) due.add(rule);
    }
  }
  return rules.filter((rule) => due.has(rule));
}
