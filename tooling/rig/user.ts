// A user with a home folder of their own, for tests of what an install leaves behind.
import { lstatSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { keelson } from './keelson.ts';
import { type Files, scratchFolder } from './scratch.ts';

export const ALL_HOSTS = ['claude', 'codex', 'copilot', 'cursor', 'gemini', 'openclaw'].flatMap((host) => [
  '--host',
  host,
]);

/** Every folder, link and file, with its mode and bytes. Git's own files and Keelson's home are left out. */
export function contentsOf(root: string, inside = ''): Record<string, string> {
  const entries = readdirSync(join(root, inside)).flatMap((name) => {
    const [path, full] = [inside + name, join(root, inside, name)];
    if (name === '.git' || (path === '.keelson' && basename(root).startsWith('home'))) return [];
    const stats = lstatSync(full);
    if (stats.isDirectory()) return [[`${path}/`, ''], ...Object.entries(contentsOf(root, `${path}/`))];
    return [[path, stats.isSymbolicLink() ? readlinkSync(full) : `${stats.mode} ${readFileSync(full, 'latin1')}`]];
  });
  return Object.fromEntries(entries);
}

/** Their PATH holds the system's programs and only these others, so no host of this machine is ever found. */
export function newUser(files: Files = {}, programs: Record<string, string | undefined> = {}) {
  const [home, bin] = [scratchFolder(files, "home o'mine [1] "), scratchFolder({}, 'bin-')];
  for (const [name, path] of Object.entries(programs)) if (path) symlinkSync(path, join(bin, name));
  const PATH = process.platform === 'win32' ? (process.env.PATH ?? '') : `${bin}:/usr/bin:/bin`;
  const env = { HOME: home, USERPROFILE: home, PATH };
  const run = (cwd: string, ...args: string[]) => keelson(cwd, [...args, '--json'], { env });
  return {
    home,
    env,
    run,
    init: (cwd: string, ...flags: string[]) => run(cwd, 'init', '--yes', ...flags),
    uninstall: (cwd: string, ...flags: string[]) => run(cwd, 'uninstall', '--yes', ...flags),
  };
}
