// The first release stamped none of its state. That state is the user's own where the home folder shows the release at work.
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder } from '@keelson/workspace';
import type { Consent } from './consent.ts';
import { keelsonHome } from './homes.ts';

/** That release wrote each code cache once, where later ones write it twice. */
function isReleasesCache(path: string): boolean {
  const bytes = readFileSync(path);
  return !bytes.subarray(0, bytes.length / 2).equals(bytes.subarray(bytes.length / 2));
}

/** Its hooks have run in the project, or its commands were in use and the folder is older than the first stamp. */
export function isFromRelease(folder: string, { config, stamped }: Consent): boolean {
  if (config !== undefined && !stamped) return true;
  const firstStamp = lstatSync(join(keelsonHome(), 'stamp'), { throwIfNoEntry: false });
  const { birthtimeMs, ctimeMs } = lstatSync(folder);
  if (firstStamp && (birthtimeMs || ctimeMs) >= firstStamp.mtimeMs) return false;
  return filesUnder(join(keelsonHome(), 'cache', 'code')).some(
    ({ path }) => !/\.\d+$/.test(path) && isReleasesCache(path),
  );
}
