// The project as discovery sees it, and the programs that are installed for it.
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { programOnPath } from '@keelson/plugin-kit/install';
import { pathWithin } from '@keelson/workspace';
import { parseToml } from '@keelson/workspace/toml';
import { parse } from 'yaml';
import { smallFile } from './manifests.ts';

export interface Site {
  root: string;
  /** Relative to the root. */
  files: string[];
  changed: string[];
  env: NodeJS.ProcessEnv;
}

export const WINDOWS = process.platform === 'win32';

/** A folder and those above it, as far as the project's top. */
export const foldersUp = ({ root }: Pick<Site, 'root'>, folder: string): string[] =>
  folder === root || !pathWithin(root, folder) ? [root] : [folder, ...foldersUp({ root }, dirname(folder))];

/** With forward slashes, and '' for the top. */
export const pathIn = ({ root }: Site, path: string): string => relative(root, path).replaceAll('\\', '/');

export const onPath = ({ env }: Pick<Site, 'env'>, program: string): boolean =>
  programOnPath(program, env) !== undefined;

export const inNodeModules = (site: Site, folder: string, program: string): boolean =>
  foldersUp(site, folder).some((each) => existsSync(join(each, 'node_modules', '.bin', program)));

/** The program in the project's virtual environment, as a path from `folder`. */
export function inVirtualEnv(site: Site, folder: string, program: string): string | undefined {
  const file = WINDOWS ? join('Scripts', `${program}.exe`) : join('bin', program);
  const found = foldersUp(site, folder)
    .flatMap((each) => ['.venv', 'venv'].map((name) => resolve(each, name, file)))
    .find(existsSync);
  return found && relative(folder, found);
}

export type Table = Record<string, unknown>;

export const tableOf = (value: unknown, ...path: string[]): Table => {
  const found = path.reduce((outer, key) => tableOf(outer)[key], value);
  return typeof found === 'object' && found !== null && !Array.isArray(found) ? (found as Table) : {};
};
export const listOf = (value: unknown): unknown[] => (value === undefined || value === null ? [] : [value].flat(8));
export const textsOf = (value: unknown): string[] => listOf(value).filter((item) => typeof item === 'string');

const REFERENCE = {
  tag: '!reference',
  collection: 'seq' as const,
  resolve: (path: { toJSON(): unknown }) => ({ reference: path.toJSON() }),
};

/** Throws when it does not parse. */
export const yamlIn = (text: string): Table =>
  tableOf(parse(text, { merge: true, uniqueKeys: false, logLevel: 'error', customTags: [REFERENCE] }));

/** A TOML or YAML file's content. One that does not parse names no task, and its own tool will say why. */
export function settingsAt(path: string): Table {
  const text = smallFile(path);
  try {
    return text === undefined ? {} : path.endsWith('.toml') ? parseToml(text, path) : yamlIn(text);
  } catch {
    return {};
  }
}
