// All that linking one file may learn of another. When none of it changes, no other file needs linking again.
import type { GraphLanguage } from '@keelson/plugin-kit';
import { fileKind } from '@keelson/workspace';
import { type Confidence, ownerOf, ownName } from '../graph.ts';
import type { Import, Outline, SymbolKind } from '../read/outline.ts';
import type { Source } from '../read/source.ts';
import { SOURCE_KEYS } from '../store/keys.ts';
import { hashOf } from '../store/postings.ts';

/** A symbol, a whole file, or a namespace. */
export interface Target {
  file?: string;
  symbol?: string;
  space?: string;
  confidence: Confidence;
}

/** Where each module that a file names has led, as `[module, target]`. */
export type Resolved = [string, Target][];

/** An import, with its module found. */
export interface Bound {
  place?: Target;
  name?: string;
  /** The module that `name` may mean, if the imported one has no such name. */
  submodule?: Target;
}

/** What a name means in one file. */
export interface Entry {
  kind?: SymbolKind;
  members?: string[];
  bases?: string[];
  imports?: Bound[];
  implied?: Bound[];
  /** The file's own name for what it exports under this one. */
  exports?: string;
  passedOn?: Bound[];
  /** Only in the entry for `WHOLE`: the namespace, and the files and wildcards that are imported. */
  space?: string;
  includes?: string[];
  wildcards?: Bound[];
}

/** The name of the entry about a file as a whole. */
export const WHOLE = '*';

export function binder(language: GraphLanguage, resolved: Resolved): (each: Import) => Bound {
  const places = new Map(resolved);
  return ({ module, name }) => {
    const submodule = name ? language.submodule?.(module, name) : undefined;
    return { place: places.get(module), name, submodule: submodule === undefined ? undefined : places.get(submodule) };
  };
}

export function entriesOf(outline: Outline, language: GraphLanguage, resolved: Resolved): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  const entry = (name: string): Entry => entries.get(name) ?? (entries.set(name, {}).get(name) as Entry);
  const add = <List extends 'members' | 'bases' | 'imports' | 'implied' | 'passedOn' | 'includes' | 'wildcards'>(
    name: string,
    list: List,
    item: NonNullable<Entry[List]>[number],
  ): void => {
    const lists = entry(name) as Record<string, unknown[] | undefined>;
    if (!lists[list]?.push(item)) lists[list] = [item];
  };
  const bound = binder(language, resolved);
  entry(WHOLE).space = outline.space;
  for (const { name, kind } of outline.definitions) {
    entry(name).kind = kind;
    if (name.includes('.')) add(ownerOf(name), 'members', ownName(name));
  }
  for (const [name, local] of outline.exports) entry(name).exports = local;
  for (const { relation, from, to } of outline.references) if (relation === 'inherits') add(from, 'bases', to);
  for (const each of outline.imports) {
    const found = bound(each);
    if (each.local) add(each.local, each.implied ? 'implied' : 'imports', found);
    if (each.exportedAs) add(each.exportedAs, 'passedOn', found);
    if (each.all) add(WHOLE, 'wildcards', found);
    if (language.names === 'shared' && found.place?.file) add(WHOLE, 'includes', found.place.file);
  }
  return entries;
}

function namesOffered({ definitions, imports, exports }: Outline, { names, splitTypes }: GraphLanguage): string[] {
  if (names === 'exported')
    return [...exports.map(([name]) => name), ...imports.flatMap((each) => each.exportedAs ?? [])];
  const defined = definitions.filter(({ hidden }) => !hidden).map(({ name }) => name);
  if (names === 'shared') return defined;
  return [
    ...defined.filter((name) => splitTypes || !name.includes('.')),
    ...imports.flatMap(({ local }) => local ?? []),
  ];
}

/** The keys under which linking finds a file, each with its `wide` value. */
export function offersOf(path: string, { outline, setting }: Source, languages: GraphLanguage[]): Map<string, number> {
  const said = setting ? hashOf(JSON.stringify(setting.value)) : 0;
  const offers = new Map([[SOURCE_KEYS.named(path), said]]);
  if (setting) offers.set(SOURCE_KEYS.setting(setting.language), said);
  const language = languages.find(({ name }) => name === outline?.language);
  if (!outline || !language) return offers;
  const space = hashOf(outline.space ?? '');
  for (const name of namesOffered(outline, language)) offers.set(SOURCE_KEYS.offers(language.name, name), space);
  for (const name of outline.qualifiers ?? []) offers.set(SOURCE_KEYS.opens(name), 0);
  if (outline.imports.some(({ all }) => all)) offers.set(SOURCE_KEYS.hasWildcards, 0);
  if (fileKind(path) === 'test') return offers;
  if (language.folderIsSpace) offers.set(SOURCE_KEYS.inSpace(language.name, outline.space ?? ''), 0);
  return offers.set(SOURCE_KEYS.subject(language.name, path), 0);
}
