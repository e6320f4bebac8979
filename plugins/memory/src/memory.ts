// The three things that can be done with a project's memory. Only storing makes a store.
import { resolve } from 'node:path';
import { KeelsonError } from '@keelson/plugin-kit';
import { tokenize } from '@keelson/search';
import { type Access, withForeignStore, withStore } from './connection.ts';
import { isEnabled, sigilsIn, withoutSigils } from './disciplines.ts';
import { disciplinesAt, findStore, hasMemory, storeFolder } from './location.ts';
import { messages } from './messages.ts';
import { MAX_CHARS, noteOf } from './note.ts';
import { type Candidates, candidatesIn, ranked, termsOf } from './search.ts';
import type { Store } from './store.ts';
import { changedSince, tiesOf } from './ties.ts';

export interface Stored {
  id: string;
  merged: boolean;
  redacted: boolean;
  discipline?: string;
  /** The files that it is tied to. */
  files?: string[];
}

export interface Hit {
  id: string;
  text: string;
  /** Compares within one search only. */
  score: number;
  /** Close enough that a prompt with these words would be told of it unasked. */
  fits: boolean;
  authorization: 'weak_prior';
  discipline?: string;
  /** The other project that it comes from, as the config names it. */
  project?: string;
  stale?: boolean;
  /** The files that make it stale. */
  changed?: string[];
}

/** `request` is that of the run in which the call is made. Its sigil counts where the call has none. */
export interface Scope {
  request?: string;
}

export async function memorize(
  access: Access,
  text: string,
  at: number,
  given: Scope & { files?: string[]; about?: string[] } = {},
): Promise<Stored> {
  const { id, redacted, ...note } = noteOf(text);
  const said = [note.text, given.request ?? ''].filter((each) => each.includes('@'));
  const [discipline] = said.flatMap((each) => sigilsIn(each, disciplinesAt(access.root)));
  const files = tiesOf(access.root, note.text, given.files, given.about);
  const [merged = false] = await withStore({ ...access, discipline }, (store) =>
    store.put([{ id, text: note.text, at, files }], tokenize),
  );
  return { id, merged, redacted, discipline, files: files && Object.keys(files) };
}

type Source = Candidates & Pick<Hit, 'discipline' | 'project'> & { root: string };

function placesFor({ root, warn }: Access, projects: string[]): { root: string; project?: string }[] {
  const others = projects.map((project) => ({ project, root: resolve(root, project) }));
  const known = others.filter((other) => hasMemory(other.root));
  for (const { project } of others.filter((other) => !known.includes(other)))
    warn(messages.noForeignMemory({ folder: project }));
  return [{ root }, ...known.filter((other) => storeFolder(other.root) !== storeFolder(root))];
}

export async function recall(
  access: Access,
  query: string,
  limit: number,
  scope: Scope & { projects?: string[] } = {},
): Promise<Hit[]> {
  const places = placesFor(access, scope.projects ?? []).map((place) => ({
    ...place,
    disciplines: disciplinesAt(place.root),
  }));
  const known = places.flatMap(({ disciplines }) => disciplines);
  // A name that no store has is only a word, since it may be a person's handle.
  const knownIn = (text = ''): string[] => sigilsIn(text, known).filter((name) => known.includes(name));
  const named = [query, scope.request].map(knownIn).find((names) => names.length > 0);
  const asked = termsOf(withoutSigils(query, named ?? []));
  const terms = asked.length > 0 ? asked : termsOf(query);

  const sources: Source[] = [];
  const read = (store: Store): Candidates => store.snapshot(() => candidatesIn(store, terms, limit));
  for (const { root, project, disciplines } of places) {
    for (const discipline of named ?? ['', ...disciplines.filter((name) => isEnabled(root, name))]) {
      const open = project === undefined ? withStore : withForeignStore;
      const found = findStore(root, discipline) && (await open({ ...access, root, discipline }, read));
      if (found) sources.push({ ...found, root, project, discipline: discipline || undefined });
    }
  }
  const hits = new Map<string, Hit>();
  const { scored, fits } = ranked(sources, terms);
  for (const { row, from, score } of scored) {
    if (hits.size >= limit) break;
    const [{ id, text }, { root, discipline, project }] = [row, from];
    if (hits.has(id)) continue;
    const changed = changedSince(root, from.ties.get(row.seq));
    const staleness = changed.length > 0 && { stale: true, changed };
    hits.set(id, {
      id,
      text,
      score: +score.toPrecision(4),
      fits: fits(row.terms),
      authorization: 'weak_prior',
      discipline,
      project,
      ...staleness,
    });
  }
  return [...hits.values()];
}

/** The default store, as '', and each discipline that has one. */
export const ownStores = (root: string): string[] =>
  ['', ...disciplinesAt(root)].filter((name) => findStore(root, name));

/** From every store of this project. */
export async function erase(access: Access, idOrText: string): Promise<{ id: string; text: string } | undefined> {
  const given = idOrText.trim().toLowerCase();
  const removeFrom = (store: Store) => {
    for (const id of [given, noteOf(idOrText).id]) {
      const text = store.remove(id);
      if (text !== undefined) return { id, text };
    }
    return undefined;
  };
  let forgotten: { id: string; text: string } | undefined;
  for (const discipline of given ? ownStores(access.root) : [])
    forgotten = (await withStore({ ...access, discipline }, removeFrom)) ?? forgotten;
  return forgotten;
}

/** From the stores, and from the records of runs. */
export async function forget(access: Access, idOrText: string): Promise<string> {
  const forgotten = await erase(access, idOrText);
  if (!forgotten) throw new KeelsonError(messages.noSuchMemory());
  // A prompt stores a fact under `@always`, and the agent may have stored it once more without.
  const names = disciplinesAt(access.root);
  const fact = withoutSigils(forgotten.text, names).trim() || forgotten.text;
  for (const twin of [fact, ...names.map((name) => `@${name} ${fact}`)])
    if (twin.length <= MAX_CHARS) await erase(access, twin);
  await (await import('./traces.ts')).eraseTraces(access.root, fact);
  return forgotten.id;
}
