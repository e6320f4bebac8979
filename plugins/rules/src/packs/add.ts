import { existsSync } from 'node:fs';
import type { Project } from '@keelson/plugin-kit';
import { writeAtomically } from '@keelson/workspace';
import { fileInLibrary } from '../drafts/paths.ts';
import { GM } from './gm.ts';

const PACKS = { gm: GM };

/** Copies a pack into the project's library, where a team can edit or delete each rule. It overwrites none. */
export function addPack(name: keyof typeof PACKS, project: Project): { added: string[]; kept: string[] } {
  const [added, kept]: [string[], string[]] = [[], []];
  for (const [file, text] of Object.entries(PACKS[name])) {
    const id = `${name}/${file}`;
    const path = fileInLibrary(project, id);
    (existsSync(path) ? kept : added).push(id);
    if (added.includes(id)) writeAtomically(path, text);
  }
  return { added, kept };
}
