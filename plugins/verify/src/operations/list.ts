// `checks`: what Verification would run, and what it could not.
import type { ProjectCheck } from '@keelson/contracts/verify';
import { type Context, textOf } from '@keelson/plugin-kit';
import { paint } from '@keelson/plugin-kit/text';
import { messages } from '../discover/messages.ts';
import { printable } from '../output/terminal.ts';

export async function listChecks({ project, workspace, env }: Context): Promise<ProjectCheck[]> {
  if (!project.checks) return (await import('../discover/discover.ts')).discover(workspace, [], env);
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
