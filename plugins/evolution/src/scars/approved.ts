// A scar is approved when its file is in the project.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, type Text, type Workspace } from '@keelson/plugin-kit';
import { isKeelsonError } from '@keelson/protocol';
import { decodeText, readText } from '@keelson/workspace';
import { messages } from '../messages.ts';
import { SCARS } from '../records.ts';
import { fileOf, parseScar, type Scar } from './file.ts';

const MAX_BYTES = 64 * 1024;

const idOf = (name: string): string | undefined => /^(?!readme\.)([^/]+)\.md$/i.exec(name)?.[1];

/** A file that cannot be used is one warning, and hides no other. */
export function approvedScars(root: string, warnings: Text[] = []): Scar[] {
  const folder = join(root, SCARS);
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  return names.flatMap((name) => {
    const [id, path, file] = [idOf(name), join(folder, name), `${SCARS}/${name}`];
    try {
      if (id && statSync(path).size <= MAX_BYTES) return parseScar(id, readText(path) ?? '');
      if (id) warnings.push(messages.scarTooLarge({ file }));
    } catch (error) {
      warnings.push(isKeelsonError(error) ? error.text : messages.unreadableScar({ file, cause: causeOf(error) }));
    }
    return [];
  });
}

/** An agent answers to the scars that it found, whatever its change has made of them. */
export function scarsAsFound(workspace: Workspace, base: string, changed: string[]): Scar[] {
  const altered = changed.flatMap((path) => (path.startsWith(`${SCARS}/`) && idOf(path.slice(SCARS.length + 1))) || []);
  const before = altered.flatMap((id) => {
    try {
      return parseScar(id, decodeText(workspace.git(['cat-file', 'blob', `${base}:${fileOf(id)}`])));
    } catch (error) {
      // The change added it, or it was of no use before either.
      if (isKeelsonError(error)) return [];
      throw error;
    }
  });
  return [...before, ...approvedScars(workspace.project).filter(({ id }) => !altered.includes(id))];
}
