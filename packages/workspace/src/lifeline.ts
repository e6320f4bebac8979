// Ties a command's processes to this one, so that they end even when this one is killed.
import type { ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { uniqueSuffix } from './files.ts';

const PATIENCE_MS = 3_000;

/** Agents start their shells in sessions of their own, out of the group's reach. Those still inherit the mark, `$1`. */
const MARKED =
  process.platform === 'linux'
    ? 'grep -las "$1=" /proc/[0-9]*/environ | cut -d/ -f3'
    : `ps -xEww -o pid=,command= | awk -v m="$1" 'index($0, m "=") { print $1 }'`;

/** A watcher in the command's group waits for descriptor 3 to close, which the system does however this process ends. */
const SCRIPT = `( (trap '' INT TERM HUP; read _ <&3
for _ in 1 2 3; do marked=$(${MARKED}); [ -n "$marked" ] || break; kill -9 $marked; done
kill -9 0) >/dev/null 2>&1 & )
export "$1=1"; exec /bin/sh -c "$0" 3<&-`;

/**
 * From now on, every command of this process gets a lifeline. It is a pipe, which some agent sandboxes break, so it is
 * only for commands that a person starts. The switch is in the environment, which all bundles of one process share.
 */
export function useLifelines(): void {
  process.env.KEELSON_LIFELINES = String(process.pid);
}

export const usesLifelines = (): boolean =>
  process.platform !== 'win32' && process.env.KEELSON_LIFELINES === String(process.pid);

/** The arguments of `/bin/sh`. */
export const withLifeline = (command: string): string[] => [
  '-c',
  SCRIPT,
  command,
  `KEELSON_STARTED_${uniqueSuffix().replace('-', '_')}`,
];

/** Has the watcher end every process of the command, and waits for that. */
export async function cutLifeline(child: ChildProcess): Promise<void> {
  const line = child.stdio[3] as Socket | null | undefined;
  if (!line || line.destroyed) return;
  await new Promise<void>((resolve) => {
    const timer = setTimeout(() => line.destroy(), PATIENCE_MS);
    line.on('error', () => {}).once('close', () => resolve(clearTimeout(timer)));
    line.resume().end();
  });
}
