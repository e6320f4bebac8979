// `checks`: what Verification would run, and what it could not.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ProjectCheck } from '@keelson/contracts/verify';
import { type Context, type Project, textOf } from '@keelson/plugin-kit';
import { paint } from '@keelson/plugin-kit/text';
import { realPath, Workspace } from '@keelson/workspace';
import { messages } from '../discover/messages.ts';
import { printable } from '../output/terminal.ts';

/** A look at a project that Keelson is not set up in must leave nothing there, so git gets a store elsewhere. */
function filesOf(workspace: Workspace, { root, userHome }: Project): string[] {
  if (realPath(root) === realPath(userHome)) return [];
  const store = mkdtempSync(join(tmpdir(), 'keelson-list-'));
  try {
    return new Workspace(workspace.root, workspace.project, store).files();
  } finally {
    rmSync(store, { recursive: true, force: true });
  }
}

export async function listChecks({ project, workspace, env }: Context): Promise<ProjectCheck[]> {
  if (!project.checks) {
    const { checksOf } = await import('../discover/discover.ts');
    return checksOf({ root: workspace.root, files: filesOf(workspace, project), changed: [], env });
  }
  const { kindOfCommand } = await import('../discover/kinds.ts');
  const source = '.keelson/config.jsonc';
  return project.checks.map((command) => ({ command, kind: kindOfCommand(command, workspace.root), source }));
}

export function checkLines(checks: ProjectCheck[]): string[] {
  if (checks.length === 0) return [textOf(messages.noneFound())];
  const line = ({ kind, command, source, cannotRun }: ProjectCheck): string =>
    `  ${kind.padEnd(6)}  ${printable(command)}  ${paint('dim', printable(`(${cannotRun ?? source})`))}`;
  const [runnable, others] = [
    checks.filter(({ cannotRun }) => !cannotRun),
    checks.filter(({ cannotRun }) => cannotRun),
  ];
  return [
    ...(runnable.length > 0 ? [textOf(messages.checksThatRun()), ...runnable.map(line)] : []),
    ...(others.length > 0 ? [textOf(messages.checksThatCannot()), ...others.map(line)] : []),
  ];
}
