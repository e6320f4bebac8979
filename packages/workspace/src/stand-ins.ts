// A file that is too large or too private to store is in a tree as a few bytes, which change when the file does.
import { accessSync, constants, type Stats } from 'node:fs';
import { readVersioned, writeAtomically } from './files.ts';

const VERSION = 1;
/** It begins with a NUL, so that every reader takes it for binary. */
const MARK = '\0keelson stand-in\n';
export const MAX_STAND_IN_BYTES = 100;

export const standInFor = ({ size, mtimeMs }: Stats): string => `${MARK}${size} ${mtimeMs}\n`;

export const isStandIn = (bytes: Buffer): boolean => bytes.toString('latin1', 0, MARK.length) === MARK;

/** By path, as git spells it in Latin-1: what `standInFor` says of the file while `blob` stands for it. */
export type StandIns = Map<string, { text: string; blob: string }>;

export const readStandIns = (file: string): StandIns =>
  new Map(readVersioned<{ files: StandIns }>(file, VERSION)?.files);

export const writeStandIns = (file: string, files: StandIns): void =>
  writeAtomically(file, JSON.stringify({ v: VERSION, files: [...files] }), 0o600);

export function isReadable(file: string | Buffer): boolean {
  try {
    accessSync(file, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
