// esbuild plugins that keep the hook's bundle small. Its size is most of a hook's time.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import * as zod from 'zod/mini';

/** The kernel uses no decorators, so tsyringe's container is enough, without them and their polyfill. */
export const containerOnly = {
  name: 'container-only',
  setup(esbuild) {
    const parts = `export { instance as container } from 'tsyringe/dist/esm2015/dependency-container.js';
      export { default as instanceCachingFactory } from 'tsyringe/dist/esm2015/factories/instance-caching-factory.js';`;
    // Its Node entry wraps the CommonJS build, which cannot be pruned.
    esbuild.onResolve({ filter: /^tslib$/ }, ({ importer }) => {
      return { path: join(createRequire(importer).resolve('tslib'), '../tslib.es6.js') };
    });
    esbuild.onResolve({ filter: /^(tsyringe|reflect-metadata\/lite)$/ }, ({ path, resolveDir }) => {
      return { path, namespace: 'container', pluginData: resolveDir };
    });
    esbuild.onLoad({ filter: /./, namespace: 'container' }, ({ path, pluginData }) => {
      return { contents: path === 'tsyringe' ? parts : '', resolveDir: pluginData };
    });
  },
};

/** Libraries that only some hooks use get a bundle each, which the loader reads on first use. */
const APART = { '@keelson/shell': 'shell', 'jsonc-parser': 'jsonc' };
export const librariesApart = {
  name: 'libraries-apart',
  setup(esbuild) {
    esbuild.onResolve({ filter: new RegExp(`^(${Object.keys(APART).join('|')})$`) }, ({ path }) => {
      return { path: `./${APART[path]}`, external: true };
    });
  },
};

/** In the hook's bundle, a plugin that has no part in a tool call is only a pointer to the main bundle. */
export const onlyToolPlugins = (manifests) => ({
  name: 'only-tool-plugins',
  setup(esbuild) {
    const hearsTools = ({ host, listens }) => host || /"tool\./.test(JSON.stringify(listens));
    const elsewhere = new Set(manifests.filter((manifest) => !hearsTools(manifest)).map(({ name }) => name));
    esbuild.onResolve({ filter: /^@keelson\/plugin-/ }, ({ path }) =>
      elsewhere.has(path.replace('@keelson/plugin-', '')) ? { path, namespace: 'elsewhere' } : undefined,
    );
    esbuild.onLoad({ filter: /./, namespace: 'elsewhere' }, () => ({ contents: 'export default undefined' }));
  },
});

/** zod builds its classes as it loads, and a call that passes validates nothing. So each of its functions is forwarded. */
export const zodApart = {
  name: 'zod-apart',
  setup(esbuild) {
    const forwards = Object.entries(zod)
      .flatMap(([name, value]) => (/^[a-z_]/.test(name) && typeof value === 'function' ? name : []))
      .map(
        (name) =>
          `const $${name} = (...args) => require('./zod')[nameIn('zod:${name}')](...args); export { $${name} as ${name} };`,
      );
    const contents = `const nameIn = (mark) => mark.slice(4);\n${forwards.join('\n')}`;
    esbuild.onResolve({ filter: /^zod\/mini$/ }, ({ path }) => ({ path, namespace: 'zod' }));
    esbuild.onResolve({ filter: /^\.\/zod$/ }, ({ path }) => ({ path, external: true }));
    esbuild.onLoad({ filter: /./, namespace: 'zod' }, () => ({ contents }));
  },
};

/** The source of a module with just the zod functions that `code` forwards to. */
export const zodUsedBy = (code) =>
  `export { ${[...code.matchAll(/"zod:(\w+)"/g)].map(([, name]) => name)} } from 'zod/mini';`;
