// V8 reserves 10 GB of address space for each WebAssembly memory, which `ulimit -v` refuses. The flag that makes it
// check bounds in code works only as Node starts, so a command under such a limit starts itself again.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';

const FLAG = '--disable-wasm-trap-handler';
/** A parser for each of a few threads, and the rest of the process. */
const ENOUGH_BYTES = 128 * 2 ** 30;

export function needsRestart(): boolean {
  if (process.platform !== 'linux' || process.execArgv.includes(FLAG)) return false;
  try {
    const limit = /^Max address space +(\d+)/m.exec(readFileSync('/proc/self/limits', 'latin1'))?.[1];
    return Number(limit) < ENOUGH_BYTES && process.allowedNodeEnvironmentFlags.has(FLAG);
  } catch {
    // A sandbox may have no /proc.
    return false;
  }
}

export async function restart(): Promise<never> {
  const child = spawn(process.execPath, [FLAG, ...process.execArgv, ...process.argv.slice(1)], { stdio: 'inherit' });
  // A terminal sends Ctrl-C to both, and a second one would cut the child's clean-up short.
  process.on('SIGINT', () => process.stdin.isTTY || child.kill('SIGINT'));
  for (const signal of ['SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  const [status, signal] = (await once(child, 'exit')) as [number | null, NodeJS.Signals];
  return process.exit(status ?? 128 + constants.signals[signal]);
}
