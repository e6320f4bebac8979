// Finding a program as a shell would. It is never started.
import { delimiter, dirname, isAbsolute, resolve } from 'node:path';
import which from 'which';

/** Relative folders are passed over, so that a project cannot supply a program unasked. */
export const foldersOnPath = (env: NodeJS.ProcessEnv): string[] =>
  (env.PATH ?? env.Path ?? '').split(delimiter).filter(isAbsolute);

/** `name` is a bare name, which is looked for in `folders`, or an absolute path. */
export function findProgram(name: string, folders: string[]): string | undefined {
  const found = which.sync(name, { path: folders.join(delimiter), all: true, nothrow: true }) ?? [];
  // `which` also looks in the present folder: on Windows, and when there are no folders.
  return found.find(
    (path) => isAbsolute(name) || (isAbsolute(path) && folders.some((folder) => resolve(folder) === dirname(path))),
  );
}

export const programOnPath = (name: string, env: NodeJS.ProcessEnv): string | undefined =>
  findProgram(name, foldersOnPath(env));
