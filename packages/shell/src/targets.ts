// Whether removing or overwriting a path loses anything that cannot be brought back.
import { expandGlob, groundOf, matches } from './glob.ts';
import { DEEP, fillGaps, hasGap, isLiteral, isPlural, plain, startsWithGap } from './marks.ts';
import { isDebris, isGitStore, isOutput, isScratch, isSystemPath, isToolsOwn } from './names.ts';
import { coverDebris, coverIgnored, keep } from './only-copies.ts';
import { baseName, childOf, fixedPart, isWithin, parentOf, tempFolderOf } from './paths.ts';
import type { Scope } from './scope.ts';
import type { Ground } from './types.ts';

/** The kind of loss, or undefined when it is routine. */
type Verdict = string | undefined;

const namesOf = (path: string): string[] => plain(fillGaps(path, '*')).split('/').filter(Boolean);
const isWildcardOnly = (name: string): boolean => /^[*?.]*$|^\.\[.*\]\*$/.test(plain(fillGaps(name, '*')));

/** Whether `path` could be `folder` or a folder above it. */
export function couldHold(path: string, folder: string): boolean {
  const inner = folder.toLowerCase().split('/').filter(Boolean);
  const outer = path.toLowerCase().split('/').filter(Boolean);
  if (outer.at(-2) === DEEP && isWildcardOnly(outer.at(-1) ?? '')) outer.length -= 2;
  return outer.length <= inner.length && outer.every((segment, at) => matches(segment, inner[at] ?? ''));
}

export function isMadeHere(scope: Scope, path: string): boolean {
  const { made } = scope.trace;
  for (let at = path; made.size > 0 && at !== '/'; at = parentOf(at)) {
    if (made.has(at)) return (groundOf(scope)?.kindOf(at) ?? 'missing') === 'missing';
  }
  return false;
}

/** The names that say what a path is for: those below the project or the home folder. */
function tellingNames({ trace: { places } }: Scope, path: string): string[] {
  const base = [places.root, places.home].find((folder) => isWithin(path, folder));
  return namesOf(path.slice(base?.length ?? 0));
}

function byText(scope: Scope, path: string, recursive: boolean): Verdict {
  const { root, home } = scope.trace.places;
  const names = tellingNames(scope, path);
  const leaf = names.findLast((name) => !isWildcardOnly(name)) ?? '';
  const inside = isWithin(path, root);
  if (!inside && isSystemPath(path)) return 'files';
  if (names.slice(0, -1).some(isDebris) || isDebris(leaf)) return undefined;
  if (inside ? names.some(isScratch) : isScratch(leaf)) return undefined;
  if (inside ? isOutput(names[0] ?? '') || isOutput(leaf) : names.length > 2 && leaf !== 'bin' && isOutput(leaf)) {
    return undefined;
  }
  const isHomeSetting = !inside && isWithin(path, home) && names[0]?.[0] === '.';
  if (isPlural(path) || isHomeSetting) return 'files';
  // `rm -rf notes.txt` names a file, whatever its flags.
  return recursive && !/[^.*]\.(?!d$|git$|app$)[a-z]{1,5}$/i.test(leaf) ? 'files' : undefined;
}

function byStanding(scope: Scope, ground: Ground, path: string): Verdict {
  const names = tellingNames(scope, path);
  const leaf = names.at(-1) ?? '';
  if (isToolsOwn(leaf) && !isSystemPath(path)) return undefined;
  const standing = ground.standing(path);
  // Sources have folders called `cache` too.
  const isLeftBehind = standing === 'uncommitted' ? isDebris(leaf) && !/^caches?$/i.test(leaf) : names.some(isDebris);
  if (isLeftBehind && standing !== 'committed' && !isSystemPath(path)) return void coverDebris(scope, ground, path);
  const isGenerated = scope.trace.probing && names.some(isOutput);
  if (standing === 'uncommitted') return isGenerated ? undefined : 'uncommitted';
  if (standing === 'outside') return isScratch(leaf) ? undefined : 'files';
  // A clean folder may still hold ignored files.
  const ignored = standing === 'ignored' ? [path] : ground.kindOf(path) === 'folder' ? ground.ignoredIn(path) : [];
  const isDebrisAt = (each: string): boolean => isDebris(leaf) || isDebris(baseName(each));
  for (const each of ignored.filter(isDebrisAt)) coverDebris(scope, ground, each);
  return ignored.every((each) => isDebrisAt(each) || coverIgnored(scope, ground, each, true)) ? undefined : 'files';
}

