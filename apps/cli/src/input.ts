// Plain reads of stdin: making Node's stream would cost a hook several milliseconds.
import { builtIn } from './node.ts';

const { readSync } = builtIn<typeof import('node:fs')>('node:fs');

export const MAX_PAYLOAD_MEGABYTES = 16;
const CHUNK_BYTES = 32 * 1024;

/** Repeats a call on a non-blocking pipe until the other side is ready. Zero when there is no other side. */
export function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return 0;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Undefined past the limit. The rest is then read and dropped, so that the writer does not fail on a closed pipe. */
export function readInput(limitMegabytes: number): Buffer | undefined {
  const limit = limitMegabytes * 1024 * 1024;
  let bytes = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  let total = 0;
  for (let read = -1; read !== 0 && total < limit * 64; total += read) {
    if (total === bytes.length && total <= limit) bytes = Buffer.concat([bytes], total * 4);
    const at = total > limit ? 0 : total;
    read = whenReady(() => readSync(0, bytes, at, bytes.length - at, null));
  }
  return total > limit ? undefined : bytes.subarray(0, total);
}
