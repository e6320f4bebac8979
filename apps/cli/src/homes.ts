import { builtIn } from './node.ts';

const { join, resolve } = builtIn<typeof import('node:path')>('node:path');

export const userHome = (): string =>
  (process.platform === 'win32' ? process.env.USERPROFILE : process.env.HOME) ||
  builtIn<typeof import('node:os')>('node:os').homedir();

export const keelsonHome = (): string => resolve(process.env.KEELSON_HOME || join(userHome(), '.keelson'));

export const binFolder = (): string => join(keelsonHome(), 'bin');
