// A plan as the user reads it before agreeing: a line for each file, and the diff on request.
import { dirname, isAbsolute, join } from 'node:path';
import type { Project } from '@keelson/contracts/kernel';
import { shownPath } from '@keelson/plugin-kit/install';
import { type Colour, paint } from '@keelson/plugin-kit/text';
import { textOf } from '@keelson/protocol';
import { redact } from '@keelson/workspace';
import { createPatch, diffLines, FILE_HEADERS_ONLY } from 'diff';
import { messages } from './messages.ts';
import type { Change } from './plan.ts';

const OF_FOLDER = { create: messages.ownCreated, update: messages.ownUpdated, delete: messages.ownDeleted };
const OF_FILE = { create: messages.created, update: messages.updated, delete: messages.deleted };
const COLOURS: Record<string, Colour> = { '+': 'green', '-': 'red', '@': 'dim' };

/** What Keelson puts into the user's files, each known by the lines that change. */
const PARTS = [
  [/\bkeelson hook\b/, messages.partHooks],
  [/\bmcp\b/, messages.partServer],
  [/<!-- keelson:begin/, messages.partInstructions],
] as const;

export const actionOf = ({ before, after }: Change): keyof typeof OF_FILE =>
  after ? (before ? 'update' : 'create') : 'delete';

export const diffOf = ({ name, from, to }: Change): string =>
  redact(createPatch(name, from, to, undefined, undefined, { context: 1, headerOptions: FILE_HEADERS_ONLY }));

/** Of the user's own files. A file that is all Keelson's is not worth their time. */
export const diffsOf = (changes: Change[]): string[] =>
  changes
    .filter(({ own }) => !own)
    .flatMap((change) => diffOf(change).split(/\r?\n/))
    .map((line) => {
      const colour = COLOURS[line[0] ?? ''];
      return colour ? paint(colour, line) : line;
    });

function lineOf(change: Change, project: Project): string {
  const hunks = diffLines(change.from, change.to).filter(({ added, removed }) => added || removed);
  const count = (side: 'added' | 'removed'): number =>
    hunks.reduce((sum, hunk) => sum + (hunk[side] ? hunk.count : 0), 0);
  const parts = PARTS.flatMap(([mark, name]) => (hunks.some(({ value }) => mark.test(value)) ? textOf(name()) : []));
  const size = [count('added') > 0 && `+${count('added')}`, count('removed') > 0 && `-${count('removed')}`];
  const about = [...parts, size.filter(Boolean).join(' ')].join(', ');
  const file = isAbsolute(change.name) ? shownPath({ project }, change.name) : change.name;
  return textOf(OF_FILE[actionOf(change)]({ file, about }));
}

/** The user's own files one by one, and Keelson's by the folder. */
export function listOf(changes: Change[], project: Project): string[] {
  const lines: string[] = [];
  const counts = new Map<string, { action: keyof typeof OF_FOLDER; folder: string; count: number }>();
  for (const change of changes) {
    if (change.own) {
      const [action, folder] = [actionOf(change), groupOf(shownPath({ project }, change.path))];
      counts.set(action + folder, { action, folder, count: (counts.get(action + folder)?.count ?? 0) + 1 });
      continue;
    }
    lines.push(lineOf(change, project));
    const given = isAbsolute(change.name) ? change.name : join(project.root, change.name);
    if (given !== change.path) lines.push(textOf(messages.linked({ file: change.name, target: change.path })));
  }
  return [...lines, ...[...counts.values()].map(({ action, ...group }) => textOf(OF_FOLDER[action](group)))];
}

/** Each skill has a folder of its own, which would be a line each. */
const groupOf = (path: string): string => /^.*[\\/]skills(?=[\\/])/.exec(path)?.[0] ?? dirname(path);
