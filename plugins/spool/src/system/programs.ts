import { delimiter, isAbsolute, join } from 'node:path';
import { isProgram } from '@keelson/workspace';
import { WINDOWS } from './processes.ts';

/** The project's own tools come first, as they do for its package scripts. */
export const searchPath = (root: string, env: NodeJS.ProcessEnv): string[] => [
  join(root, 'node_modules', '.bin'),
  join(root, '.venv', WINDOWS ? 'Scripts' : 'bin'),
  ...(env.PATH ?? '').split(delimiter).filter(Boolean),
];

export function findProgram(name: string, folders: string[]): string | undefined {
  const endings = WINDOWS && !/\.\w+$/.test(name) ? ['.exe', '.cmd'] : [''];
  return (isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name)))
    .flatMap((path) => endings.map((ending) => path + ending))
    .find(isProgram);
}
