import { delimiter, isAbsolute, resolve } from 'node:path';
import { isProgram } from '@keelson/workspace';
import type { Found } from './entry.ts';
import type { Machine } from './where/places.ts';

/** Where a shell would find the program. It is never started. */
export function locate(program: string, { root, env }: Machine): string | undefined {
  const folders = /[/\\]/.test(program) ? [root] : (env.PATH ?? env.Path ?? '').split(delimiter).filter(Boolean);
  const endings = process.platform === 'win32' ? ['', ...(env.PATHEXT ?? '.EXE;.CMD;.BAT').split(';')] : [''];
  for (const folder of folders) {
    const ending = endings.find((each) =>
      isProgram(isAbsolute(program) ? program + each : `${folder}/${program}${each}`),
    );
    if (ending !== undefined) return resolve(folder, program + ending);
  }
  return undefined;
}

/** The programs that a project with these scripts depends on. */
export function programsFor(capabilities: Found[]): string[] {
  const programs = new Set(['git']);
  for (const { kind, needs } of capabilities) if (kind === 'script' && needs?.program) programs.add(needs.program);
  return [...programs];
}
