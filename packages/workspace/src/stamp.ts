// Marks a private folder as made by this user's Keelson, in a way that an archive or a commit cannot imitate.
import { lstatSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const HOME = Symbol.for('keelson.home');
const shared = globalThis as { [HOME]?: string };
const HEAD = '*\n# keelson stamp v1 ';

export function stampFor(keelsonHome: string): void {
  shared[HOME] = keelsonHome;
}

/** No download can choose these. They hold where the home folder is new each time, as in a container. */
function identityOf(folder: string): string {
  const { ino, birthtimeNs } = lstatSync(folder, { bigint: true });
  return `${ino}-${birthtimeNs}`;
}

/** A random word in the user's home. It holds when a project is copied, or restored from a backup. */
function ownWord(makes: boolean): string | undefined {
  const home = shared[HOME];
  if (!home) return undefined;
  try {
    if (!makes) return readFileSync(join(home, 'stamp'), 'utf8') || undefined;
    mkdirSync(home, { recursive: true });
    writeFileSync(join(home, 'stamp'), crypto.randomUUID(), { flag: 'wx', mode: 0o600 });
  } catch {
    // It is there already, or a sandbox forbids the home folder.
  }
  return makes ? ownWord(false) : undefined;
}

/** The stamp is a comment in the file by which the folder ignores itself. */
export const stampFile = (folder: string): string => join(folder, '.gitignore');

/** By a rename, since a parallel hook that read half a stamp would take the folder for a stranger's. */
export function stamp(folder: string): void {
  const draft = `${stampFile(folder)}.${process.pid}-${Date.now()}`;
  writeFileSync(draft, `${HEAD}${identityOf(folder)} ${ownWord(true) ?? ''}\n`, { flag: 'wx' });
  renameSync(draft, stampFile(folder));
}

export function isStamped(folder: string): boolean {
  if (!lstatSync(stampFile(folder), { throwIfNoEntry: false })?.isFile()) return false;
  const text = readFileSync(stampFile(folder), 'utf8');
  const [identity, word] = text.startsWith(HEAD) ? text.slice(HEAD.length).split(/\s/) : [];
  return identity === identityOf(folder) || (!!word && word === ownWord(false));
}
