// The machine's processes, as far as it takes to know which of them the spool started.
import { readdirSync, readlinkSync } from 'node:fs';
import type { Identity } from '@keelson/workspace/processes';
import { linuxIds, orNothing, type Process, processes, WINDOWS } from '@keelson/workspace/processes';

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
