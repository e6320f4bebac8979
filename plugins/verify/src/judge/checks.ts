import type { ProjectCheck } from '@keelson/contracts/verify';
import type { Context } from '@keelson/plugin-kit';
import { discover } from '../discover/discover.ts';

export interface Check extends Partial<ProjectCheck> {
  command: string;
  /** `order`: a person gave it with `--check`. `plan`: a criterion or a task names it. */
  from: 'order' | 'plan' | 'plugin' | 'config' | 'discovery';
  /** A person wrote it, and not in the change that it judges. */
  byPerson?: boolean;
}

export interface Named {
  ordered: string[];
  planned: string[];
  /** By plugins, from what a person has approved or installed. */
  added?: string[];
  /** The plan came from the command line rather than from an agent. */
  planByPerson?: boolean;
}

/** These must pass whatever the base did. */
export const isRequired = ({ from }: Check): boolean => from === 'order' || from === 'plan';

/** The project's own checks: configured, or else discovered. */
export function projectChecks({ project, workspace, env }: Context, changed: string[] = []): Check[] {
  const byPerson = !changed.includes('.keelson/config.jsonc');
  if (project.checks) return project.checks.map((command) => ({ command, from: 'config', byPerson }));
  return discover(workspace, changed, env).map((found) => ({ ...found, from: 'discovery' }));
}

/** A person's `--check` stands in for discovery. What an agent names only ever adds. */
export function checksFor(
  context: Context,
  { ordered, planned, added = [], planByPerson }: Named,
  changed: string[] | undefined,
): Check[] {
  const wanted = changed !== undefined && (ordered.length === 0 || context.project.checks !== undefined);
  const checks: Check[] = [
    ...ordered.map((command): Check => ({ command, from: 'order', byPerson: true })),
    ...planned.map((command): Check => ({ command, from: 'plan', byPerson: planByPerson })),
    ...(wanted ? projectChecks(context, changed) : []),
  ];
  const distinct = checks.filter(({ command }, at) => checks.findIndex((first) => first.command === command) === at);
  const extra = [...new Set(added)].filter((command) => !distinct.some((check) => check.command === command));
  return [...extra.map((command): Check => ({ command, from: 'plugin', byPerson: true })), ...distinct];
}
