// A project's hooks are committed and shared, so they name no path of one machine. They start the launcher, which does.
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { readText } from '@keelson/workspace';
import { handoverScript } from './handover.ts';
import { keelsonHome } from './homes.ts';

export const binFolder = (): string => join(keelsonHome(), 'bin');

export const launcherFile = (): string => join(binFolder(), 'keelson');

export const quoted = (path: string): string => `'${path.replaceAll("'", `'\\''`)}'`;

/**
 * Node spends a tenth of its start on a new seed for its hash tables, which defends a server against crafted keys, and on
 * threads. A hook needs neither. The first flag is V8's own, so they are used only if this Node takes them.
 */
function hookFlags(): string {
  const flags = ['--no-rehash-snapshot', '--v8-pool-size=1'];
  return spawnSync(process.execPath, [...flags, '-e', '0'], { stdio: 'ignore' }).status === 0 ? flags.join(' ') : '';
}

/** `cmd` takes `%` for a variable, and reads its file in an old code page until it is told otherwise. */
export function batchFile(node: string, entry: string): string {
  const line = `@"${node}" "${entry}"`.replaceAll('%', '%%');
  return `${/[^ -~]/.test(line) ? '@chcp 65001 >nul\r\n' : ''}${line} %*\r\n`;
}

/** They name Node by its whole path, since an editor's PATH often lacks a version manager's. */
export function launchers(entry: string): { path: string; text: string }[] {
  const path = launcherFile();
  // A committed hook may source this in zsh, which would not split a variable that held the flags.
  const start = `"$node" ${hookFlags()} "$entry"`;
  const script = [
    '#!/bin/sh',
    `node=${quoted(process.execPath)}`,
    `entry=${quoted(entry)}`,
    `[ -f "$entry" ] || { echo "Keelson is no longer in "${quoted(dirname(entry))}". Install it and run keelson init again." >&2; exit 1; }`,
    '[ -x "$node" ] || exec node "$entry" "$@"',
    '[ "$1" = hook ] || exec "$node" "$entry" "$@"',
    handoverScript(start),
    `exec ${start} "$@"`,
  ];
  const batch = { path: `${path}.cmd`, text: batchFile(process.execPath, entry) };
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
