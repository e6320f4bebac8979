// esbuild plugins that keep small what a hook loads, which is most of its time.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import * as zod from 'zod/mini';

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

/** A definition does nothing but give its value, so one that a bundle does not use can be left out. */
export const pureDefinitions = {
  name: 'pure-definitions',
  setup: (esbuild) =>
    esbuild.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(
        /(?<== )(?=define(Messages|Packet|Service|Operation)[<(])/g,
        '/* @__PURE__ */ ',
      ),
      loader: 'ts',
    })),
};

/** zod builds its classes as it loads, and a call that passes validates nothing. So each of its functions is forwarded. */
export const zodApart = {
  name: 'zod-apart',
  setup(esbuild) {
    const forwards = Object.entries(zod)
      .filter(([name]) => /^[a-z_]/.test(name))
      .map(([name, value]) => {
        const real = `require('./zod')[nameIn('zod:${name}')]`;
        const forward =
          typeof value === 'function'
            ? `(...args) => ${real}(...args)`
            : `/* @__PURE__ */ new Proxy({}, { get: (_, key) => ${real}[key] })`;
        return `const $${name} = ${forward}; export { $${name} as ${name} };`;
      });
    const contents = `const nameIn = (mark) => mark.slice(4);\n${forwards.join('\n')}`;
    esbuild.onResolve({ filter: /^zod\/mini$/ }, ({ path }) => ({ path, namespace: 'zod' }));
    esbuild.onResolve({ filter: /^zod\/v4\/locales\/en\.js$/ }, ({ path }) => ({ path, namespace: 'english' }));
    esbuild.onLoad({ filter: /./, namespace: 'english' }, () => ({
      contents: "export default () => require('./zod').english();",
    }));
    esbuild.onResolve({ filter: /^\.\/zod$/ }, ({ path }) => ({ path, external: true }));
    esbuild.onLoad({ filter: /./, namespace: 'zod' }, () => ({ contents }));
  },
};

/** The source of a module with just the zod functions that `code` forwards to. */
export const zodUsedBy = (code) => `export { ${[...new Set(code.match(/(?<="zod:)\w+(?=")/g))]} } from 'zod/mini';
  export { default as english } from 'zod/v4/locales/en.js';`;

/**
 * Loading libsql's few scripts from disk takes as long as a search, so they are bundled and only its native part is
 * not. That part is taken from the installed package, whose own scripts stand in if it is of another version. It is
 * looked for by hand first, since resolving its `exports` loads Node's resolver of ES modules.
 */
export const sqliteScripts = {
  name: 'sqlite-scripts',
  setup(esbuild) {
    const require = createRequire(import.meta.url);
    const entry = require.resolve('libsql');
    const { version } = createRequire(entry)('./package.json');
    esbuild.onResolve({ filter: /^libsql$/ }, () => ({ path: entry }));
    // The loader puts off a module only under its full name.
    esbuild.onResolve({ filter: /^child_process$/ }, () => ({ path: 'node:child_process', external: true }));
    esbuild.onLoad({ filter: /[\\/]libsql[\\/]index\.js$/ }, () => {
      const scripts = readFileSync(entry, 'utf8').replace('return require(`@libsql/', 'return installed(`@libsql/');
      const contents = `const { createRequire } = require('node:module');
        const { existsSync, realpathSync } = require('node:fs');
        const { resolve } = createRequire(__meta.url);
        const found = resolve.paths('libsql').map((folder) => folder + '/libsql/index.js').find(existsSync);
        const installed = createRequire(found ? realpathSync(found) : resolve('libsql'));
        if (installed('./package.json').version !== '${version}') module.exports = installed('./index.js');
        else { ${scripts} }`;
      return { contents };
    });
  },
};

/** Emscripten's glue calls `eval`, which would stop esbuild renaming anything beside it. So it is a part of its own. */
export const parserApart = {
  name: 'parser-apart',
  setup: (esbuild) =>
    esbuild.onResolve({ filter: /^web-tree-sitter$/ }, () => ({ path: './part-parser', external: true })),
};
