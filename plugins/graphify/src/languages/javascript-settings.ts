// What package.json, tsconfig.json and pnpm-workspace.yaml say about where modules are.

import { posix } from 'node:path';
import type { GraphLayout } from '@keelson/contracts/graphify';
import { causeOf, type Json } from '@keelson/plugin-kit';
import { fieldsOf } from '@keelson/plugin-kit/host';
import { parseJsonc } from '@keelson/workspace';
import { globPattern } from '@keelson/workspace/glob';
import { foldersAbove } from './folders.ts';

const LINKED = /^(?:file|link):(.+)/;

export type Fields = Record<string, unknown>;

/** Every string in a value, however deeply it is nested. */
export const stringsIn = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : Object.values(fieldsOf(value)).flatMap(stringsIn);

/** A tsconfig's options, with what it extends. Folders are project paths. */
export interface Aliases {
  baseUrl?: string;
  paths?: Fields;
  /** Where the config that gave `paths` is. */
  pathsFolder?: string;
  /** Where the config that was asked for is. */
  configDir?: string;
}

export interface Settings {
  manifest(folder: string): Fields | undefined;
  /** The folder of the package that `name` means to `importer`, if it is one of the project's own. */
  packageFolder(name: string, importer: string): string | undefined;
  /** From the nearest tsconfig, and then from the configs that it refers to. */
  aliases(importer: string): Aliases[];
}

export function splitSpecifier(module: string): { name: string; subpath: string } {
  const name = /^(@[^/]+\/)?[^/]*/.exec(module)?.[0] ?? module;
  return { name, subpath: `.${module.slice(name.length)}` };
}

export function readSettings(layout: GraphLayout): Settings {
  const parsed = new Map([...layout.settings].map(([path, value]) => [path, fieldsOf(value)]));
  const members = workspaceMembers(parsed);
  const manifest = (folder: string) => parsed.get(posix.join(folder, 'package.json'));

  const packageFolder = (name: string, importer: string): string | undefined => {
    for (const folder of foldersAbove(importer)) {
      const { name: own, dependencies, exports } = manifest(folder) ?? {};
      const linked = LINKED.exec(String(fieldsOf(dependencies)[name]))?.[1];
      const found = linked ? posix.join(folder, linked, '.') : members.get(folder)?.get(name);
      if (found) return found;
      if (own === name && exports) return folder;
    }
    return undefined;
  };

  const configAt = (place: string): string | undefined =>
    [place, `${place}.json`, posix.join(place, 'tsconfig.json')].find((path) => parsed.has(path));

  const inherit = (config: string, chain: string[]): Aliases => {
    if (chain.includes(config)) return {};
    const [folder, fields] = [posix.dirname(config), parsed.get(config) ?? {}];
    const inherited = stringsIn(fields.extends).map((base) => {
      const { name, subpath } = splitSpecifier(base);
      const holder = base.startsWith('.') ? posix.join(folder, name) : packageFolder(name, config);
      const found = holder && configAt(posix.join(holder, subpath));
      return found ? inherit(found, [...chain, config]) : {};
    });
    const { baseUrl, paths } = fieldsOf(fields.compilerOptions);
    const configDir = posix.dirname(chain[0] ?? config);
    return Object.assign(
      { configDir },
      ...inherited,
      typeof baseUrl === 'string' && { baseUrl: placeOf(baseUrl, folder, configDir) },
      paths !== undefined && { paths: fieldsOf(paths), pathsFolder: folder },
    );
  };

  const aliases = (importer: string): Aliases[] => {
    const nearest = foldersAbove(importer)
      .flatMap((folder) => [posix.join(folder, 'tsconfig.json'), posix.join(folder, 'jsconfig.json')])
      .find((path) => parsed.has(path));
    if (!nearest) return [];
    const folder = posix.dirname(nearest);
    const beside = stringsIn(parsed.get(nearest)?.references)
      .flatMap((path) => configAt(posix.join(folder, path)) ?? [])
      .filter((config) => posix.dirname(config) === folder);
    return [nearest, ...beside].map((config) => inherit(config, []));
  };

  return { manifest, packageFolder, aliases };
}

/** The project path that a tsconfig in `folder` means by `path`. */
export function placeOf(path: string, folder: string, configDir = folder): string {
  const [, fromConfig, rest = ''] = /^(\$\{configDir\})?(.*)$/s.exec(path.replaceAll('\\', '/')) ?? [];
  return posix.join(fromConfig ? configDir : folder, rest);
}

const KEPT = 'name exports imports source types typings module main workspaces packages extends references'.split(' ');

/** Only what decides where a module is: any change in it makes the graph resolve every import again. */
export async function readSetting(file: string, text: string): Promise<Json> {
  const fields = fieldsOf(file.endsWith('.yaml') ? await parseYaml(file, text) : parseJsonc(text, file));
  const { baseUrl, paths } = fieldsOf(fields.compilerOptions);
  const versions = Object.entries({ ...fieldsOf(fields.devDependencies), ...fieldsOf(fields.dependencies) });
  const kept = {
    ...Object.fromEntries(KEPT.map((name) => [name, fields[name]])),
    dependencies: Object.fromEntries(versions.filter(([, version]) => LINKED.test(String(version)))),
    compilerOptions: { baseUrl, paths },
  };
  return JSON.parse(JSON.stringify(kept));
}

async function parseYaml(file: string, text: string): Promise<unknown> {
  const { parse } = await import('yaml');
  try {
    return parse(text, { logLevel: 'error' });
  } catch (error) {
    throw new Error(`${file}: ${causeOf(error)}`);
  }
}

/** For each workspace root, its packages' folders by name. A fixture that calls itself `react` is no member. */
function workspaceMembers(parsed: Map<string, Fields>): Map<string, Map<string, string>> {
  const manifests = [...parsed].filter(([path]) => posix.basename(path) === 'package.json');
  const roots = new Map<string, Map<string, string>>();
  for (const [path, { workspaces, packages }] of parsed) {
    const listed = path.endsWith('.yaml') ? packages : (fieldsOf(workspaces).packages ?? workspaces);
    const [root, globs] = [posix.dirname(path), stringsIn(listed)];
    if (globs.length === 0) continue;
    const patterns = (negated: boolean): RegExp[] =>
      globs
        .filter((glob) => glob.startsWith('!') === negated)
        .map((glob) => new RegExp(globPattern([posix.join('/', root, glob.replace(/^!/, ''), 'package.json')])));
    const [included, excluded] = [patterns(false), patterns(true)];
    const members = roots.get(root) ?? new Map<string, string>();
    for (const [file, { name }] of manifests) {
      const isMember = included.some((glob) => glob.test(file)) && !excluded.some((glob) => glob.test(file));
      if (isMember && typeof name === 'string') members.set(name, posix.dirname(file));
    }
    roots.set(root, members);
  }
  return roots;
}
