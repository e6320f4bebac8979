import { readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { errnoOf } from '@keelson/protocol';
import { privateFolder, readVersioned, uniqueSuffix, writeAtomically } from '@keelson/workspace';
import type { Counts, Links } from '../link/link.ts';
import type { Brief, Source } from '../read/source.ts';
import type { Seen } from '../update/scan.ts';
import { DamagedStore, Pack } from './pack.ts';
import { MANIFEST, storePath, VERSION } from './place.ts';
import { Table } from './table.ts';

export type Sources = Table<Brief, Source>;

/** A whole graph: what each file says, and the edges that leave it. */
export interface Store {
  sources: Sources;
  links: Table<Counts, Links>;
  /** Names the languages that plugins added when it was built. */
  languages?: string;
  seen?: Seen;
}

interface Manifest extends Pick<Store, 'languages' | 'seen'> {
  sources: string[];
  links: string[];
}

export const HISTORY = 'history.json';
export const DRAFT = 'draft.json';

/** Another process may still be using a file that this one has replaced. */
const GRACE_MS = 2 * 60_000;

export const emptyStore = (): Store => ({ sources: new Table(), links: new Table() });

/** Undefined when there is none, or it is damaged. The caller closes it. */
export function openStore(project: string): Store | undefined {
  const manifest = readVersioned<Manifest>(storePath(project, MANIFEST), VERSION);
  if (!manifest) return undefined;
  const opened: Pack<unknown>[] = [];
  const open = <Each>(name: string): Pack<Each> => {
    const pack = Pack.open<Each>(storePath(project, name), name);
    opened.push(pack);
    return pack;
  };
  try {
    const [sources, links] = [manifest.sources.map(open<Brief>), manifest.links.map(open<Counts>)];
    return { ...manifest, sources: new Table(sources), links: new Table(links) };
  } catch (error) {
    for (const pack of opened) pack.close();
    if (error instanceof DamagedStore || error instanceof TypeError || errnoOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

export function closeStore(store: Store | undefined): void {
  for (const pack of [...(store?.sources.packs ?? []), ...(store?.links.packs ?? [])]) pack.close();
}

export function saveJson(project: string, name: string, value: object): void {
  privateFolder(project, 'cache');
  try {
    writeAtomically(storePath(project, name), JSON.stringify({ v: VERSION, ...value }));
  } catch (error) {
    // Windows refuses to replace a file that another build is reading. The next build catches up.
    if (process.platform !== 'win32' || !['EPERM', 'EBUSY'].includes(errnoOf(error) ?? '')) throw error;
  }
}

/** `replaced` is the store that this one was made from. */
export function saveStore(project: string, { sources, links, languages, seen }: Store, replaced?: Store): void {
  privateFolder(project, 'cache');
  const written = (pack: Pack<unknown>): string => {
    if (typeof pack.source !== 'number' && !pack.name) {
      pack.name = `${uniqueSuffix()}.pack`;
      writeAtomically(storePath(project, pack.name), pack.source);
    }
    return pack.name ?? '';
  };
  const packs = { sources: sources.compacted().map(written), links: links.compacted().map(written) };
  saveJson(project, MANIFEST, { ...packs, languages, seen } satisfies Manifest);

  const used = new Set([MANIFEST, HISTORY, DRAFT, seen?.index, ...packs.sources, ...packs.links]);
  const retired = [...(replaced?.sources.packs ?? []), ...(replaced?.links.packs ?? [])].map(({ name }) => name);
  sweep(project, used, new Set(retired));
}

function sweep(project: string, used: Set<string | undefined>, retired: Set<string | undefined>): void {
  const now = new Date();
  for (const name of readdirSync(storePath(project)).filter((each) => !used.has(each))) {
    const path = storePath(project, name);
    try {
      if (retired.has(name)) utimesSync(path, now, now);
      else if (statSync(path).ctimeMs < now.getTime() - GRACE_MS) rmSync(path);
    } catch {
      // Another build has removed it, or on Windows has it open.
    }
  }
}
