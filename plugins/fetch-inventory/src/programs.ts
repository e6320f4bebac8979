import { resolve } from 'node:path';
import { programOnPath } from '@keelson/workspace/programs';
import type { Found } from './entry.ts';
import type { Machine } from './where/places.ts';

/** Where a shell would find the program. It is never started. */
export const locate = (program: string, { root, env }: Machine): string | undefined =>
  programOnPath(/[/\\]/.test(program) ? resolve(root, program) : program, env);

/** The programs that a project with these scripts depends on. */
export function programsFor(capabilities: Found[]): string[] {
  const programs = new Set(['git']);
  for (const { kind, needs } of capabilities) if (kind === 'script' && needs?.program) programs.add(needs.program);
  return [...programs];
}
