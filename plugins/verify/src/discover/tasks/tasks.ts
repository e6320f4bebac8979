// Looks up what a command hands its work to, in every task runner that discovery knows.
import type { ProjectCheck } from '@keelson/contracts/verify';
import type { Delegation, ShellStep } from '@keelson/shell/checks';
import { delegationOf } from '@keelson/shell/checks';
import { smallFile } from '../manifests.ts';
import type { Site } from '../site.ts';
import { preCommit } from './pre-commit.ts';
import { recipeOf } from './recipes.ts';
import { nox, tox } from './tox.ts';
import { acrossPackages } from './workspaces.ts';

export interface Task extends Delegation {
  /** The caller never runs, only what it holds: it would install things, or is a mere list. */
  opens?: boolean;
  /** It runs one script in many packages, and knows their order. */
  fans?: boolean;
  /** The part of its work that cannot be done without it. */
  leftOut?: Omit<ProjectCheck, 'source'>;
}

export function taskOf(site: Site, step: ShellStep): Task | undefined {
  const [program, first, second = '', ...rest] = step.words;
  if (program === 'tox') return tox(step);
  if (program === 'nox') return nox(step);
  if (program === 'pre-commit' || program === 'pre_commit' || program === 'prek')
    return first === 'run' ? preCommit(site, step) : undefined;
  // `go run` downloads a tool that is named with its version.
  const tool =
    program === 'go' && first === 'run' && /^\w+\.\w+\/(?:.*\/)?([\w-]+?)(?:\/v\d+)?(?:@.+)?$/.exec(second)?.[1];
  if (tool) return { opens: true, scripts: [{ text: [tool, ...rest].join(' ') }] };
  return acrossPackages(site, step) ?? delegationOf(step, smallFile) ?? recipeOf(step);
}
