import { ANY, DEEP, fillGaps, hasGap, isLiteral, SET, STAR } from './marks.ts';
import { childOf, fixedPart, native, parentOf, resolve } from './paths.ts';
import type { Scope } from './scope.ts';
import type { Ground } from './types.ts';

const MOST_MATCHES = 500;

function inSet(set: string, char: string): boolean {
  if (set[0] === '!' || set[0] === '^') return !inSet(set.slice(1), char);
  for (let at = 0; at < set.length; at++) {
    const low = set.charAt(at);
    if (set[at + 1] === '-' && at + 2 < set.length) at += 2;
    if (char >= low && char <= set.charAt(at)) return true;
  }
  return false;
}

/** Whether marked text could be `name`. Written out because a regular expression with many stars can take for ever. */
export function matches(marked: string, name: string): boolean {
  const pattern = fillGaps(marked, STAR);
  let [at, index, star, resume] = [0, 0, -1, 0];
  while (index < name.length) {
    const char = pattern[at];
    const end = char === SET ? pattern.indexOf(']', at + 2) : at;
    const fits = char === SET ? end > 0 && inSet(pattern.slice(at + 1, end), name.charAt(index)) : char === name[index];
    if (char === STAR) [star, resume] = [at++, index];
    else if (fits || char === ANY) [at, index] = [end + 1, index + 1];
    else if (star < 0) return false;
    else [at, index] = [star + 1, ++resume];
  }
  while (pattern[at] === STAR) at++;
  return at === pattern.length;
}

/** The disk, asked in this package's own form of path. Absent when there is none or it was asked too much. */
export function groundOf({ trace, remote }: Scope): Ground | undefined {
  const { ground } = trace.setting;
  if (!ground || remote) return undefined;
  const ask = <T>(question: (path: string) => T, path: string, doubt: T): T => {
    try {
      return question(native(trace.places, path));
    } catch {
      return doubt;
    }
  };
  const own = (path: string): string => resolve(trace.places, '/', path);
  return {
    entryAt: (path) => ask((at) => ground.entryAt(at), path, undefined),
    realPath: (path) => ask((at) => own(ground.realPath(at)), path, path),
    text: (path) => ask((at) => ground.text(at), path, undefined),
    ignoredIn: (folder) => ask((at) => ground.ignoredIn(at).map(own), folder, []),
    kindOf: (path) => ask((at) => ground.kindOf(at), path, 'missing'),
    list: (folder) => ask((at) => ground.list(at), folder, []),
    standing: (path) => ask((at) => ground.standing(at), path, 'uncommitted'),
  };
}

/** Known not to be there. When its folder is missing too, the command was probably meant for some other place. */
export function isAbsent(scope: Scope, path: string): boolean {
  const ground = groundOf(scope);
  return ground?.kindOf(path) === 'missing' && ground.kindOf(parentOf(path)) === 'folder';
}

/** The paths that a glob names now; undefined when that cannot be told cheaply. */
export function expandGlob(scope: Scope, path: string): string[] | undefined {
  if (isLiteral(path)) return [path];
  const ground = groundOf(scope);
  if (!ground || hasGap(path) || path.includes(DEEP) || path.includes(STAR + STAR) || path.includes(`${SET}[:`)) {
    return undefined;
  }
  const base = fixedPart(path);
  if (ground.kindOf(base) !== 'folder') return undefined;
  let found = [base];
  for (const segment of path.slice(base.length).split('/').filter(Boolean)) {
    scope.trace.lookups -= found.length;
    if (scope.trace.lookups < 0) return undefined;
    found = found.flatMap((folder) =>
      (ground.kindOf(folder) === 'folder' ? ground.list(folder) : [])
        .filter((name) => (name[0] !== '.' || segment[0] === '.') && matches(segment, name))
        .sort()
        .map((name) => childOf(folder, name)),
    );
    if (found.length > MOST_MATCHES) return undefined;
  }
  return found;
}
