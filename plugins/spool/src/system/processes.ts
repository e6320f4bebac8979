// The machine's processes, as far as it takes to know which of them the spool started.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import type { Identity } from '../places.ts';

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

const linuxIds = (): number[] => readdirSync('/proc').map(Number).filter(Boolean);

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

export const isAlive = ({ pid, started }: Identity): boolean => processes(pid)[0]?.started === started;

/** What came of a process: itself, its group and their descendants. Nothing, once its id has gone to another. */
export function familyOf({ pid, started }: Identity, all = processes()): Process[] {
  const holder = all.find((each) => each.pid === pid);
  if (holder && holder.started !== started) return [];
  const family = new Set(
    all.filter((each) => each.group === pid || (WINDOWS && each.parent === pid && isLater(each, started))),
  );
  for (const member of family) {
    for (const each of all) if (each.parent === member.pid && isLater(each, member.started)) family.add(each);
  }
  return [...family];
}

/** Windows keeps a dead parent's id on its children, and then gives that id to another process. */
const isLater = (child: Process, started: string): boolean =>
  !WINDOWS || (started !== '' && Number(child.started) >= Number(started));

export const send = (pid: number, signal: NodeJS.Signals): void => void orNothing(() => process.kill(pid, signal));

export function endFamily(leader: Identity): void {
  const family = familyOf(leader);
  // The group too, for a child that was born after the look.
  if (!WINDOWS && family.some(({ group }) => group === leader.pid)) send(-leader.pid, 'SIGKILL');
  for (const { pid } of family) send(pid, 'SIGKILL');
}

/** Linux only: each open descriptor whose target `wanted` accepts. */
export function descriptors(wanted: (target: string) => boolean): { pid: number; fd: string; target: string }[] {
  return linuxIds().flatMap((pid) =>
    (orNothing(() => readdirSync(`/proc/${pid}/fd`)) ?? []).flatMap((fd) => {
      const target = orNothing(() => readlinkSync(`/proc/${pid}/fd/${fd}`));
      return target !== undefined && wanted(target) ? { pid, fd, target } : [];
    }),
  );
}
