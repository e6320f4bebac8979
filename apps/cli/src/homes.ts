import { join, resolve } from 'node:path';

/** `node:os` is required late: the entry file calls this, and loading it would cost every hook. */
export const userHome = (): string =>
  (process.platform === 'win32' ? process.env.USERPROFILE : process.env.HOME) || require('node:os').homedir();

export const keelsonHome = (): string => resolve(process.env.KEELSON_HOME || join(userHome(), '.keelson'));
