import type { Context } from '@keelson/plugin-kit';
import { discover } from '../discover/discover.ts';

export interface Check {
  command: string;
  /** `order`: a person gave it with `--check`. `plan`: a criterion, a task or a scar names it. */
  from: 'order' | 'plan' | 'config' | 'discovery';
  /** A later check covers the same tests. */
  early?: boolean;
}

export interface Named {
  ordered: string[];
  planned: string[];
}

/** These must pass whatever the base did. */
export const isRequired = ({ from }: Check): boolean => from === 'order' || from === 'plan';

/** The project's own checks: configured, or else discovered. */
export function projectChecks({ project, workspace, env }: Context, changed: string[] = []): Check[] {
  if (project.checks) return project.checks.map((command) => ({ command, from: 'config' }));
  return discover(workspace, changed, env).map((found) => ({ ...found, from: 'discovery' }));
}

/** A person's `--check` stands in for discovery. What an agent names only ever adds. */
export function checksFor(context: Context, { ordered, planned }: Named, changed: string[] | undefined): Check[] {
  const wanted = changed !== undefined && (ordered.length === 0 || context.project.checks !== undefined);
  const checks: Check[] = [
    ...ordered.map((command): Check => ({ command, from: 'order' })),
    ...planned.map((command): Check => ({ command, from: 'plan' })),
    ...(wanted ? projectChecks(context, changed) : []),
  ];
  return checks.filter(({ command }, at) => checks.findIndex((first) => first.command === command) === at);
}
