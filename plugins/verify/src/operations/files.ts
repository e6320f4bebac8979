import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { causeOf, KeelsonError } from '@keelson/plugin-kit';
import { redact, requireInside } from '@keelson/workspace';
import { messages } from '../messages.ts';

/** Writes in place rather than by a rename: the path may be a link, a device, or a file that CI is watching. */
export function writeOutput(file: string, text: string): void {
  requireInside(resolve(file));
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, redact(text.endsWith('\n') ? text : `${text}\n`));
  } catch (error) {
    throw new KeelsonError(messages.cannotWrite({ file, cause: causeOf(error).replace(/,.*/, '') }));
  }
}
