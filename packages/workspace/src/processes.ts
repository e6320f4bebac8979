// The machine's processes, and whether one still lives.

import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { errnoOf } from '@keelson/protocol';

/** A process id means nothing without the start time: ids are used again. */
export interface Identity {
  pid: number;
  started: string;
}

export interface Process extends Identity {
  parent: number;
  /** Windows has no groups: there it is the process's own id. */
  group: number;
}

export const LINUX = process.platform === 'linux';
export const WINDOWS = process.platform === 'win32';

/** For files under /proc, which come and go, and may be another user's. */
export function orNothing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export const linesFrom = (program: string, args: string[]): string[] =>
  (
    spawnSync(program, args, {
      encoding: 'utf8',
      windowsHide: true,
      timeout: 20_000,
      env: { ...process.env, LC_ALL: 'C', TZ: 'UTC' },
    }).stdout ?? ''
  )
    .split(/\r?\n/)
    .map((line) => line.trim())
    .filter(Boolean);

export const linuxIds = (): number[] => readdirSync('/proc').map(Number).filter(Boolean);

function onLinux(pid: number): Process[] {
  const stat = orNothing(() => readFileSync(`/proc/${pid}/stat`, 'latin1'));
  const [state, parent, group, ...rest] = stat?.slice(stat.lastIndexOf(')') + 2).split(' ') ?? [];
  return state && state !== 'Z' ? [{ pid, parent: Number(parent), group: Number(group), started: rest[16] ?? '' }] : [];
}

/** Every living process, or just one. */
export function processes(only?: number): Process[] {
  if (LINUX) return (only === undefined ? linuxIds() : [only]).flatMap(onLinux);
  const filter = only === undefined ? '' : ` -Filter 'ProcessId=${only}'`;
  const script = `Get-CimInstance Win32_Process${filter} | % { $_.ProcessId,$_.ParentProcessId,$_.ProcessId,'R',$_.CreationDate.Ticks -join ' ' }`;
  const lines = WINDOWS
    ? linesFrom('powershell', ['-NoProfile', '-NonInteractive', '-Command', script])
    : linesFrom('ps', [
        ...(only === undefined ? ['-A'] : ['-p', String(only)]),
        ...['pid', 'ppid', 'pgid', 'state', 'lstart'].flatMap((field) => ['-o', `${field}=`]),
      ]);
  return lines.flatMap((line) => {
    const [pid, parent, group, state = '', ...started] = line.split(/\s+/);
    return state.startsWith('Z')
      ? []
      : { pid: Number(pid), parent: Number(parent), group: Number(group), started: started.join(' ') };
  });
}

export const identityOf = (pid: number): Identity => ({ pid, started: processes(pid)[0]?.started ?? '' });

/** Process ids compare only within one namespace, and Linux sandboxes make their own. */
export const processSpace = (): string =>
  LINUX ? (orNothing(() => readlinkSync('/proc/self/ns/pid').slice(5, -1)) ?? 'unknown') : process.platform;

/** Without `started` it starts no program to find out, but takes a later process with that id for the same. */
export function isAlive({ pid, started }: { pid: number; started?: string }): boolean {
  if (started !== undefined) return processes(pid)[0]?.started === started;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) === 'EPERM';
  }
}
