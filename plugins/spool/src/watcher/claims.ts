// A job runs at most once: it is taken by a rename, and marked before anything of it starts.
import { appendFileSync, existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { spoolResult } from '@keelson/contracts/spool';
import { textOf } from '@keelson/plugin-kit';
import { readVersioned, writeAtomically } from '@keelson/workspace';
import { orNothing } from '@keelson/workspace/processes';
import { messages } from '../messages.ts';
import { inState, outFile, STATE_VERSION } from '../places.ts';
import { removeResult, writeResult } from '../results.ts';
import { Families } from './families.ts';
import type { Input } from './inbox.ts';

export interface Claim extends Input {
  /** Holds the input, and what a compiler makes of it. */
  folder: string;
  startedAt: string;
}

const folderOf = (root: string, id: string): string => inState(root, 'running', id);
export const inputOf = ({ folder }: Pick<Claim, 'folder'>): string => join(folder, 'input');

export const claimedIds = (root: string): string[] => orNothing(() => readdirSync(inState(root, 'running'))) ?? [];

/** Undefined when the input has gone or changed since it was found whole. */
export function claim(root: string, input: Input): Claim | undefined {
  const taken = { ...input, folder: folderOf(root, input.id), startedAt: new Date().toISOString() };
  writeAtomically(join(taken.folder, 'claim.json'), JSON.stringify({ v: STATE_VERSION, ...taken }));
  const moved = orNothing(() => {
    if (lstatSync(input.file).ctimeMs !== input.changedAt) return false;
    renameSync(input.file, inputOf(taken));
    return true;
  });
  if (moved) removeResult(root, input.id);
  else release(taken);
  return moved ? taken : undefined;
}

export const markBegun = ({ folder }: Claim): void => appendFileSync(join(folder, 'begun'), '');

export const release = ({ folder }: Pick<Claim, 'folder'>): void =>
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });

/** After a watcher has gone: ends what it left running, and gives each job that it held its result or its place back. */
export function recover(root: string): void {
  new Families(root).endAll();
  for (const id of claimedIds(root)) {
    const folder = folderOf(root, id);
    const held = readVersioned<Claim>(join(folder, 'claim.json'), STATE_VERSION);
    if (held && !existsSync(join(folder, 'begun'))) {
      mkdirSync(dirname(held.file), { recursive: true });
      if (existsSync(inputOf(held)) && !existsSync(held.file)) renameSync(inputOf(held), held.file);
    } else if (held && !(spoolResult(root, id) && existsSync(outFile(root, id, 'json')))) {
      const { kind, startedAt } = held;
      const ended = new Date();
      mkdirSync(dirname(outFile(root, id, 'err')), { recursive: true });
      appendFileSync(outFile(root, id, 'err'), `${textOf(messages.interrupted())}\n`);
      const times = { startedAt, endedAt: ended.toISOString(), durationMs: ended.getTime() - Date.parse(startedAt) };
      writeResult(root, { id, kind, exitCode: null, timedOut: false, error: 'interrupted', ...times });
    }
    release({ folder });
  }
}
