// A project's memory as JSON Lines.
import { readFileSync, statSync } from 'node:fs';
import { causeOf, KeelsonError } from '@keelson/plugin-kit';
import { describeProblems } from '@keelson/protocol';
import { tokenize } from '@keelson/search';
import { decodeText } from '@keelson/workspace';
import * as z from 'zod/mini';
import { type Access, withStore } from './connection.ts';
import { disciplineNamed, isEnabled, setEnabled } from './disciplines.ts';
import { ownStores } from './memory.ts';
import { messages } from './messages.ts';
import { noteOf } from './note.ts';
import type { Entry } from './store.ts';

const VERSION = 1;
const MAX_BYTES = 256 * 1024 * 1024;
const STDIN = 0;

export type Line = Omit<Entry, 'at'> & { v: number; at: string; discipline?: string; disabled?: true };

export async function exportLines(access: Access): Promise<Line[]> {
  const stores: Line[][] = [];
  for (const name of ownStores(access.root)) {
    const entries = await withStore({ ...access, discipline: name }, (store) => store.entries());
    const about = name ? { discipline: name, ...(!isEnabled(access.root, name) && { disabled: true as const }) } : {};
    stores.push(
      entries.map(({ at, ...entry }) => ({ v: VERSION, ...entry, at: new Date(at).toISOString(), ...about })),
    );
  }
  return stores.flat();
}

function textIn(file: string): string {
  try {
    const bytes =
      file === '-' ? readFileSync(STDIN) : statSync(file).size <= MAX_BYTES ? readFileSync(file) : undefined;
    if (bytes && bytes.length <= MAX_BYTES) return decodeText(bytes);
  } catch (error) {
    throw new KeelsonError(messages.unreadableImport({ file, cause: causeOf(error) }));
  }
  throw new KeelsonError(messages.importTooLarge({ file }));
}

const lineSchema = () =>
  z.object({
    text: z.string(),
    at: z.optional(z.iso.datetime({ offset: true })),
    files: z.optional(z.record(z.string(), z.string())),
    discipline: z.optional(z.string()),
    disabled: z.optional(z.boolean()),
  });

/** By discipline. Every line is checked before any is stored. */
function entriesIn(file: string, now: number): Map<string, { entries: Entry[]; disabled?: boolean }> {
  const schema = lineSchema();
  const stores = new Map<string, { entries: Entry[]; disabled?: boolean }>();
  for (const [index, written] of textIn(file)
    .split(/\r\n?|\n/)
    .entries()) {
    const where = { file, line: index + 1 };
    if (written.trim() === '') continue;
    let version = VERSION;
    try {
      const value = JSON.parse(written.trim());
      version = value?.v ?? VERSION;
      const { data, error } = schema.safeParse(typeof value === 'string' ? { text: value } : value);
      if (!data)
        throw new Error(
          describeProblems(error.issues.map(({ path, message }) => ({ path: path.map(String), message }))),
        );
      const name = data.discipline ? disciplineNamed(data.discipline) : '';
      const { id, text } = noteOf(data.text);
      const store = stores.get(name) ?? { entries: [], disabled: data.disabled };
      store.entries.push({ id, text, at: data.at ? Date.parse(data.at) : now, files: data.files });
      stores.set(name, store);
    } catch (error) {
      if (version <= VERSION) throw new KeelsonError(messages.badLine({ ...where, cause: causeOf(error) }));
    }
    if (version !== VERSION) throw new KeelsonError(messages.newerExport({ ...where, version }));
  }
  return stores;
}

export async function importFile(
  access: Access,
  file: string,
  now: number,
): Promise<{ added: number; merged: number }> {
  const counts = { added: 0, merged: 0 };
  for (const [discipline, { entries, disabled }] of entriesIn(file, now)) {
    const known = await withStore({ ...access, discipline }, (store) => store.put(entries, tokenize));
    for (const merged of known) counts[merged ? 'merged' : 'added'] += 1;
    if (discipline && disabled) setEnabled(access.root, discipline, false);
  }
  return counts;
}
