import { delimiter, isAbsolute, join } from 'node:path';
import { isProgram } from '@keelson/workspace';

/** Relative folders on PATH are passed over, so that a project cannot supply the program. */
export function programOnPath(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = (env.PATH ?? env.Path ?? '').split(delimiter).filter(isAbsolute);
  const endings = process.platform === 'win32' ? (env.PATHEXT ?? '.EXE;.CMD;.BAT').split(';') : [''];
  return folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))).find(isProgram);
}

/** For `spawn`: Windows starts an npm shim only through its shell. The arguments must be plain words. */
export const launchOf = (program: string): { file: string; shell: boolean } =>
  /\.(cmd|bat)$/i.test(program) ? { file: `"${program}"`, shell: true } : { file: program, shell: false };
