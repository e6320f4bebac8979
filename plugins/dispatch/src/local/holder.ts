// The temp folder that holds a command's copies, and the claim by which a later command knows it for abandoned.
import { mkdirSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import type { Workspace } from '@keelson/plugin-kit';
import { errnoOf } from '@keelson/protocol';
import { beat, isPresent, type Presence, privateFolder, readVersioned, uniqueSuffix } from '@keelson/workspace';
import { identityOf, processSpace } from '@keelson/workspace/processes';
import { salvage } from './slot.ts';

export interface Holder {
  folder: string;
  release(): void;
}

interface Claim extends Presence {
  v: 1;
  folder: string;
}

/** A path from a log or a claim is made or removed only if it is named as Keelson names them. */
const NAME = /^keelson-run-\d+-[a-z\d]+$/;

export const newHolderPath = (): string => join(realpathSync.native(tmpdir()), `keelson-run-${uniqueSuffix()}`);

export const isHolderPath = (folder: string): boolean => NAME.test(basename(folder));

const claimsOf = ({ project }: Workspace): string => join(privateFolder(project, 'state'), 'dispatch');

/** Undefined when a living process has the folder. */
export function hold(workspace: Workspace, folder: string): Holder | undefined {
  const file = join(claimsOf(workspace), `${basename(folder)}.json`);
  const claim: Claim = {
    v: 1,
    folder,
    pid: process.pid,
    space: processSpace(),
    since: identityOf(process.pid).started,
  };
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(file, JSON.stringify(claim), { flag: 'wx' });
  } catch (error) {
    if (errnoOf(error) === 'EEXIST') return undefined;
    throw error;
  }
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(dirname(folder), { recursive: true });
  mkdirSync(folder, { mode: 0o700 });
  const stopBeating = beat(file);
  return {
    folder,
    release() {
      stopBeating();
      remove(folder, file);
    },
  };
}

/** Removes what killed commands have left, once the work in it is kept as patches. */
export function sweep(workspace: Workspace): void {
  const claims = claimsOf(workspace);
  mkdirSync(claims, { recursive: true });
  for (const file of readdirSync(claims).map((name) => join(claims, name))) {
    const claim = readVersioned<Claim>(file, 1);
    if (!claim || !isHolderPath(claim.folder)) rmSync(file, { force: true });
    else if (!isPresent(claim, file)) {
      salvage(workspace, claim.folder);
      const scratch = dirname(workspace.objects);
      for (const name of readdirSync(scratch)) {
        if (name.includes(`-${claim.pid}-`)) rmSync(join(scratch, name), { force: true });
      }
      remove(claim.folder, file);
    }
  }
}

function remove(folder: string, claim: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    rmSync(claim, { force: true });
  } catch {
    // Something still has a file open. The claim stays, so the next run tries again.
  }
}
