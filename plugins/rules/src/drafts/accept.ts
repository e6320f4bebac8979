// A person's yes to a draft.
import { rmSync } from 'node:fs';
import { KeelsonError } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { readText, writeAtomically } from '@keelson/workspace';
import type { LibraryName } from '../library/places.ts';
import { normal } from '../library/resource.ts';
import { messages } from '../messages.ts';
import type { Setting } from '../options.ts';
import { teamFiles } from '../team/cache.ts';
import { enqueue } from '../team/outbox.ts';
import { fileInLibrary } from './paths.ts';
import { rebase } from './rebase.ts';
import { draftNamed, removeDraft } from './store.ts';

export interface Acceptance {
  id?: string;
  /** For a new file. Any other stays in the library that has it. */
  to?: LibraryName;
  /** The draft wins over whatever has changed since it was written. */
  force?: boolean;
}

export interface Accepted {
  id: string;
  library: LibraryName;
  files: string[];
}

function readerOf(library: LibraryName, setting: Setting): (path: string) => string | null {
  const team = library === 'team' ? teamFiles(setting, []) : undefined;
  return (path) => {
    const text = team ? team.get(path) : readText(fileInLibrary(setting.project, path));
    return text === undefined ? null : normal(text);
  };
}

export function accept({ id, to, force }: Acceptance, setting: Setting): Accepted {
  const { project } = setting;
  const draft = draftNamed(project, id);
  if (to && to !== draft.library && draft.op !== 'create') throw new KeelsonError(messages.staysPut({ id: draft.id }));
  const library = to ?? draft.library;
  const present = readerOf(library, setting);
  const wanted = draft.files.map((file) => (force ? { ...file, before: present(file.path) } : file));
  const { files, conflicts } = rebase(wanted, present);
  if (conflicts[0]) throw new KeelsonError(messages.draftConflicts({ id: draft.id, ...conflicts[0] }));

  if (library === 'team') enqueue({ ...draft, library, files }, setting);
  else {
    // A rename writes before it removes, so that a failure loses nothing.
    for (const { path, after } of files.toReversed()) {
      if (after === null) rmSync(fileInLibrary(project, path));
      else writeAtomically(fileInLibrary(project, path), after);
    }
  }
  removeDraft(project, draft);
  return { id: draft.id, library, files: draft.files.map(({ path }) => path) };
}

export const acceptedWords = ({ id, library }: Accepted): Message =>
  library === 'team' ? messages.acceptedForTeam({ id }) : messages.accepted({ id });
