import { join } from 'node:path';
import { readVersioned, writeAtomically } from '@keelson/workspace';
import type { Reading } from './entry.ts';
import type { Layout } from './layouts.ts';
import type { Place } from './places.ts';
import { readFolder, type Stamps, unchanged } from './read.ts';

const VERSION = 1;
export const MAX_AGE_DAYS = 14;
const DAY_MS = 86_400_000;

interface Stored {
  v: typeof VERSION;
  scannedAt: number;
  folders: Record<string, { reading: Reading; stamps: Stamps } | undefined>;
}

/** The readings of global folders. Config files are few and hold credentials, so they are never kept here. */
export class FolderCache {
  /** The stored scan was too old to use. */
  readonly expired: boolean;
  readonly #file: string;
  readonly #stored: Stored;
  #changed: boolean;

  constructor(home: string, now: number, refresh: boolean) {
    this.#file = join(home, 'inventory.json');
    const stored = refresh ? undefined : readVersioned<Stored>(this.#file, VERSION);
    this.expired = stored !== undefined && now - stored.scannedAt > MAX_AGE_DAYS * DAY_MS;
    this.#stored = stored?.folders && !this.expired ? stored : { v: VERSION, scannedAt: now, folders: {} };
    this.#changed = refresh || this.expired;
  }

  /** Whether every folder so far came from the cache. */
  get sufficed(): boolean {
    return !this.#changed;
  }

  async read(place: Place, layout: Layout): Promise<Reading> {
    const key = `${place.host} ${layout.kind} ${place.path}`;
    const kept = this.#stored.folders[key];
    if (Array.isArray(kept?.reading?.found) && unchanged(place.path, kept.stamps)) return kept.reading;
    const { reading, stamps } = await readFolder(place, layout);
    if (kept || stamps) this.#changed = true;
    this.#stored.folders[key] = stamps && { reading, stamps };
    return reading;
  }

  save(): void {
    if (!this.#changed) return;
    try {
      writeAtomically(this.#file, JSON.stringify(this.#stored), 0o600);
    } catch {
      // A sandbox may forbid writing to the home folder. The next scan is only slower.
    }
  }
}
