// Which files a plan or a task covers. The gates, the review and the lanes must agree on that.
import { posix } from 'node:path';
import { fileKind, isTestOf, isToolMade } from '@keelson/workspace';
import type { Plan } from '../spine.ts';

/** A run may change this many files without a plan. */
export const COMPACT_FILES = 3;

export interface Scope {
  /** The place in the list of the entry that names a path. The file's own entry comes before a folder or a glob. */
  indexOf(path: string): number;
  names(path: string): boolean;
  /** Those of the changed paths that it does not cover. What tools write, and a covered file's tests, come with the work. */
  outside(changed: string[]): string[];
}

const isGlob = (entry: string): boolean => /[*?{]/.test(entry);

/** An entry is a file, a folder or a glob, from the project's root. Only a glob loads the glob compiler. */
export async function scopeOf(listed: string[]): Promise<Scope> {
  const entries = listed.map((entry) => posix.normalize(entry.replaceAll('\\', '/')).replace(/\/$/, ''));
  const globs = entries.some(isGlob) ? await import('@keelson/workspace/glob') : undefined;
  const matchers = entries.map((entry) => {
    const pattern = globs && isGlob(entry) ? new RegExp(globs.globPattern([`/${entry}`])) : undefined;
    return (path: string): boolean => entry === '.' || path.startsWith(`${entry}/`) || pattern?.test(path) === true;
  });
  const indexOf = (path: string): number =>
    entries.includes(path) ? entries.indexOf(path) : matchers.findIndex((matches) => matches(path));
  const names = (path: string): boolean => indexOf(path) >= 0;
  return {
    indexOf,
    names,
    outside(changed) {
      const covered = new Set(changed.filter(names));
      const subjects = [...entries.filter((entry) => !isGlob(entry)), ...covered].filter(
        (path) => fileKind(path) === 'code',
      );
      const isTheirTest = (path: string): boolean =>
        fileKind(path) === 'test' && subjects.some((subject) => isTestOf(path, subject));
      return changed.filter((path) => !covered.has(path) && !isToolMade(path) && !isTheirTest(path));
    },
  };
}

export interface PlanScope extends Scope {
  /** The plan's reason for changing a path. Undefined when no entry names it. */
  why(path: string): string | undefined;
}

/** A plan covers its own files, and those of its tasks. */
export async function scopeOfPlan({ files, tasks = [] }: Pick<Plan, 'files' | 'tasks'>): Promise<PlanScope> {
  const entries = [...files, ...tasks.flatMap(({ files, subject }) => files.map((path) => ({ path, why: subject })))];
  const scope = await scopeOf(entries.map(({ path }) => path));
  return { ...scope, why: (path) => entries[scope.indexOf(path)]?.why };
}
