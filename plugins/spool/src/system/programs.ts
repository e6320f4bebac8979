import { join } from 'node:path';
import { WINDOWS } from '@keelson/workspace/processes';
import { foldersOnPath } from '@keelson/workspace/programs';

/** The project's own tools come first, as they do for its package scripts. */
export const searchPath = (root: string, env: NodeJS.ProcessEnv): string[] => [
  join(root, 'node_modules', '.bin'),
  join(root, '.venv', WINDOWS ? 'Scripts' : 'bin'),
  ...foldersOnPath(env),
];
