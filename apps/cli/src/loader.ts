// The entry file. It runs one of two bundles from V8's code cache, which takes a third off a hook's time.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import { keelsonHome } from './homes.ts';

declare const BUILD: string;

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

const STALE_CACHE_MS = 30 * 24 * 3600 * 1000;
/** Each takes a millisecond or more to load, and most hooks use none. */
const LATE = /^node:(child_process|crypto|os|util)$/;

const late = (id: string): unknown =>
  new Proxy(
    {},
    {
      get: (_, key) => require(id)[key],
      ownKeys: () => Object.keys(require(id)),
      getOwnPropertyDescriptor: (_, key) => ({ value: require(id)[key], enumerable: true, configurable: true }),
    },
  );
const requireLate = Object.assign((id: string): unknown => (LATE.test(id) ? late(id) : require(id)), require);
const fileUrl = (path: string): string => require('node:url').pathToFileURL(path).href;

interface Loaded {
  script: Script;
  exports: unknown;
  cacheFile: string;
  /** The kinds of call whose functions the cache holds. */
  kinds: string[];
}

/** A cache file is a line of JSON, then V8's data. V8 does not check its data for damage, so the length is checked. */
function readCache(file: string): { kinds: string[]; data?: Buffer } {
  try {
    const bytes = readFileSync(file);
    const start = bytes.indexOf(0x0a) + 1;
    const { kinds, length } = JSON.parse(bytes.toString('utf8', 0, start));
    return bytes.length - start === length ? { kinds, data: bytes.subarray(start) } : { kinds: [] };
  } catch {
    return { kinds: [] };
  }
}

function saveCache({ script, cacheFile, kinds }: Loaded, kind: string): void {
  const [folder, draft] = [dirname(cacheFile), `${cacheFile}.${process.pid}`];
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const data = script.createCachedData();
    const header = `${JSON.stringify({ kinds: [...kinds, kind], length: data.length })}\n`;
    writeFileSync(draft, Buffer.concat([Buffer.from(header), data]));
    renameSync(draft, cacheFile);
    for (const path of readdirSync(folder).map((name) => join(folder, name))) {
      if (Date.now() - statSync(path).mtimeMs > STALE_CACHE_MS) rmSync(path);
    }
  } catch {
    // A sandbox may forbid the home folder. That only costs time.
  }
}

function load(name: string): Loaded {
  const filename = join(__dirname, `${name}.cjs`);
  const cacheFile = join(keelsonHome(), 'cache', 'code', `${name}-${BUILD}-${process.version}-${process.arch}`);
  const { kinds, data } = readCache(cacheFile);
  const source = `(function(module,require,__dirname,__fileUrl){${readFileSync(filename, 'latin1')}\n})`;
  const script = new Script(source, { filename, cachedData: data });
  const module = { exports: {} };
  script.runInThisContext()(module, requireLate, __dirname, name === 'main' ? fileUrl(filename) : undefined);
  return { script, exports: module.exports, cacheFile, kinds: script.cachedDataRejected ? [] : kinds };
}

const loaded = new Map<string, Loaded>();

const loader: Loader = {
  entry: __filename,
  bundle<Name extends keyof Bundles>(name: Name) {
    if (!loaded.has(name)) loaded.set(name, load(name));
    return loaded.get(name)?.exports as Bundles[Name];
  },
  importFile: (path) => import(fileUrl(path)),
  exit(status, kind) {
    for (const bundle of loaded.values()) if (!bundle.kinds.includes(kind)) saveCache(bundle, kind);
    return process.exit(status);
  },
};

const args = process.argv.slice(2);
if (args[0] === 'hook' && args.length === 2 && !args[1]?.startsWith('-')) loader.bundle('hook').hook(args[1], loader);
else loader.bundle('main').main(args, loader);
