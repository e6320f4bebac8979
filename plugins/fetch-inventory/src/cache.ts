import { readFileSync } from 'node:fs';
import { writeAtomically } from '@keelson/workspace';
import type { Reading } from './entry.ts';
import { targetAt } from './files.ts';
import type { Layout } from './formats/layouts.ts';
import { readFolder } from './read.ts';
import { type Stamps, unchanged } from './stamps.ts';
import type { Place } from './where/places.ts';

const VERSION = 2;
export const MAX_AGE_DAYS = 14;
const DAY_MS = 86_400_000;

interface Stored {
  v: typeof VERSION;
  scannedAt: number;
  folders: Record<string, { reading: Reading; stamps: Stamps } | undefined>;
}

/** The file is ASCII, which reads several times faster than UTF-8. */
function load(file: string): Stored | undefined {
  try {
    const stored = targetAt(file) && JSON.parse(readFileSync(file, 'latin1'));
    return stored?.v === VERSION && stored.folders ? stored : undefined;
  } catch {
    return undefined;
  }
}

const inAscii = (json: string): string =>
  json.replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** The readings of folders. Config files are few and hold credentials, so they are never kept here. */
export class FolderCache {
  /** The stored scan was too old to use. */
  readonly expired: boolean;
  readonly #file: string;
  readonly #stored: Stored;
  #changed: boolean;

  constructor(file: string, now: number, refresh: boolean) {
    this.#file = file;
    const stored = refresh ? undefined : load(file);
    this.expired = stored !== undefined && now - stored.scannedAt > MAX_AGE_DAYS * DAY_MS;
    this.#stored = stored && !this.expired ? stored : { v: VERSION, scannedAt: now, folders: {} };
    this.#changed = refresh || this.expired;
  }

  /** Whether every folder so far came from the cache. */
  get sufficed(): boolean {
    return !this.#changed;
  }

  async read(place: Place, layout: Layout): Promise<Reading> {
    const key = `${place.host} ${layout.kind} ${place.plugin?.name ?? ''} ${place.shown} ${place.path}`;
    const kept = this.#stored.folders[key];
    const isWhole = Array.isArray(kept?.reading?.found) && Array.isArray(kept.stamps?.paths);
    if (kept && isWhole && unchanged(place.path, kept.stamps)) return kept.reading;
    const { reading, stamps } = await readFolder(place, layout);
    if (kept || stamps) this.#changed = true;
    this.#stored.folders[key] = stamps && { reading, stamps };
    return reading;
  }

  /** With fewer than `least` capabilities, reading them again is as quick. */
  save(least = 0): void {
    if (!this.#changed) return;
    const count = Object.values(this.#stored.folders).reduce(
      (sum, kept) => sum + (kept?.reading?.found?.length ?? 0),
      0,
    );
    if (count < least) return;
    try {
      writeAtomically(this.#file, inAscii(JSON.stringify(this.#stored)), 0o600);
    } catch {
      // A sandbox may forbid writing to the home folder. The next scan is only slower.
    }
  }
}
