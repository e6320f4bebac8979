import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';

export type Kind = 'prd' | 'mutables';

const FOLDERS = ['.gm', '.keelson'];
export const STATE_FOLDER = '.keelson/state/plan';
export const PLAN_FILES = FOLDERS.flatMap((folder) => [`${folder}/prd.yml`, `${folder}/mutables.yml`]);
export const JOURNALS = ['task_plan.md', 'findings.md', 'progress.md'];

/** A file that exists is never hidden by a `.gm` folder that came later. */
export const fileOf = (root: string, kind: Kind): string =>
  FOLDERS.map((folder) => `${folder}/${kind}.yml`).find((path) => existsSync(join(root, path))) ??
  `${existsSync(join(root, '.gm')) ? '.gm' : '.keelson'}/${kind}.yml`;

/** Changes whenever the file does, and costs no read. */
export function stampOf(root: string, kind: Kind): string {
  const file = fileOf(root, kind);
  const found = statSync(join(root, file), { throwIfNoEntry: false });
  return found ? `${file} ${found.ino} ${found.size} ${found.ctimeMs}` : '';
}

/** The plan and the spool are where witnessing is done, so they are never held, and never count as proof. */
export const isBookkeeping = (path: string): boolean => /^\.(gm|keelson)(\/|$)/i.test(path) || JOURNALS.includes(path);

export const TRACES = [STATE_FOLDER, ...PLAN_FILES, ...JOURNALS];

/** A project that has never planned gets no state of the plugin's. */
export const isPlanning = (root: string): boolean => TRACES.some((path) => existsSync(join(root, path)));
