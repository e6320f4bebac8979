// A project may be a stranger's. Nothing in it reaches outside it before the user has agreed to that with `keelson trust`.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { KeelsonError, type Text } from '@keelson/protocol';
import { sha256 } from './digest.ts';
import { messages } from './messages.ts';
import { pathWithin, realPath } from './paths.ts';

interface Boundary {
  root: string;
  /** What the user has agreed to, each by its value, so that a changed one waits again. */
  agreed(): string[];
  /** Hears of what was held back, perhaps many times. */
  hold(why: Text): void;
}

/** On the global object, since each bundle and each outside plugin has its own copy of this module. */
const BOUNDARY = Symbol.for('keelson.boundary');
const shared = globalThis as { [BOUNDARY]?: Boundary };

/** Package managers and git's own tools fill these with links. */
const MANAGED = /(^|\/)(node_modules|\.git|\.?venv)(\/|$)/;
const LINK = 'link to ';

export function confine(boundary: Boundary | undefined): void {
  shared[BOUNDARY] = boundary;
}

export const boundary = (): Boundary | undefined => shared[BOUNDARY];

/** A setting may hold a password, so only its hash is kept. A link's target is needed as it is. */
export const asKept = (what: string): string => (what.startsWith(LINK) ? what : sha256(what));

export const isAgreed = (what: string): boolean => boundary()?.agreed().includes(asKept(what)) ?? true;

function refusalOf(path: string): Text | undefined {
  const limit = boundary();
  const inside = limit && pathWithin(limit.root, path);
  if (!limit || !inside || MANAGED.test(inside)) return undefined;
  const real = realPath(join(limit.root, inside));
  const leadsTo = (place: string): boolean => pathWithin(place, real) !== undefined;
  if (leadsTo(limit.root) || limit.agreed().some((each) => each.startsWith(LINK) && leadsTo(each.slice(LINK.length))))
    return undefined;
  let link = '';
  for (const name of inside.split('/')) {
    link += link ? `/${name}` : name;
    if (pathWithin(limit.root, realPath(join(limit.root, link))) === undefined) break;
  }
  return messages.linkHeld({ link, target: realPath(join(limit.root, link)) });
}

/** Whether a path of the project leads out of it by a link that is not trusted. A reader then takes it for missing. */
export function leadsOut(path: string): boolean {
  const refusal = refusalOf(path);
  if (refusal) boundary()?.hold(refusal);
  return refusal !== undefined;
}

/** For a writer, which must not go on as if nothing were there. */
export function requireInside(path: string): void {
  const refusal = refusalOf(path);
  if (refusal) throw new KeelsonError(refusal);
}

/** The project's links that lead out of it, in the form in which they are agreed to. */
export function linksOutOf(root: string): string[] {
  const [folders, found]: [string[], string[]] = [[root], []];
  for (const folder of folders) {
    for (const entry of entriesIn(folder).filter(({ name }) => !MANAGED.test(name))) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isSymbolicLink() && pathWithin(root, realPath(path)) === undefined)
        found.push(LINK + realPath(path));
    }
  }
  return [...new Set(found)];
}

function entriesIn(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
