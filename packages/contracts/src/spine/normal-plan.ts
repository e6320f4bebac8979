import { defineMessages, KeelsonError, type Text } from '@keelson/protocol';
import { pathWithin, realPath } from '@keelson/workspace';
import type { Plan } from '../spine.ts';

const MAX_CHARS = 200_000;

const words = defineMessages('kit.plan', {
  tooLarge: '{source} is over the limit of 200,000 characters. Name folders in place of their files.',
  placeholder: '{source} still has a "…" to fill in. Replace each, and leave out a "check" that you do not have.',
  outside: '{source} names {path}, which is outside the project. List only files in the project.',
  duplicate: '{source} has two tasks with the id "{id}". Rename one.',
  dangling: 'In {source}, task "{id}" depends on "{missing}", which is not a task. Correct its dependsOn.',
  cycle: 'In {source}, these tasks wait for each other: {ids}. Remove one dependsOn.',
});

/** The plan with project paths, and each task after those that it depends on. Throws if it cannot be followed. */
export function normalPlan(plan: Plan, root: string, source: Text): Plan {
  const json = JSON.stringify(plan);
  if (json.length > MAX_CHARS) throw new KeelsonError(words.tooLarge({ source }));
  if (/[:[,]"(…|\.\.\.)"/.test(json)) throw new KeelsonError(words.placeholder({ source }));
  const inProject = (given: string): string => {
    const path = pathWithin(root, given.replaceAll('\\', '/')) ?? pathWithin(root, realPath(given));
    if (path === undefined) throw new KeelsonError(words.outside({ source, path: given }));
    return path || '.';
  };
  const files = plan.files.map(({ path, why }) => ({ path: inProject(path), why }));
  const tasks =
    plan.tasks && inOrder(plan.tasks, source).map((task) => ({ ...task, files: task.files.map(inProject) }));
  return { ...plan, files, tasks };
}

function inOrder(tasks: NonNullable<Plan['tasks']>, source: Text): NonNullable<Plan['tasks']> {
  const ids = new Set<string>();
  for (const { id } of tasks) {
    if (ids.has(id)) throw new KeelsonError(words.duplicate({ source, id }));
    ids.add(id);
  }
  for (const { id, dependsOn = [] } of tasks) {
    const missing = dependsOn.find((other) => !ids.has(other));
    if (missing !== undefined) throw new KeelsonError(words.dangling({ source, id, missing }));
  }
  const ordered: typeof tasks = [];
  while (ids.size > 0) {
    const next = tasks.find(({ id, dependsOn = [] }) => ids.has(id) && !dependsOn.some((other) => ids.has(other)));
    if (!next) throw new KeelsonError(words.cycle({ source, ids: [...ids].join(', ') }));
    ordered.push(next);
    ids.delete(next.id);
  }
  return ordered;
}
