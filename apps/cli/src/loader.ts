// The entry file. It runs those parts of Keelson that a hook or a command needs, from V8's code cache.
import type { Script } from 'node:vm';
import type { Host } from '@keelson/contracts/kernel';
import { type CachedScript, openCache, saveCache, scriptIn } from './code-cache.ts';
import { MAX_PAYLOAD_MEGABYTES, readInput } from './input.ts';
import { builtIn } from './node.ts';
import { underUsualFlags } from './quick-start.ts';

declare const BUILD: string;
declare const ENTRIES: Record<keyof Bundles, string>;

const { readFileSync } = builtIn<typeof import('node:fs')>('node:fs');
const { sep } = builtIn<typeof import('node:path')>('node:path');
const vm = builtIn<typeof import('node:vm')>('node:vm');

/** Spelt out, so that nothing leads from here back to the commands. `manifests.ts` checks that they fit. */
export interface Bundles {
  hook: {
    hook(host: string | undefined, payload: Buffer | undefined, loader: Loader): Promise<never>;
    answerInServer(host: Host, payload: string, via: string, loader: Loader): Promise<string | undefined>;
  };
  main: { main(args: string[], loader: Loader): Promise<never> };
}

export interface Loader {
  entry: string;
  bundle<Name extends keyof Bundles>(name: Name): Bundles[Name];
  importFile(path: string): Promise<{ default?: unknown }>;
  /** Ends the process. `kind` names what it did: the cache is saved again after the first call of each kind. */
  exit(status: number, kind: string): never;
}

type PartFunction = (
  module: { exports: unknown },
  require: typeof requirePart,
  importMeta: typeof meta,
  folder: string,
) => void;

/** Each takes milliseconds to load, and most hooks use none. `./name` is a library that the build bundled apart. */
const LATE =
  /^node:(child_process|crypto|module|os|util|readline|tty|net|https?|zlib|worker_threads|\w+\/promises)$|^\.\/\w+$/;

function late(id: string): unknown {
  let found: Record<string | symbol, unknown> | undefined;
  const load = (): NonNullable<typeof found> =>
    id.startsWith('./') ? exportsOf(id.slice(2)) : underUsualFlags(() => builtIn(id));
  const real = () => (found ??= load());
  return new Proxy(
    {},
    {
      get: (_, key) => real()[key],
      ownKeys: () => Object.keys(real()),
      getOwnPropertyDescriptor: (_, key) => ({ value: real()[key], enumerable: true, configurable: true }),
    },
  );
}

const libraries = new Map<string, unknown>();

function requirePart(id: string): unknown {
  if (id.startsWith('./part-')) return exportsOf(id.slice(2));
  if (id === './manifests') return exportsOf(isHook ? 'manifests-brief' : 'manifests');
  if (!libraries.has(id)) libraries.set(id, LATE.test(id) ? late(id) : builtIn(id));
  return libraries.get(id);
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
const cache = openCache(`${isHook ? 'hook' : 'main'}-${lane}-${BUILD}`);
const scripts = new Map<string, { source: string; script: Script; parts: Record<string, PartFunction> }>();
const modules = new Map<string, { exports: unknown }>();
let isCacheShort = false;

/** Stands for `import.meta` in every part, since they all lie beside this file. */
const meta = {
  get url(): string {
    return fileUrl(__filename);
  },
};

function partsIn(file: string): Record<string, PartFunction> {
  let found = scripts.get(file);
  if (!found) {
    const filename = `${__dirname}${sep}${file}.cjs`;
    const { source, code }: CachedScript = scriptIn(cache, file) ?? { source: readFileSync(filename, 'latin1') };
    const script = new vm.Script(source, { filename, cachedData: code });
    if (script.cachedDataRejected !== false) isCacheShort = true;
    found = { source, script, parts: script.runInThisContext() };
    scripts.set(file, found);
  }
  return found.parts;
}

/** `id` is `FILE/NAME`, or the name alone of a part that has a file to itself. */
function exportsOf<Exports>(id: string): Exports {
  let module = modules.get(id);
  if (!module) {
    const { 0: file = '', 1: name = file } = id.split('/');
    module = { exports: {} };
    modules.set(id, module);
    try {
      (partsIn(file)[name] as PartFunction)(module, requirePart, meta, __dirname);
    } catch (error) {
      modules.delete(id);
      throw error;
    }
  }
  return module.exports as Exports;
}

const loader: Loader = {
  entry: __filename,
  bundle: (name) => exportsOf(ENTRIES[name]),
  importFile: (path) => import(fileUrl(path)),
  exit(status, kind) {
    if (isCacheShort || !cache.kinds.includes(kind)) saveCache(cache, kind, scripts);
    return process.exit(status);
  },
};

if (isHook) loader.bundle('hook').hook(args[1], payload, loader);
else loader.bundle('main').main(args, loader);
