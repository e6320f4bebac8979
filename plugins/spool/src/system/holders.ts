// Which processes hold a port, or still write to a file.
import { constants, readFileSync, renameSync } from 'node:fs';
import { LINUX, linesFrom, orNothing, WINDOWS } from '@keelson/workspace/processes';
import { descriptors } from './processes.ts';

const LISTENING = '0A';

/** An id of 0 stands for a listener that this user may not see. */
export function listenersOn(port: number): number[] {
  if (WINDOWS) {
    const rows = linesFrom('netstat', ['-ano']).map((line) => line.split(/\s+/));
    const listening = rows.filter(
      ([kind, local, remote]) => kind === 'TCP' && local?.endsWith(`:${port}`) && remote?.endsWith(':0'),
    );
    return [...new Set(listening.map((row) => Number(row.at(-1))))];
  }
  if (!LINUX) return linesFrom('lsof', ['-nP', '-t', `-iTCP:${port}`, '-sTCP:LISTEN']).map(Number);
  const sockets = ['tcp', 'tcp6']
    .flatMap((table) => orNothing(() => readFileSync(`/proc/net/${table}`, 'latin1').split('\n')) ?? [])
    .map((line) => line.trim().split(/\s+/))
    .filter(([, local, , state]) => state === LISTENING && Number.parseInt(local?.split(':')[1] ?? '', 16) === port)
    .map((row) => `socket:[${row[9]}]`);
  if (sockets.length === 0) return [];
  const pids = descriptors((target) => sockets.includes(target)).map(({ pid }) => pid);
  return pids.length > 0 ? [...new Set(pids)] : [0];
}

/** Those of `files`, by real path, that some process has open for writing. */
export function beingWritten(files: string[]): Set<string> {
  // Windows refuses to rename a file that most programs have open.
  if (WINDOWS) return new Set(files.filter((file) => !orNothing(() => renameSync(file, file) ?? true)));
  if (!LINUX) {
    const fields = linesFrom('lsof', ['-F', 'an', '--', ...files]);
    return new Set(fields.flatMap((field, at) => (/^a[wu]/.test(fields[at - 1] ?? '') ? field.slice(1) : [])));
  }
  const wanted = new Set(files);
  const writing = descriptors((target) => wanted.has(target)).filter(({ pid, fd }) => {
    const flags = /^flags:\s*(\d+)/m.exec(
      orNothing(() => readFileSync(`/proc/${pid}/fdinfo/${fd}`, 'latin1')) ?? '',
    )?.[1];
    return Number.parseInt(flags ?? '0', 8) & (constants.O_WRONLY | constants.O_RDWR);
  });
  return new Set(writing.map(({ target }) => target));
}

/** Linux only. It knows a server that left its job's group, as daemons do. */
export const carriesMark = (pid: number, mark: string): boolean =>
  LINUX && !!orNothing(() => readFileSync(`/proc/${pid}/environ`).includes(`${mark}\0`));
