// Bundles the command: node build.mjs [--out FOLDER]
import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { brotliCompressSync, constants as zlib } from 'node:zlib';
import { build } from 'esbuild';
import { catalogues } from '../../tooling/scripts/phrases.mjs';
import { notices } from './build-notices.mjs';
import { packed, packsOf } from './build-packs.mjs';
import { asFunction } from './build-parts.mjs';
import { librariesApart, parserApart, pureDefinitions, sqliteScripts, zodApart, zodUsedBy } from './build-trims.mjs';

const here = fileURLToPath(new URL('.', import.meta.url));
const checkout = resolve(here, '../..');
const require = createRequire(import.meta.url);
const { version, dependencies } = require('./package.json');
const out = resolve(parseArgs({ options: { out: { type: 'string' } } }).values.out ?? join(here, 'dist'));

const PARSER = require.resolve('web-tree-sitter');

const optionsOf = ({ define, plugins = [], ...rest }) => ({
  minify: true,
  target: 'node20',
  legalComments: 'none',
  logLevel: 'warning',
  absWorkingDir: checkout,
  bundle: true,
  write: false,
  metafile: true,
  platform: 'node',
  format: 'cjs',
  conditions: ['keelson-source', 'module'],
  mainFields: ['es2015', 'module', 'main'],
  external: Object.keys(dependencies),
  alias: { 'web-tree-sitter': PARSER },
  logOverride: { 'direct-eval': 'silent' },
  define: { 'import.meta': '__meta', VERSION: JSON.stringify(version), ...define },
  plugins: [pureDefinitions, ...plugins],
  ...rest,
});

const bundled = [];

async function compile(options) {
  const result = await build(optionsOf(options));
  bundled.push(...Object.keys(result.metafile.inputs).map((file) => resolve(checkout, file)));
  return result;
}

const single = async (options) => (await compile(options)).outputFiles[0].text;
const bundle = (entry, options) => single({ entryPoints: [resolve(here, 'src', entry)], ...options });

/** The hook and the command in parts, one for each `import()`, so that a call loads only what it uses. */
async function split(entries, options) {
  const names = { outdir: out, entryNames: '[name]', chunkNames: 'part-[hash]' };
  const entryPoints = entries.map((entry) => join(here, 'src', entry));
  const { outputFiles, metafile } = await compile({
    entryPoints,
    ...names,
    ...options,
    format: 'esm',
    splitting: true,
  });
  for (const [file, { imports }] of Object.entries(metafile.inputs)) {
    // esbuild would then set that module's variables late, after `asFunction` has linked them.
    const required = imports.find(
      ({ path, kind }) => kind === 'require-call' && metafile.inputs[path]?.format === 'esm',
    );
    if (required) throw new Error(`${file} requires the ES module ${required.path}, which parts cannot link.`);
  }
  return { parts: Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path, '.js'), text])), metafile };
}

/** Loads every plugin once, so that no hook has to. It throws if they cannot run together. */
async function readManifests() {
  const exports = { exports: {} };
  const source = await bundle('manifests.ts', {
    minify: false,
    supported: { 'dynamic-import': false },
  });
  new Function('module', 'require', '__meta', 'MANIFESTS', source)(exports, require, import.meta, () => []);
  return exports.exports.manifests();
}

/** A plugin's `NAME.worker.ts` is a script for a thread or process of its own. */
async function workers() {
  const plugins = join(checkout, 'plugins');
  const sources = readdirSync(plugins).flatMap((plugin) => {
    const folder = join(plugins, plugin, 'src');
    return readdirSync(folder, { recursive: true }).flatMap((path) =>
      path.endsWith('.worker.ts') ? join(folder, path) : [],
    );
  });
  const banner = { js: '"use strict";var __meta={url:require("node:url").pathToFileURL(__filename).href};' };
  const scripts = {};
  for (const source of sources) scripts[`${basename(source, '.ts')}.cjs`] = await bundle(source, { banner });
  return scripts;
}

function grammars() {
  const folder = join(dirname(require.resolve('@vscode/tree-sitter-wasm/package.json')), 'wasm');
  const params = { [zlib.BROTLI_PARAM_QUALITY]: 5, [zlib.BROTLI_PARAM_LGWIN]: 23 };
  bundled.push(folder);
  return readdirSync(folder)
    .filter((name) => /^tree-sitter-.*\.wasm$/.test(name))
    .map((name) => [`${name}.br`, brotliCompressSync(readFileSync(join(folder, name)), { params })]);
}

const manifests = await readManifests();
const forHooks = manifests.map((manifest) => ({
  ...manifest,
  description: '',
  operations: manifest.operations.map(({ name, caller }) => ({ name, caller })),
  options: undefined,
}));

const asModule = (list) => `const list=JSON.parse(${JSON.stringify(JSON.stringify(list))});module.exports=()=>list`;

const { parts, metafile } = await split(['main.ts', 'hook.ts'], {
  define: { MANIFESTS: '__manifests' },
  plugins: [zodApart, librariesApart, sqliteScripts, parserApart],
});
parts.manifests = asModule(manifests);
parts['manifests-brief'] = asModule(forHooks);
parts['part-parser'] = await bundle(PARSER);
parts.shell = await bundle(join(checkout, 'packages/shell/src/index.ts'));
parts.jsonc = await bundle(join(checkout, 'packages/workspace/node_modules/jsonc-parser/lib/esm/main.js'));
parts.zod = await single({ stdin: { contents: zodUsedBy(Object.values(parts).join()), resolveDir: here } });

const functions = {};
for (const [name, code] of Object.entries(parts)) functions[name] = await asFunction(code);
const { ids, scripts } = packed(functions, packsOf(metafile, manifests));
const files = Object.fromEntries(scripts);
const id = createHash('sha256').update(Object.values(files).join()).digest('hex').slice(0, 12);
Object.assign(files, await workers(), Object.fromEntries(grammars()));
files['web-tree-sitter.wasm'] = readFileSync(PARSER.replace(/cjs$/, 'wasm'));
files['NOTICES.txt'] = notices(bundled);
for (const [language, catalogue] of Object.entries(catalogues())) files[`${language}.json`] = JSON.stringify(catalogue);
const loader = await bundle('loader.ts', {
  define: { BUILD: JSON.stringify(id), ENTRIES: JSON.stringify({ hook: ids.hook, main: ids.main }) },
});
files['keelson.cjs'] = `#!/usr/bin/env node\n${loader}`;

mkdirSync(out, { recursive: true });
for (const [name, text] of Object.entries(files)) {
  // By rename, because an installed hook may be reading the old file.
  writeFileSync(join(out, `${name}.new`), text);
  if (name === 'keelson.cjs') chmodSync(join(out, `${name}.new`), 0o755);
  renameSync(join(out, `${name}.new`), join(out, name));
}
for (const name of readdirSync(out)) if (name.endsWith('.cjs') && !files[name]) rmSync(join(out, name));
