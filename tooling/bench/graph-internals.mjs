// The graph plugin's own modules, bundled from source so that a benchmark needs no build.
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';

const checkout = fileURLToPath(new URL('../..', import.meta.url));
// There it finds tree-sitter and the grammars.
const outfile = join(checkout, 'packages/syntax/node_modules/.cache/graph-bench.cjs');
const modules = [
  ...['update/update', 'update/history', 'update/members', 'store/store', 'store/place'],
  ...['languages/index', 'read/file', 'read/source', 'link/link'],
  ...['search/question', 'search/signals', 'search/text-signals', 'search/weights'],
].map((name) => `./${name}.ts`);

buildSync({
  stdin: {
    contents: [...modules, '@keelson/search', '@keelson/workspace']
      .map((name) => `export * from '${name}';`)
      .join('\n'),
    resolveDir: join(checkout, 'plugins/graphify/src'),
  },
  outfile,
  bundle: true,
  platform: 'node',
  conditions: ['keelson-source'],
  mainFields: ['module', 'main'],
  external: ['web-tree-sitter'],
  define: { 'import.meta.url': JSON.stringify(pathToFileURL(outfile).href) },
});

export default (await import(pathToFileURL(outfile))).default;
