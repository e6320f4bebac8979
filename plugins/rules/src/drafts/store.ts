// Changes to a library that nobody has accepted yet. They are kept with the project's state, where no agent may write.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { KeelsonError, type Project } from '@keelson/plugin-kit';
import { privateFolder, readVersioned, sha256, writeAtomically } from '@keelson/workspace';
import type { LibraryName } from '../library/places.ts';
import { messages } from '../messages.ts';

const VERSION = 1;

/** Null is no file. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
}

export interface Draft {
  /** That of the resource. There is one draft for each. */
  id: string;
  op: 'create' | 'update' | 'rename' | 'delete';
  library: LibraryName;
  description?: string;
  files: FileChange[];
}

/** One JSON file for each draft, in one folder. */
export class Shelf<Item extends Draft> {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  all(): Item[] {
    const names = existsSync(this.#folder) ? readdirSync(this.#folder).filter((name) => name.endsWith('.json')) : [];
    const items = names.flatMap((name) => readVersioned<{ item: Item }>(join(this.#folder, name), VERSION)?.item ?? []);
    return items.sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  put(item: Item): void {
    // As bytes, since a draft is the text of one of the user's files, which must come back as it was.
    writeAtomically(this.#fileOf(item), Buffer.from(JSON.stringify({ v: VERSION, item })));
  }

  remove(item: Draft): void {
    rmSync(this.#fileOf(item), { force: true });
  }

  #fileOf({ id }: Draft): string {
    return join(this.#folder, `${sha256(id).slice(0, 16)}.json`);
  }
}

const shelfOf = ({ root }: Project): Shelf<Draft> => new Shelf(join(root, '.keelson', 'state', 'rules', 'drafts'));

export const draftsIn = (project: Project): Draft[] => shelfOf(project).all();

export function saveDraft(project: Project, draft: Draft): void {
  privateFolder(project.root, 'state');
  shelfOf(project).put(draft);
}

export const removeDraft = (project: Project, draft: Draft): void => shelfOf(project).remove(draft);

export const findDraft = (project: Project, id: string): Draft | undefined =>
  draftsIn(project).find((draft) =>
    [draft.id, ...draft.files.map(({ path }) => path)].some((path) => path === id || path === `${id}.md`),
  );

/** Without an id, the only one. */
export function draftNamed(project: Project, id: string | undefined): Draft {
  const drafts = draftsIn(project);
  const found = id ? findDraft(project, id) : drafts.length === 1 ? drafts[0] : undefined;
  if (found) return found;
  const known = drafts.map((draft) => draft.id).join(', ');
  throw new KeelsonError(known ? messages.whichDraft({ known }) : messages.noDrafts());
}
