// What a build had read when it was stopped. The next one goes on from there.
import { existsSync, rmSync } from 'node:fs';
import { readVersioned } from '@keelson/workspace';
import { contentOf, type Due } from '../read/file.ts';
import type { Reading } from '../read/queue.ts';
import { storePath, VERSION } from '../store/place.ts';
import { DRAFT, saveJson } from '../store/store.ts';

interface Draft {
  languages?: string;
  readings: (Omit<Reading, 'postings'> & { postings: string })[];
}

export function saveDraft(project: string, languages: string | undefined, readings: Reading[]): void {
  const encoded = ({ buffer, byteOffset, byteLength }: Uint32Array = new Uint32Array()): string =>
    Buffer.from(buffer, byteOffset, byteLength).toString('base64');
  const draft: Draft = { languages, readings: readings.map((each) => ({ ...each, postings: encoded(each.postings) })) };
  saveJson(project, DRAFT, draft);
}

/** The drafted readings of those `due` files whose content is still the same. */
export function draftedOf(
  where: { project: string; root: string },
  languages: string | undefined,
  due: Due[],
): Reading[] {
  const draft = readVersioned<Draft>(storePath(where.project, DRAFT), VERSION);
  if (!Array.isArray(draft?.readings) || draft.languages !== languages) return [];
  const drafted = new Map(draft.readings.map((reading) => [reading.path, reading]));
  return due.flatMap(({ path, blob }) => {
    const reading = drafted.get(path);
    if (!reading || reading.brief[0] !== (blob ?? contentOf(where.root, { path }, 0).blob)) return [];
    const bytes = Uint8Array.from(Buffer.from(reading.postings, 'base64'));
    return { ...reading, postings: new Uint32Array(bytes.buffer) };
  });
}

export function dropDraft(project: string): void {
  // `rmSync` takes milliseconds to load.
  if (existsSync(storePath(project, DRAFT))) rmSync(storePath(project, DRAFT), { force: true });
}
