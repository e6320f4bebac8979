// Paths are kept with `/` on every system, and may hold marks. They turn native only when they leave the package.
import { firstMark, gap, hasGap, plain, startsWithGap } from './marks.ts';
import type { Setting } from './types.ts';

export interface Places {
  windows: boolean;
  root: string;
  home: string;
  temp: string[];
}

const hasDrive = (path: string): boolean => path[1] === ':' && /^[a-z]:(\/|$)/i.test(path);

export function placesOf(setting: Setting): Places {
  const windows = setting.root[1] === ':' || setting.root.startsWith('\\\\');
  const places: Places = { windows, root: '', home: '', temp: [] };
  places.root = resolve(places, '/', setting.root);
  places.home = resolve(places, '/', setting.home);
  places.temp = setting.temp.filter(Boolean).map((folder) => resolve(places, '/', folder));
  places.temp.push('/tmp', '/var/tmp', '/private/tmp', '/private/var/tmp', '/dev/shm');
  return places;
}

/** Git Bash writes `C:\x` as `/c/x`, and has a `/tmp` of its own. */
function fromWindows(places: Places, path: string): string {
  const slashed = path.replaceAll('\\', '/').replace(/^\/([a-z])(?=\/|$)/i, '$1:');
  if (hasDrive(slashed)) return slashed.charAt(0).toUpperCase() + slashed.slice(1);
  return isWithin(slashed, '/tmp') ? (places.temp[0] ?? '/tmp') + slashed.slice(4) : slashed;
}

export function resolve(places: Places, cwd: string, operand: string): string {
  const path = places.windows ? fromWindows(places, operand) : operand;
  const full = path[0] === '/' || hasDrive(path) || startsWithGap(path) ? path : `${cwd}/${path}`;
  const [head = '', ...rest] = full.split('/');
  const kept: string[] = [];
  for (const segment of rest) {
    if (segment === '..') {
      if (hasGap(kept.pop() ?? head)) return gap(full, true);
    } else if (segment !== '' && segment !== '.') kept.push(segment);
  }
  if (kept.length === 0) return hasGap(head) ? head : `${head}/`;
  return `${places.windows && full.startsWith('//') ? '/' : head}/${kept.join('/')}`;
}

export const native = (places: Places, path: string): string =>
  places.windows ? plain(path).replaceAll('/', '\\') : plain(path);

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0)) || '/';
export const childOf = (folder: string, name: string): string => (folder.endsWith('/') ? folder : `${folder}/`) + name;

/** Letter case is ignored, as most desktop file systems ignore it. */
export function isWithin(path: string, folder: string): boolean {
  const [inner, outer] = [path.toLowerCase(), folder.toLowerCase()];
  return inner === outer || inner.startsWith(childOf(outer, ''));
}

/** The deepest folder of a marked path that is known for sure. */
export function fixedPart(path: string): string {
  const mark = firstMark(path);
  return mark < 0 ? path : parentOf(path.slice(0, mark));
}

/** The temp folder that holds a path. The project and the home folder keep their own rules even under one. */
export function tempFolderOf(places: Places, path: string): string | undefined {
  if (isWithin(path, places.root) && places.root !== '/') return undefined;
  const folder =
    places.temp.find((temp) => isWithin(path, temp)) ??
    /^(?:\/private)?\/var\/folders\/[^/]+\/[^/]+\/T(?=\/|$)/.exec(path)?.[0];
  return folder && isWithin(path, places.home) && isWithin(places.home, folder) ? undefined : folder;
}
