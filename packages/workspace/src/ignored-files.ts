// No tree holds ignored files, and a script can overwrite one that it never names. So they are copied once in a turn,
// before the first code that cannot be read. As the turn ends, what differs goes into the journal, and the rest is dropped.
import { existsSync, mkdirSync, readdirSync, rmSync, type Stats, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { copyToNew, freeBytes, SHARE_OF_FREE_SPACE } from './disk.ts';
import { entryAt } from './entry.ts';
import { readVersioned, writeAtomically } from './files.ts';
import { isReadable } from './stand-ins.ts';
import type { Workspace } from './workspace.ts';
import { versionAt, WriteJournal } from './write-journal.ts';

const VERSION = 1;
const MAX_ENTRIES = 2_000;
const MAX_COPIED = { files: 200, bytes: 8 * 1024 * 1024 };
const ABANDONED_MS = 24 * 60 * 60 * 1000;
const [LIST, RAN_CODE] = ['list', 'ran-code'];

interface List {
  /** How many lines the journal had. */
  since: number;
  /** The copy of each, if there is one, is named after its place here. */
  files: [path: string, stamp: string][];
}

/** Beside the runs, so that those of killed sessions are found without looking into each run. */
const folderOf = (runFolder: string): string => join(runFolder, '..', '..', 'ignored', basename(runFolder));

const stampOf = (found?: Stats): string => (found ? `${found.ino} ${found.size} ${found.ctimeMs}` : '');

/** The nearest to the top come first. */
function filesAmong(workspace: Workspace, isWanted: (path: string) => boolean): [string, Stats][] {
  const listed = workspace.ignoredEntries().map((entry) => entry.replace(/\/$/, ''));
  // Git lists a folder that holds only ignored files, and those files too.
  const queue = new Set(listed.filter(isWanted).slice(0, MAX_ENTRIES));
  const files: [string, Stats][] = [];
  for (const path of queue) {
    const file = join(workspace.root, path);
    const found = entryAt(file);
    if (found?.isFile()) files.push([path, found]);
    if (!found?.isDirectory() || queue.size >= MAX_ENTRIES || !isReadable(file)) continue;
    const inside = readdirSync(file).map((name) => `${path}/${name}`);
    for (const each of inside.slice(0, MAX_ENTRIES - queue.size).filter(isWanted)) queue.add(each);
  }
  return files;
}

function copyInto(folder: string, files: [string, Stats][], root: string): void {
  // What is nearest the top, and then what is small, is the likeliest to be settings.
  const depthOf = (path: string): number => path.split('/').length;
  files.sort(([path, { size }], [other, found]) => depthOf(path) - depthOf(other) || size - found.size);
  const room = { ...MAX_COPIED, bytes: Math.min(MAX_COPIED.bytes, freeBytes(folder) * SHARE_OF_FREE_SPACE) };
  for (const [at, [path, { size }]] of files.entries()) {
    if (size > room.bytes || room.files === 0 || !isReadable(join(root, path))) continue;
    copyToNew(join(root, path), join(folder, String(at)));
    Object.assign(room, { files: room.files - 1, bytes: room.bytes - size });
  }
}

/** After the turn's first call, this looks at one file. */
export function watchIgnored(
  runFolder: string,
  workspace: Workspace,
  { onlyChecks, isWanted }: { onlyChecks?: boolean; isWanted(path: string): boolean },
): void {
  const folder = folderOf(runFolder);
  if (existsSync(join(folder, onlyChecks ? LIST : RAN_CODE))) return;
  if (!existsSync(join(folder, LIST))) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    for (const run of readdirSync(dirname(folder))) {
      const isAbandoned = Date.now() - (entryAt(join(folder, '..', run))?.mtimeMs ?? 0) > ABANDONED_MS;
      if (isAbandoned) settleIgnored(join(runFolder, '..', run), workspace);
    }
    const files = filesAmong(workspace, isWanted);
    copyInto(folder, files, workspace.root);
    const since = files.length > 0 ? new WriteJournal(runFolder, workspace).lines().length : 0;
    const list: List = { since, files: files.map(([path, found]) => [path, stampOf(found)]) };
    writeAtomically(join(folder, LIST), JSON.stringify({ v: VERSION, ...list }), 0o600);
  }
  if (!onlyChecks) writeFileSync(join(folder, RAN_CODE), '');
}

/** Only the copy of a file that has changed outlives this, so a secret is not left lying in the state. */
export function settleIgnored(runFolder: string, workspace: Workspace): void {
  const folder = folderOf(runFolder);
  if (!existsSync(folder)) return;
  const list = existsSync(runFolder) ? readVersioned<List>(join(folder, LIST), VERSION) : undefined;
  const changed = (list?.files ?? []).flatMap(([path, stamp], at) =>
    stampOf(entryAt(join(workspace.root, path))) === stamp
      ? []
      : { path, version: versionAt(join(folder, String(at))) ?? undefined },
  );
  const doubtful = existsSync(join(folder, RAN_CODE)) ? 'ignored' : true;
  new WriteJournal(runFolder, workspace).fillGaps(changed, list?.since ?? 0, doubtful);
  rmSync(folder, { recursive: true, force: true });
}
