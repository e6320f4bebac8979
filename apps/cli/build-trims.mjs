// esbuild plugins that keep the hook's bundle small. Its size is most of a hook's time.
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

const hearsTools = ({ listens }) => /"tool\./.test(JSON.stringify(listens));

/** Plugins that hear tool calls only in some projects or runs. Each has a bundle of its own, which is one quick read. */
export const sometimesHearing = (manifests) =>
  manifests.filter((manifest) => hearsTools(manifest) && (manifest.onlyWith || manifest.idleWithout?.['tool.before']));

/**
 * The hook's bundle holds the hosts and the plugins that hear every tool call. Any other plugin, and whatever a plugin
 * imports on first use, is left to the command's parts. `partOf` names the part for a source file.
 */
export const lateParts = (manifests, partOf) => ({
  name: 'late-parts',
  setup(esbuild) {
    esbuild.onResolve({ filter: /./ }, async ({ path, kind, resolveDir }) => {
      if (kind !== 'dynamic-import' || path in APART) return undefined;
      const plugin = manifests.find(({ name }) => path === `@keelson/plugin-${name}`);
      if (sometimesHearing(manifests).includes(plugin)) return { path: `./hook-${plugin.name}`, external: true };
      if (plugin && (plugin.host || hearsTools(plugin))) return undefined;
      const part = partOf.get((await esbuild.resolve(path, { kind: 'import-statement', resolveDir })).path);
      return part && { path: `./${part}`, external: true };
    });
  },
});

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
    esbuild.onResolve({ filter: /^\.\/zod$/ }, ({ path }) => ({ path, external: true }));
    esbuild.onLoad({ filter: /./, namespace: 'zod' }, () => ({ contents }));
  },
};

/** The source of a module with just the zod functions that `code` forwards to. */
export const zodUsedBy = (code) => `export { ${[...new Set(code.match(/(?<="zod:)\w+(?=")/g))]} } from 'zod/mini';`;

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
        const { resolve } = createRequire(__fileUrl);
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
