// Plugins that a project names: a file, or a package that it has installed.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import type { Plugin } from '@keelson/contracts/kernel';
import { causeOf, KeelsonError } from '@keelson/protocol';
import { nearestWith, parseJsonc, readText, sha256 } from '@keelson/workspace';
import { resolve as resolveExport } from 'resolve.exports';
import type { Loader } from './loader.ts';
import { messages } from './messages.ts';
import { isOptional, packageOf } from './packaged.ts';

export interface PackageJson {
  version?: string;
  main?: string;
  engines?: { keelson?: string };
}

export interface Located {
  file: string;
  /** What trust is bound to: the entry file, and a package's `package.json`, so that each new version needs it anew. */
  hash: string;
  package?: PackageJson;
}

export const isPath = (name: string): boolean => name.startsWith('.') || isAbsolute(name);

export function locate(root: string, name: string, loader: Loader): Located {
  const named = isPath(name) ? resolve(root, name) : undefined;
  if (named && !existsSync(named)) throw new KeelsonError(messages.pluginNotFound({ name }));
  const { folder, file } = named ? atPath(named) : installed(root, name, loader);
  if (!existsSync(file)) throw new KeelsonError(messages.pluginNotBuilt({ name, file }));
  try {
    const fileHash = sha256(readFileSync(file));
    if (!folder) return { file, hash: fileHash };
    const text = readText(join(folder, 'package.json')) ?? '';
    return { file, hash: sha256(`${fileHash} ${text}`), package: packageIn(folder) };
  } catch (error) {
    throw new KeelsonError(messages.unreadable({ file: name, cause: causeOf(error) }));
  }
}

interface Place {
  file: string;
  /** The package's, unless the plugin is a single file. */
  folder?: string;
}

const packageIn = (folder: string, file = join(folder, 'package.json')): PackageJson =>
  (parseJsonc(readText(file) ?? '', file) ?? {}) as PackageJson;

function entryIn(folder: string): string {
  const described = packageIn(folder);
  const exported = (): string | undefined => resolveExport(described, '.', { conditions: ['require'] })?.[0];
  return join(folder, exported() ?? described.main ?? 'index.js');
}

const atPath = (path: string): Place =>
  existsSync(join(path, 'package.json')) ? { folder: path, file: entryIn(path) } : { file: path };

/** An optional plugin of Keelson's own may also be installed beside Keelson. */
function installed(root: string, name: string, loader: Loader): Place {
  const specifier = isOptional(name) ? packageOf(name) : name;
  const [packageName = ''] = /^(@[^/]+\/)?[^/]*/.exec(specifier) ?? [];
  const inside = join('node_modules', packageName);
  for (const from of isOptional(name) ? [root, dirname(loader.entry)] : [root]) {
    const holder = nearestWith(from, join(inside, 'package.json'));
    const folder = holder && realpathSync(join(holder, inside));
    try {
      return { folder, file: createRequire(join(from, 'package.json')).resolve(specifier) };
    } catch {
      // `require` cannot see a package that exports only for `import`.
      if (folder && specifier === packageName) return { folder, file: entryIn(folder) };
    }
  }
  const missing = isOptional(name)
    ? messages.optionalMissing({ name, package: specifier })
    : messages.unknownPlugin({ name });
  throw new KeelsonError(missing);
}

export async function importPlugin(file: string, loader: Loader): Promise<Plugin> {
  const exported = (await loader.importFile(file)).default as (Plugin & { default?: Plugin }) | undefined;
  // An ES module that was compiled to CommonJS has its default export one level down.
  return (exported?.default ?? exported) as Plugin;
}
