// A project's hooks are committed and shared, so they name no path of one machine. They start the launcher, which does.
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { readText } from '@keelson/workspace';
import { keelsonHome } from './homes.ts';

export const binFolder = (): string => join(keelsonHome(), 'bin');

export const launcherFile = (): string => join(binFolder(), 'keelson');

export const quoted = (path: string): string => `'${path.replaceAll("'", `'\\''`)}'`;

/** The launcher is sourced, which spares a second shell. For a teammate without Keelson, the command does nothing. */
export const launchCommand = (args: string): string =>
  `k="\${KEELSON_HOME:-$HOME/.keelson}/bin/keelson"; set -- ${args}; [ -f "$k" ] && . "$k"; command -v keelson >/dev/null || exit 0; exec keelson "$@"`;

/**
 * Node spends a tenth of its start on a new seed for its hash tables, which defends a server against crafted keys, and on
 * threads. A hook needs neither. The first flag is V8's own, so they are used only if this Node takes them.
 */
function hookFlags(): string {
  const flags = ['--no-rehash-snapshot', '--v8-pool-size=1'];
  return spawnSync(process.execPath, [...flags, '-e', '0'], { stdio: 'ignore' }).status === 0 ? flags.join(' ') : '';
}

/** They name Node by its whole path, since an editor's PATH often lacks a version manager's. */
export function launchers(entry: string): { path: string; text: string }[] {
  const path = launcherFile();
  const script = [
    '#!/bin/sh',
    `node=${quoted(process.execPath)}`,
    `entry=${quoted(entry)}`,
    `[ "$1" = hook ] && flags=${quoted(hookFlags())} || flags=`,
    '[ -x "$node" ] || node=node flags=',
    `[ -f "$entry" ] || { echo "Keelson is no longer in "${quoted(dirname(entry))}". Install it and run keelson init again." >&2; exit 1; }`,
    'exec "$node" $flags "$entry" "$@"',
  ];
  const batch = { path: `${path}.cmd`, text: `@"${process.execPath}" "${entry}" %*\r\n` };
  return [{ path, text: `${script.join('\n')}\n` }, ...(process.platform === 'win32' ? [batch] : [])];
}

/** What the installed launcher starts. Undefined when there is none. */
export function readLauncher(): { node: string; entry: string } | undefined {
  const script = readText(launcherFile()) ?? '';
  const [node, entry] = ['node', 'entry'].map((name) =>
    new RegExp(`^${name}='(.*)'$`, 'm').exec(script)?.[1]?.replaceAll(`'\\''`, "'"),
  );
  return node && entry ? { node, entry } : undefined;
}
