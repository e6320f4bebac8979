// The costly half of an update. It is loaded only when some file has changed.

import type { GraphLanguage, Workspace } from '@keelson/plugin-kit';
import { groupBy } from '@keelson/plugin-kit';
import { forFewFiles, parserFor } from '@keelson/syntax';
import { BUILT_IN, syntaxOf } from '../languages/index.ts';
import { relink } from '../link/link.ts';
import { readSource } from '../read/source.ts';
import { type Limits, readAll } from '../read/threads.ts';
import type { Store } from '../store/store.ts';
import { draftedOf, dropDraft, saveDraft } from './draft.ts';
import { DOUBTED, type Scan } from './scan.ts';

const SAMPLE = 50;
const FEW_FILES = 40;

/** Loads the parser that the last edit needed, or else the one that most files do: the next edit likely needs it too. */
export async function warmUp(store: Store | undefined): Promise<void> {
  const paths = store?.sources.packs.at(-1)?.header.paths ?? [];
  const step = Math.ceil(paths.length / SAMPLE);
  const grammars = paths.flatMap((path, at) => (at % step === 0 && syntaxOf(BUILT_IN, path)?.syntax.grammar) || []);
  const [likely] = [...groupBy(grammars, (grammar) => grammar)].sort((a, b) => b[1].length - a[1].length);
  // If it fails, it fails again when a file needs it.
  if (likely) await forFewFiles(() => parserFor(likely[0])).catch(() => undefined);
}

/** Undefined when a limit was reached first. */
export async function apply(
  workspace: Workspace,
  before: Store,
  { due, gone, seen, at }: Scan & { at: number },
  how: Limits & { added: GraphLanguage[]; force?: boolean },
): Promise<{ store: Store; read: number } | undefined> {
  const languages = [...how.added, ...BUILT_IN];
  const drafted = how.force ? [] : draftedOf(workspace, before.languages, due);
  const done = new Set(drafted.map(({ path }) => path));
  const files = due.filter(({ path }) => !done.has(path));
  const reading = () => readAll({ root: workspace.root, scannedAt: at, files }, languages, how);
  const read = await (files.length <= FEW_FILES ? forFewFiles(reading) : reading());
  const readings = [...drafted, ...read];
  if (read.length < files.length) {
    if (read.length > 0) saveDraft(workspace.project, before.languages, readings);
    return undefined;
  }
  dropDraft(workspace.project);

  const loose = new Map(seen.loose);
  for (const { path, doubted } of readings) if (doubted) loose.set(path, DOUBTED);
  const changed = [...readings.map(({ path }) => path), ...gone];
  const store = relink(before, before.sources.with(readings, gone), changed, languages);
  return { store: { ...store, seen: { ...seen, loose: [...loose] } }, read: read.length };
}

/** The graph with each deleted file as an empty one, so that what still imports it is found. Nothing is stored. */
export async function withMissing(store: Store, paths: string[], added: GraphLanguage[]): Promise<Store> {
  const languages = [...added, ...BUILT_IN];
  const missing = [...new Set(paths)].filter((path) => !store.sources.numbers.has(path) && syntaxOf(languages, path));
  if (missing.length === 0) return store;
  const rows = await Promise.all(missing.map((path) => readSource(path, '', Buffer.alloc(0), languages)));
  return relink(store, store.sources.with(rows, []), missing, languages);
}
