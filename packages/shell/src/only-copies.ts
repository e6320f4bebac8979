// What becomes of files that git ignores. Only what is known to be rebuildable may go with neither a question nor a copy.
import { isBuilt, isCache, isDebris, isHashed, isOutput, isScratch, isToolsOwn } from './names.ts';
import { baseName, childOf, isWithin, native, parentOf } from './paths.ts';
import { lists } from './program.ts';
import type { Scope } from './scope.ts';
import type { Copy, Ground } from './types.ts';

/** Tools leave one of these at the top of a folder that they can make again. */
const MARKERS = 'CACHEDIR.TAG pyvenv.cfg CMakeCache.txt build.ninja conda-meta autoload.php modules.txt Manifest.lock';
/** A folder that a build tool empties by itself, and the manifests beside it that show whose it is. */
const OWNED = new Map([
  ['target', /^(pom\.xml|build\.sbt|Cargo\.toml)$/],
  ['build', /^(build\.gradle(\.kts)?|pubspec\.yaml)$/],
  ['obj', /\.(cs|fs|vb)proj$/],
  ['.build', /^Package\.swift$/],
  ['_build', /^(mix\.exs|dune-project|conf\.py)$/],
]);
const MOST_ENTRIES = 20_000;
/** More assets than this are a site's, which its build copies again. */
const MOST_ASSETS = 200;

export function keep({ trace }: Scope, path: string, need: Copy['need']): void {
  trace.found.copies.push({ program: trace.program, path: native(trace.places, path), need });
}

const isRebuilt = (ground: Ground, folder: string, names: string[]): boolean =>
  names.some((name) => lists(MARKERS, name)) ||
  (OWNED.has(baseName(folder)) &&
    ground.list(parentOf(folder)).some((name) => OWNED.get(baseName(folder))?.test(name)));

/** The files at or under `path`, without what a tool makes again. `isWhole` is false when there are too many. */
function filesAt(ground: Ground, path: string, isWanted: (name: string, folder: string) => boolean) {
  const [files, queue]: [string[], string[]] = [[], [path]];
  let seen = 0;
  for (const next of queue) {
    const kind = ground.entryAt(next)?.kind;
    if (kind === 'file') files.push(next);
    const names = kind === 'folder' && seen <= MOST_ENTRIES ? ground.list(next) : [];
    if (isRebuilt(ground, next, names)) continue;
    seen += names.length;
    for (const name of names) if (isWanted(name, next)) queue.push(childOf(next, name));
  }
  return { files, isWhole: seen <= MOST_ENTRIES };
}

function isInRebuilt({ trace: { places } }: Scope, ground: Ground, path: string): boolean {
  for (let folder = parentOf(path); folder.length > places.root.length; folder = parentOf(folder)) {
    if (isRebuilt(ground, folder, ground.list(folder))) return true;
  }
  return false;
}

const namesBelow = ({ trace: { places } }: Scope, file: string): string[] =>
  file.slice(isWithin(file, places.root) ? places.root.length : 0).split('/');

/** A name such as `.cache` or `x.orig` spares a question. It does not spare a copy of what a person may have put there. */
export function coverDebris(scope: Scope, ground: Ground, path: string): void {
  const { root, home } = scope.trace.places;
  const isByHand = (name: string): boolean => !isToolsOwn(name) && !isHashed(name);
  // The system's cache folders are for what may go at any time.
  const isSystems = !isWithin(path, root) && /^\/(\.|Library\/|AppData\/)/.test(path.slice(home.length));
  if (isSystems || !namesBelow(scope, path).every(isByHand) || isInRebuilt(scope, ground, path)) return;
  let spare = MOST_ASSETS;
  for (const file of filesAt(ground, path, isByHand).files) {
    const [name, entry] = [baseName(file), ground.entryAt(file)];
    if (entry?.isProgram || entry?.isRecent) continue;
    if (!isBuilt(name) && (isCache(name) || !isDebris(name))) keep(scope, file, 'quiet');
    else if (spare-- > 0) keep(scope, file, 'optional');
  }
}

/** Builds copy images and data to the top of their output and to folders like these, and write reports as text. */
const isAsset = (names: string[]): boolean =>
  /\.(json|xml|txt|md|ya?ml|properties|svg|ico|[cm]?tsx?|py|h)$/i.test(names.at(-1) ?? '') ||
  (isOutput(names.at(-2) ?? '') && /\.(png|jpe?g|webp|gif|gz|zip|webmanifest)$/i.test(names.at(-1) ?? '')) ||
  names.some((name) =>
    /^(_?assets|_?static|_astro|img|images|icons|fonts|res(ources)?|.*-(report|results))$/i.test(name),
  );

/**
 * Notes the copies that removing or overwriting an ignored path calls for. Returns false when a copy is not enough:
 * the user would want to be asked before it goes.
 */
export function coverIgnored(scope: Scope, ground: Ground, path: string, removes: boolean): boolean {
  if (isInRebuilt(scope, ground, path)) return true;
  const isInOutput = namesBelow(scope, path).some(isOutput);
  const debris: string[] = [];
  const { files, isWhole } = filesAt(ground, path, (name, folder) => {
    if (isDebris(name)) debris.push(childOf(folder, name));
    return !isDebris(name) && !(isInOutput && isBuilt(name));
  });
  if (!isWhole && !isInOutput) return false;
  const copies: [string, Copy['need']][] = [];
  for (const file of files) {
    const [names, entry] = [namesBelow(scope, file), ground.entryAt(file)];
    const looksBuilt = isBuilt(baseName(file));
    const inOutput = isInOutput || names.slice(0, -1).some(isOutput);
    if (entry?.isProgram || (looksBuilt && inOutput)) continue;
    if (inOutput && isAsset(names)) copies.push([file, 'optional']);
    else if (looksBuilt || entry?.isRecent || names.some(isScratch)) copies.push([file, 'quiet']);
    else if (removes && !inOutput) return false;
    else copies.push([file, 'told']);
  }
  const isSite = copies.filter(([, need]) => need === 'optional').length > MOST_ASSETS;
  for (const [file, need] of copies) if (!(isSite && need === 'optional')) keep(scope, file, need);
  for (const each of debris) coverDebris(scope, ground, each);
  return true;
}
