// A hook never waits for the graph: it starts a process that builds it, and goes on.

import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { privateFolder, readVersioned, writeAtomically } from '@keelson/workspace';
import { hasOwnGraph, storePath } from './store/place.ts';

const VERSION = 1;
/** One build is given this long, so that a busy session starts no second beside it. */
const BUILD_MS = 2 * 60_000;

/** `stamp` changes when git's index does: on a pull, a checkout or a commit. */
export function buildInBackground(project: string, stamp: string, env: NodeJS.ProcessEnv): void {
  const file = storePath(project, 'started.json');
  const last = readVersioned<{ stamp: string; at: number }>(file, VERSION);
  const isOver = !last || Date.now() - last.at > BUILD_MS;
  if (!isOver || (last?.stamp === stamp && hasOwnGraph(project))) return;
  privateFolder(project, 'cache');
  writeAtomically(file, JSON.stringify({ v: VERSION, stamp, at: Date.now() }));
  const args = [process.argv[1] ?? '', '-C', project, 'graph', 'build', '--cache-only'];
  // On Windows, a process holds on to the folder that it runs in.
  const child = spawn(process.execPath, args, {
    cwd: tmpdir(),
    env,
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  // Without it there are no hints, and any command that needs the graph builds it.
  child.on('error', () => {}).unref();
}