function underGit(path: string, recursive: boolean): Verdict | 'elsewhere' {
  const names = namesOf(path);
  const at = names.findIndex((name) => name.toLowerCase() === '.git');
  if (at < 0) return 'elsewhere';
  const [store, leaf] = [names[at + 1], names.at(-1) ?? ''];
  if (store !== undefined && (leaf.endsWith('.lock') || isDebris(leaf) || isScratch(leaf))) return undefined;
  return store === undefined || recursive || isGitStore(store) ? 'history' : undefined;
}

function ofPattern(scope: Scope, path: string, recursive: boolean): Verdict {
  const { root, home } = scope.trace.places;
  const ground = groundOf(scope);
  const base = fixedPart(path);
  const leaf = baseName(path);
  const doubt = hasGap(path) ? 'unknown-target' : 'files';
  const isBroad = isWithin(root, base) || isWithin(home, base);
  if (isBroad && isWildcardOnly(path.slice(base.length).replaceAll('/', '')) && (recursive || isPlural(path)))
    return doubt;
  const found = expandGlob(scope, path);
  if (found?.length) return found.map((match) => lossOfRemoving(scope, match, recursive)).find(Boolean);
  if (found && (!recursive || scope.trace.probing)) return undefined;
  if (!byText(scope, path, recursive) && !isWildcardOnly(leaf)) return undefined;
  if (scope.trace.probing && (hasGap(path) || ground?.kindOf(base) === 'missing')) return undefined;
  if (!isBroad && ground?.kindOf(base) === 'folder') return byStanding(scope, ground, base);
  return byText(scope, path, recursive) && doubt;
}

export function lossOfRemoving(scope: Scope, path: string, recursive: boolean): Verdict {
  const { places, moved } = scope.trace;
  if (startsWithGap(path)) {
    const leaf = namesOf(path).at(-1) ?? '';
    if (isDebris(leaf)) return undefined;
    return recursive || isPlural(path) ? 'unknown-target' : undefined;
  }
  for (const [to, from] of moved) {
    if (!isWithin(to, fixedPart(path)) || !couldHold(path, to)) continue;
    moved.delete(to);
    const carried = lossOfRemoving(scope, from, recursive);
    if (carried) return carried;
  }
  const folder = isLiteral(path) ? parentOf(path) : fixedPart(path);
  const real = groundOf(scope)?.realPath(folder) ?? folder;
  if (real !== folder && !couldHold(path, places.home))
    return lossOfRemoving(scope, childOf(real, path.slice(folder.length + 1)), recursive);
  if (recursive && (couldHold(path, places.root) || couldHold(path, places.home))) {
    return hasGap(path) ? 'unknown-target' : 'files';
  }
  const temp = tempFolderOf(places, path);
  if (temp) return path.length > temp.length ? undefined : 'files';
  if (isMadeHere(scope, fixedPart(path))) return undefined;
  // With nothing there to look at, a path inside a folder named as scratch is taken for scratch.
  const isInScratch = !isWithin(path, places.root) && tellingNames(scope, parentOf(path)).some(isScratch);
  if (isInScratch && groundOf(scope)?.kindOf(fixedPart(path)) === 'missing') return undefined;
  const history = underGit(path, recursive);
  if (history !== 'elsewhere') return history;
  if (!isLiteral(path)) return ofPattern(scope, path, recursive);
  const ground = groundOf(scope);
  if (ground?.entryAt(path)?.kind === 'link' && isWithin(path, places.root)) return undefined;
  const kind = ground?.kindOf(path) ?? 'missing';
  if (ground && kind !== 'missing')
    return kind === 'folder' && !recursive ? undefined : byStanding(scope, ground, path);
  const verdict = scope.trace.probing ? undefined : byText(scope, path, recursive);
  return verdict && ground?.standing(path) === 'ignored' ? undefined : verdict;
}

/**
 * Writing over a file of the project is ordinary work, so a copy is enough. `empties`: nothing of the file's own is
 * put in its place, which is as good as removing it.
 */
export function lossOfOverwriting(scope: Scope, path: string, empties: boolean): Verdict {
  const { places, moved } = scope.trace;
  if (moved.has(path) || empties) return lossOfRemoving(scope, path, false);
  if (!isLiteral(path) || tempFolderOf(places, path)) return undefined;
  const ground = groundOf(scope);
  if (!ground) return !isWithin(path, places.root) && byText(scope, path, false) ? 'files' : undefined;
  const entry = ground.entryAt(path);
  if (entry?.kind !== 'file' || entry.isProgram || tellingNames(scope, path).some(isDebris)) return undefined;
  const standing = ground.standing(path);
  if (standing === 'ignored') coverIgnored(scope, ground, path, false);
  if (standing === 'uncommitted') keep(scope, path, 'quiet');
  if (standing !== 'outside') return undefined;
  if (!entry.isRecent && !isScratch(baseName(path))) return 'files';
  return void keep(scope, path, 'quiet');
}
