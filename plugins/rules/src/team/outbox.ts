// Accepted changes to the team's library, from their acceptance until the team has merged them.
import { join } from 'node:path';
import { KeelsonError } from '@keelson/plugin-kit';
import { slugOf } from '@keelson/plugin-kit/text';
import { uniqueSuffix } from '@keelson/workspace';
import { type Draft, Shelf } from '../drafts/store.ts';
import { teamFolder } from '../library/places.ts';
import { messages } from '../messages.ts';
import type { Setting } from '../options.ts';

export interface Outgoing extends Draft {
  branch: string;
  /** The last commit that the remote took. */
  commit?: string;
  /** The branch holds the change as it is now. */
  pushed: boolean;
}

export const outboxIn = (folder: string): Shelf<Outgoing> => new Shelf(join(folder, 'outbox'));

export function requireTeam(setting: Setting): string {
  const folder = teamFolder(setting);
  if (!folder) throw new KeelsonError(messages.noRemote());
  return folder;
}

/** A second change to a file joins the branch of the first. */
export function enqueue(draft: Draft, setting: Setting): void {
  const outbox = outboxIn(requireTeam(setting));
  const paths = draft.files.map(({ path }) => path);
  const related = outbox.all().filter(({ files }) => files.some(({ path }) => paths.includes(path)));
  const files = new Map(related.flatMap((earlier) => earlier.files).map((file) => [file.path, file]));
  for (const file of draft.files) files.set(file.path, { ...file, before: (files.get(file.path) ?? file).before });
  const branch = `keelson/${slugOf(draft.id.replace(/\.md$/i, '')) || 'rule'}-${uniqueSuffix().slice(-5)}`;
  const [first, ...others] = related;
  const { description } = draft;
  outbox.put({ ...(first ?? { ...draft, branch }), description, files: [...files.values()], pushed: false });
  for (const joined of others) outbox.remove(joined);
}
