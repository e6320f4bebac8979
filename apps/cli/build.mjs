// Bundles the command: node build.mjs [--out FOLDER]
import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { containerOnly, librariesApart, onlyToolPlugins, zodApart, zodUsedBy } from './build-trims.mjs';

const here = fileURLToPath(new URL('.', import.meta.url));
const require = createRequire(import.meta.url);
const { version, dependencies } = require('./package.json');
const out = resolve(parseArgs({ options: { out: { type: 'string' } } }).values.out ?? join(here, 'dist'));

/** `entry` is a file, unless its `contents` are given. */
async function bundle(entry, { contents, define, plugins = [], minify = true } = {}) {
  const { outputFiles } = await build({
    ...(contents ? { stdin: { contents, resolveDir: here } } : { entryPoints: [resolve(here, 'src', entry)] }),
    bundle: true,
    write: false,
    minify,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    conditions: ['keelson-source'],
    mainFields: ['module', 'main'],
    external: Object.keys(dependencies),
    // A script that is compiled from a code cache cannot import. See `Loader.importFile`.
    supported: { 'dynamic-import': entry === 'loader.ts' },
    define: { 'import.meta.url': '__fileUrl', 'import.meta.dirname': '__dirname', ...define },
    legalComments: 'none',
    logLevel: 'warning',
    plugins: [containerOnly, ...plugins],
  });
  // The loader reads a bundle as Latin-1, which is quicker than UTF-8, and esbuild leaves regular expressions as written.
  return outputFiles[0].text.replace(/[\u0080-\uffff]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** Loads every plugin once, so that no hook has to. It throws if they cannot run together. */
async function readManifests() {
  const exports = { exports: {} };
  const source = await bundle('manifests.ts', { minify: false });
  new Function('module', 'require', '__fileUrl', '__dirname', source)(exports, require, import.meta.url, here);
  return exports.exports.manifests();
}

const manifests = await readManifests();
const constants = (list) => ({ MANIFESTS: JSON.stringify(JSON.stringify(list)), VERSION: JSON.stringify(version) });
const withoutOperations = manifests.map((manifest) => ({ ...manifest, description: '', operations: [] }));
const files = {
  'main.cjs': await bundle('main.ts', { define: constants(manifests) }),
  'hook.cjs': await bundle('hook.ts', {
    define: constants(withoutOperations),
    plugins: [onlyToolPlugins(manifests), librariesApart, zodApart],
  }),
  'shell.cjs': await bundle(join(here, '../../packages/shell/src/index.ts')),
  'jsonc.cjs': await bundle(join(here, '../../packages/workspace/node_modules/jsonc-parser/lib/esm/main.js')),
};
files['zod.cjs'] = await bundle('zod', { contents: zodUsedBy(files['hook.cjs']) });
for (const [name, code] of Object.entries(files)) {
  files[name] = `(function(module,require,__dirname,__fileUrl){${code}\n})`;
}
const id = createHash('sha256').update(Object.values(files).join()).digest('hex').slice(0, 12);
files['keelson.cjs'] = `#!/usr/bin/env node\n${await bundle('loader.ts', { define: { BUILD: JSON.stringify(id) } })}`;

mkdirSync(out, { recursive: true });
for (const [name, text] of Object.entries(files)) {
  // By rename, because an installed hook may be reading the old file.
  writeFileSync(join(out, `${name}.new`), text);
  if (name === 'keelson.cjs') chmodSync(join(out, `${name}.new`), 0o755);
  renameSync(join(out, `${name}.new`), join(out, name));
}
