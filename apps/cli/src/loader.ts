// The entry file. It runs the hook's bundle or the main one, from V8's code cache.
import type { Script } from 'node:vm';
import { type CodeCache, readCache, saveCache } from './code-cache.ts';
import { MAX_PAYLOAD_MEGABYTES, readInput } from './input.ts';
import { builtIn } from './node.ts';

declare const BUILD: string;

const { readFileSync } = builtIn<typeof import('node:fs')>('node:fs');
const { join } = builtIn<typeof import('node:path')>('node:path');
const vm = builtIn<typeof import('node:vm')>('node:vm');

interface Bundles {
  hook: typeof import('./hook.ts');
  main: typeof import('./main.ts');
}

export interface Loader {
  entry: string;
  bundle<Name extends keyof Bundles>(name: Name): Bundles[Name];
  importFile(path: string): Promise<{ default?: unknown }>;
  /** Ends the process. `kind` names what it did: the cache is saved again after the first call of each kind. */
  exit(status: number, kind: string): never;
}

/** Each takes milliseconds to load, and most hooks use none. `./name` is a library that the build bundled apart. */
const LATE = /^node:(child_process|crypto|module|os|util)$|^\.\/\w+$/;

function late(id: string): unknown {
  const real = (): Record<string | symbol, unknown> => (id.startsWith('./') ? exportsOf(id.slice(2)) : builtIn(id));
  return new Proxy(
    {},
    {
      get: (_, key) => real()[key],
      ownKeys: () => Object.keys(real()),
      getOwnPropertyDescriptor: (_, key) => ({ value: real()[key], enumerable: true, configurable: true }),
    },
  );
}
const requireLate = Object.assign((id: string): unknown => (LATE.test(id) ? late(id) : builtIn(id)), require);
const fileUrl = (path: string): string => require('node:url').pathToFileURL(path).href;

interface Loaded {
  script: Script;
  exports: unknown;
  cache: CodeCache;
}

const args = process.argv.slice(2);
const isHook = args[0] === 'hook' && args.length === 2 && !args[1]?.startsWith('-');
const payload = isHook ? readInput(MAX_PAYLOAD_MEGABYTES) : undefined;
const loaded = new Map<string, Loaded>();

/** A cache takes as long to read as it is large, so each kind of hook has its own, with only the functions that it calls. */
const lane = payload
  ?.toString('latin1', 0, 2_000)
  .match(/(?<="(hook_event|tool)_name": ?")\w{1,20}(?=")/g)
  ?.slice(0, 2)
  .join('-');

function exportsOf<Exports>(name: string): Exports {
  const known = loaded.get(name);
  if (known) return known.exports as Exports;
  const filename = join(__dirname, `${name}.cjs`);
  const cache = readCache(`${name}-${name === 'hook' ? lane : ''}-${BUILD}`);
  const script = new vm.Script(readFileSync(filename, 'latin1'), { filename, cachedData: cache.data });
  if (script.cachedDataRejected) cache.kinds = [];
  const module = { exports: {} };
  script.runInThisContext()(module, requireLate, __dirname, name === 'main' ? fileUrl(filename) : undefined);
  loaded.set(name, { script, exports: module.exports, cache });
  return module.exports as Exports;
}

const loader: Loader = {
  entry: __filename,
  bundle: exportsOf,
  importFile: (path) => import(fileUrl(path)),
  exit(status, kind) {
    for (const [name, { script, cache }] of loaded) {
      // A tool call that had to open a run is no example of its kind.
      const isUnusual = name === 'hook' && loaded.has('main') && kind.startsWith('tool.');
      if (!isUnusual && !cache.kinds.includes(kind)) saveCache(cache, kind, script);
    }
    return process.exit(status);
  },
};

if (isHook) loader.bundle('hook').hook(args[1], payload, loader);
else loader.bundle('main').main(args, loader);
