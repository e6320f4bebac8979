// A project's hooks are committed and shared, so they name no path of one machine. They start the launcher, which does.
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { readText } from '@keelson/workspace';
import { handoverScript } from './handover.ts';
import { binFolder } from './homes.ts';
import { QUICK_FLAGS } from './quick-start.ts';

export const launcherFile = (): string => join(binFolder(), 'keelson');

export const quoted = (path: string): string => `'${path.replaceAll("'", `'\\''`)}'`;

/** Most are V8's own, so they are used only if this Node takes them. */
function hookFlags(): string {
  const { status } = spawnSync(process.execPath, [...QUICK_FLAGS, '-e', '0'], { stdio: 'ignore' });
  return status === 0 ? QUICK_FLAGS.join(' ') : '';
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
    // A server would otherwise grow by 36 MB of room for new objects.
    '[ "$1" = mcp ] && exec "$node" --max-semi-space-size=4 "$entry" "$@"',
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
