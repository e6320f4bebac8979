// The three things that can be done with a project's memory. Only storing makes a store.
import { KeelsonError } from '@keelson/plugin-kit';
import { tokenize } from '@keelson/search';
import { type Access, withStore } from './connection.ts';
import { findStore } from './location.ts';
import { messages } from './messages.ts';
import { noteOf } from './note.ts';
import { type Hit, search } from './search.ts';

export interface Stored {
  id: string;
  merged: boolean;
  redacted: boolean;
}

export async function memorize(access: Access, text: string, now: number): Promise<Stored> {
  const note = noteOf(text);
  const merged = await withStore(access, (store) => store.put(note, tokenize(note.text), now));
  return { id: note.id, merged, redacted: note.redacted };
}

export async function recall(access: Access, query: string, limit: number): Promise<Hit[]> {
  if (!findStore(access.root)) return [];
  return withStore(access, (store) => store.snapshot(() => search(store, query, limit)));
}

export async function forget(access: Access, idOrText: string): Promise<string> {
  const given = idOrText.trim().toLowerCase();
  const ids = given && findStore(access.root) ? [given, noteOf(idOrText).id] : [];
  const id = ids.length > 0 && (await withStore(access, (store) => ids.find((each) => store.remove(each))));
  if (!id) throw new KeelsonError(messages.noSuchMemory());
  return id;
}
