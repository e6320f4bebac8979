// Hears from the system which names under a folder have changed. Only Linux queues that news before the writer goes on,
// so that one turn of the event loop brings all of it.
import { type FSWatcher, readdirSync, readFileSync, statfsSync, watch } from 'node:fs';
import { join } from 'node:path';
import { LINUX } from '../processes.ts';

/** ext4, XFS, Btrfs, ZFS, F2FS, overlayfs and tmpfs. Another machine may write to any other kind. */
const LOCAL_DISKS = [0xef53, 0x58465342, 0x9123683e, 0x2fc12fc1, 0xf2f52010, 0x794c7630, 0x01021994];
/** The user's editor needs watches too. */
const SHARE_OF_WATCHES = 0.1;
/** The system drops news without a word once 16,384 items are waiting. */
const MAX_EVENTS = 2_000;

/** It gives up by throwing, or later by `isLost`, whenever it could miss a change. */
export class FolderWatch {
  readonly #watchers = new Map<string, FSWatcher>();
  #changed = new Set<string>();
  #events = 0;
  isLost = false;

  constructor(root: string, skipped: ReadonlySet<string>) {
    if (!LINUX) throw new Error('Changes arrive late on this system.');
    const most = Number(readFileSync('/proc/sys/fs/inotify/max_user_watches', 'latin1')) * SHARE_OF_WATCHES;
    try {
      const folders = [''];
      for (const folder of folders) {
        if (folders.length > most || !LOCAL_DISKS.includes(statfsSync(join(root, folder)).type))
          throw new Error(`${folder} cannot be watched.`);
        // Before it is listed, so that nothing new slips in between.
        this.#watch(root, folder);
        for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
          const path = folder + entry.name;
          if (skipped.has(path)) continue;
          if (entry.name === '.git') throw new Error(`${folder} has commits of its own.`);
          if (entry.isDirectory()) folders.push(`${path}/`);
        }
      }
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** The paths that may have changed since the last call. */
  take(): string[] {
    const changed = [...this.#changed];
    [this.#changed, this.#events] = [new Set(), 0];
    return changed;
  }

  watches(folder: string): boolean {
    return this.#watchers.has(`${folder}/`);
  }

  close(): void {
    this.isLost = true;
    for (const watcher of this.#watchers.values()) watcher.close();
  }

  #watch(root: string, folder: string): void {
    const watcher = watch(join(root, folder), { persistent: false }, (_, name) => {
      if (!name || name.includes('\uFFFD') || ++this.#events > MAX_EVENTS) this.close();
      else this.#changed.add(folder + name);
    });
    this.#watchers.set(
      folder,
      watcher.on('error', () => this.close()),
    );
  }
}
