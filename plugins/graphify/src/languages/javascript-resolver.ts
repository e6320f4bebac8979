import { posix } from 'node:path';
import type { EdgeConfidence, GraphLayout, GraphResolver } from '@keelson/contracts/graphify';
import { fieldsOf } from '@keelson/plugin-kit/host';
import { foldersAbove } from './folders.ts';
import { type Fields, placeOf, readSettings, splitSpecifier, stringsIn } from './javascript-settings.ts';

type Resolved = { file: string; confidence: EdgeConfidence };

/** In TypeScript's order. */
const EXTENSIONS = ['.ts', '.tsx', '.d.ts', '.js', '.jsx', '.mjs', '.cjs', '.json', '.vue'];
const SOURCES_OF: Record<string, string[]> = {
  '.js': ['.ts', '.tsx', '.js', '.jsx', '.d.ts'],
  '.jsx': ['.tsx', '.jsx'],
  '.mjs': ['.mts', '.mjs', '.d.mts'],
  '.cjs': ['.cts', '.cjs', '.d.cts'],
};
/** SvelteKit, Vue and Nuxt state these in a config that is generated, or is code. The folders are a package's. */
const FRAMEWORK_ALIASES = {
  $lib: ['src/lib'],
  '$lib/*': ['src/lib/*'],
  '@/*': ['src/*', 'app/*', '*'],
  '~/*': ['src/*', 'app/*', '*'],
  '~~/*': ['*'],
  '#shared/*': ['shared/*'],
};
const ENTRY_FIELDS = ['source', 'types', 'typings', 'module', 'main'];
const BUILD_FOLDER = /^(\.\/)?((dist|build|lib|out|esm?|cjs|types)\/)*/;
const BUILT_EXTENSION = /(\.d\.[cm]?ts|\.[cm]?js)$/;

export function javascriptResolver(layout: GraphLayout): GraphResolver {
  const settings = readSettings(layout);
  const existing = (paths: string[]): string | undefined => paths.find(layout.has);

  const asFile = (path: string): string | undefined => {
    const extension = posix.extname(path);
    const sources = SOURCES_OF[extension]?.map((source) => path.slice(0, -extension.length) + source) ?? [];
    return existing([...sources, ...(extension ? [path] : []), ...EXTENSIONS.map((added) => path + added)]);
  };
  const asFileOrIndex = (path: string) => asFile(path) ?? asFile(posix.join(path, 'index'));
  const entriesOf = (folder: string) => ENTRY_FIELDS.flatMap((field) => stringsIn(settings.manifest(folder)?.[field]));

  const atPath = (path: string): Resolved | undefined => {
    const entries = () => (layout.has(posix.join(path, 'package.json')) ? entriesOf(path) : []);
    const file = asFile(path) ?? firstOf([...entries(), 'index'], (entry) => asFileOrIndex(posix.join(path, entry)));
    return file ? { file, confidence: 'EXTRACTED' } : undefined;
  };

  /** Build output is not in the graph, so a target such as `dist/a.js` is traced to `src/a.ts`. */
  const inPackage = (folder: string, targets: string[]): Resolved | undefined => {
    const stated = firstOf(targets, (target) => atPath(posix.join(folder, target)));
    if (stated) return stated;
    const stems = targets.map((target) => target.replace(BUILD_FOLDER, '').replace(BUILT_EXTENSION, ''));
    const guesses = stems.flatMap((stem) => [posix.join(folder, 'src', stem), posix.join(folder, stem)]);
    const file = firstOf(guesses, asFileOrIndex);
    return file ? { file, confidence: 'INFERRED' } : undefined;
  };

  const byAlias: GraphResolver = (module, importer) =>
    firstOf(settings.aliases(importer), ({ baseUrl, paths = {}, pathsFolder = '.', configDir }) => {
      const places = mapped(paths, module).map((target) => placeOf(target, baseUrl ?? pathsFolder, configDir));
      return firstOf(baseUrl ? [...places, posix.join(baseUrl, module)] : places, atPath);
    });

  const byImportsField: GraphResolver = (module, importer) => {
    const folder = foldersAbove(importer).find(settings.manifest) ?? '.';
    const targets = mapped(fieldsOf(settings.manifest(folder)?.imports), module);
    return inPackage(
      folder,
      targets.filter((target) => target.startsWith('.')),
    );
  };

  const byFramework: GraphResolver = (module, importer) => {
    const targets = mapped(FRAMEWORK_ALIASES, module);
    const folder = targets.length > 0 ? foldersAbove(importer).find(settings.manifest) : undefined;
    const file = folder && firstOf(targets, (target) => asFileOrIndex(posix.join(folder, target)));
    return file ? { file, confidence: 'INFERRED' } : undefined;
  };

  const byPackage: GraphResolver = (module, importer) => {
    const { name, subpath } = splitSpecifier(module);
    const folder = settings.packageFolder(name, importer);
    if (!folder) return undefined;
    const { exports } = settings.manifest(folder) ?? {};
    const hasSubpaths = Object.keys(fieldsOf(exports)).some((key) => key.startsWith('.'));
    const unlisted = subpath === '.' ? [...entriesOf(folder), 'index'] : [subpath];
    const targets = exports ? mapped(hasSubpaths ? fieldsOf(exports) : { '.': exports }, subpath) : unlisted;
    // A bundler may name the entry after the package, where the source is still src/index.
    return inPackage(folder, targets) ?? (subpath === '.' ? inPackage(folder, ['dist/index.js']) : undefined);
  };

  return (written, importer) => {
    const module = written.replace(/\?.*/, '');
    if (module.startsWith('node:')) return undefined;
    if (/^\.\.?(\/|$)/.test(module)) {
      const isFolder = /(^|\/)\.*$/.test(module);
      return atPath(posix.join(posix.dirname(importer), isFolder ? `${module}/` : module));
    }
    return (
      byAlias(module, importer) ??
      (module.startsWith('#') ? byImportsField : byPackage)(module, importer) ??
      byFramework(module, importer)
    );
  };
}

function firstOf<Item, Found>(items: Item[], find: (item: Item) => Found | undefined): Found | undefined {
  for (const item of items) {
    const found = find(item);
    if (found) return found;
  }
  return undefined;
}

/**
 * Looks `key` up as `paths`, `exports` and `imports` all do: an exact entry, or else the `*` pattern with the longest
 * prefix. It gives the targets of every condition, since the one that names source may have any name.
 */
function mapped(table: Fields, key: string): string[] {
  if (Object.hasOwn(table, key)) return stringsIn(table[key]);
  const patterns = Object.keys(table).filter((pattern) => pattern.includes('*'));
  for (const pattern of patterns.sort((a, b) => b.indexOf('*') - a.indexOf('*') || b.length - a.length)) {
    const [prefix = '', suffix = ''] = pattern.split('*');
    if (!key.startsWith(prefix) || !key.slice(prefix.length).endsWith(suffix)) continue;
    const middle = key.slice(prefix.length, key.length - suffix.length);
    return stringsIn(table[pattern]).map((target) => target.replaceAll('*', () => middle));
  }
  return [];
}
