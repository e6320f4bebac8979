// The plugin's own modules, bundled from source so that a benchmark needs no build.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

// There it finds tree-sitter and the grammars.
const bundle = new URL(`../../../packages/syntax/node_modules/.cache/graph-bench.cjs`, import.meta.url);
const modules = ['./names.ts', './refresh.ts', './search.ts', './source.ts', '@keelson/search', '@keelson/workspace'];

await build({
  stdin: {
    contents: modules.map((module) => `export * from '${module}';`).join('\n'),
    resolveDir: fileURLToPath(new URL('../src', import.meta.url)),
  },
  outfile: fileURLToPath(bundle),
  bundle: true,
  platform: 'node',
  conditions: ['keelson-source'],
  mainFields: ['module', 'main'],
  external: ['web-tree-sitter'],
  define: { 'import.meta.url': '__filename' },
});

export default (await import(bundle)).default;
