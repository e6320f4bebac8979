// How long each hook of a run took. It is a measurement and no fact, so it is not logged.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '@keelson/workspace';

/** One number of milliseconds a line. */
const fileIn = (runFolder: string): string => join(runFolder, 'hook-times.v1');

export function noteHookTime(runFolder: string, began: number): void {
  try {
    appendFileSync(fileIn(runFolder), `${Math.round((process.uptime() - began) * 1000)}\n`);
  } catch {
    // Never worth a hook's answer.
  }
}

export const hookTimesIn = (runFolder: string): number[] =>
  (readText(fileIn(runFolder))?.match(/^\d+$/gm) ?? []).map(Number);
