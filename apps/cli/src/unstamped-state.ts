// The first release stamped none of its state. That state is the user's own where the home folder shows the release at work.
import { lstatSync } from 'node:fs';
import { basename, join } from 'node:path';
import { filesUnder } from '@keelson/workspace';
import { CACHE_ENDING } from './code-cache.ts';
import type { Consent } from './consent.ts';
import { keelsonHome } from './homes.ts';

/** Its hooks have run in the project, or its commands were in use and the folder is older than the first stamp. */
export function isFromRelease(folder: string, { config, stamped }: Consent): boolean {
  if (config !== undefined && !stamped) return true;
  const firstStamp = lstatSync(join(keelsonHome(), 'stamp'), { throwIfNoEntry: false });
  const { birthtimeMs, ctimeMs } = lstatSync(folder);
  if (firstStamp && (birthtimeMs || ctimeMs) >= firstStamp.mtimeMs) return false;
  // That release's code caches have no version in their names.
  return filesUnder(join(keelsonHome(), 'cache', 'code')).some(({ path }) => !basename(path).includes(CACHE_ENDING));
}
