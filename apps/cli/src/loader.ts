// The entry file. It runs the hook's bundle or the command's parts, from V8's code cache.
import type { Script } from 'node:vm';
import type { Host } from '@keelson/contracts/kernel';
import type { Action, ActionOf, Decision } from '@keelson/protocol';
import { readCache, saveCache } from './code-cache.ts';
import { MAX_PAYLOAD_MEGABYTES, readInput } from './input.ts';
import { builtIn } from './node.ts';

declare const BUILD: string;

const { readFileSync } = builtIn<typeof import('node:fs')>('node:fs');
const { sep } = builtIn<typeof import('node:path')>('node:path');
const vm = builtIn<typeof import('node:vm')>('node:vm');

/** Spelt out, so that nothing leads from here back to the commands. `manifests.ts` checks that they fit. */
export interface Bundles {
  hook: {
    hook(host: string | undefined, payload: Buffer | undefined, loader: Loader): Promise<never>;
    answerInServer(host: Host, payload: string, via: string, loader: Loader): Promise<string | undefined>;
  };
  main: {
    main(args: string[], loader: Loader): Promise<never>;
    adapterFault(host: string, action: Action | undefined, error: unknown): unknown;
    withoutRun(
      action: ActionOf<'tool.before'>,
      root: string,
      why: string,
      loader: Loader,
    ): Promise<Decision | undefined>;
  };
}

export interface Loader {
  entry: string;
  bundle<Name extends keyof Bundles>(name: Name): Bundles[Name];
  importFile(path: string): Promise<{ default?: unknown }>;
  /** Ends the process. `kind` names what it did: the cache is saved again after the first call of each kind. */
  exit(status: number, kind: string): never;
}

/** Each takes milliseconds to load, and most hooks use none. `./name` is a library that the build bundled apart. */
const LATE =
  /^node:(child_process|crypto|module|os|util|readline|tty|net|https?|zlib|worker_threads|\w+\/promises)$|^\.\/\w+$/;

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
function requirePart(id: string): unknown {
  if (id.startsWith('./part-') || id.startsWith('./hook-')) return exportsOf(id.slice(2));
  return LATE.test(id) ? late(id) : builtIn(id);
}
Object.assign(requirePart, require);
const fileUrl = (path: string): string => builtIn<typeof import('node:url')>('node:url').pathToFileURL(path).href;

const args = process.argv.slice(2);
const isHook = args[0] === 'hook' && args.length === 2 && !args[1]?.startsWith('-');
const payload = isHook ? readInput(MAX_PAYLOAD_MEGABYTES) : undefined;

/** A cache takes as long to read as it is large, so each command and kind of hook has its own, with only what it calls. */
const lane = isHook
  ? payload
      ?.toString('latin1', 0, 2_000)
      .match(/(?<="(hook_event|tool)_name": ?")\w{1,20}(?=")/g)
      ?.slice(0, 2)
      .join('-')
  : args.find((word, at) => /^[a-z][a-z-]{0,19}$/.test(word) && !['-C', '--lang'].includes(args[at - 1] ?? ''));
const cache = readCache(`${isHook ? 'hook' : 'main'}-${lane}-${BUILD}`);
const scripts = new Map<string, Script>();
const modules = new Map<string, { exports: unknown }>();
let isCacheShort = false;
let partUrl: string | undefined;

function exportsOf<Exports>(name: string): Exports {
  let module = modules.get(name);
  if (!module) {
    const filename = `${__dirname}${sep}${name}.cjs`;
    const source = readFileSync(filename, 'latin1');
    const script = new vm.Script(source, { filename, cachedData: cache.parts.get(name) });
    if (script.cachedDataRejected !== false) isCacheShort = true;
    if (name === 'main' || name.startsWith('part-')) partUrl ??= fileUrl(filename);
    module = { exports: {} };
    scripts.set(name, script);
    modules.set(name, module);
    try {
      script.runInThisContext()(module, requirePart, __dirname, partUrl);
    } catch (error) {
      modules.delete(name);
      throw error;
    }
  }
  return module.exports as Exports;
}

const loader: Loader = {
  entry: __filename,
  bundle: exportsOf,
  importFile: (path) => import(fileUrl(path)),
  exit(status, kind) {
    // A tool call that needed the command's parts, as to open a run, is no example of its kind.
    if (kind.startsWith('tool.') && partUrl) {
      scripts.delete('hook');
      if ([...scripts.keys()].some((name) => !cache.parts.has(name))) saveCache(cache, 'parts', scripts);
    } else if (isCacheShort || !cache.kinds.includes(kind)) saveCache(cache, kind, scripts);
    return process.exit(status);
  },
};

if (isHook) loader.bundle('hook').hook(args[1], payload, loader);
else loader.bundle('main').main(args, loader);
