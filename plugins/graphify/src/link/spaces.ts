// Names that need no import: those of a Go package, a Java, C# or PHP namespace, or all of a C or Ruby project.
import type { GraphLanguage } from '@keelson/plugin-kit';
import { ownerOf, ownName } from '../graph.ts';
import { SOURCE_KEYS, stemOf } from '../store/keys.ts';
import { hashOf } from '../store/postings.ts';
import { type Target, WHOLE } from './entries.ts';
import type { Project } from './project.ts';
import { MAX_CANDIDATES } from './targets.ts';

/** The namespaces whose names `file` sees, in groups of which the nearest comes first. */
export function spacesSeen(project: Project, file: string, language: GraphLanguage): string[][] {
  const { space = '', wildcards = [] } = project.entry(file, WHOLE) ?? {};
  const own = [space];
  if (language.nestedSpaces) for (let outer = space; outer; own.push(outer)) outer = ownerOf(outer);
  const used = wildcards.flatMap(({ place, name }) => (name ? [] : (place?.space ?? [])));
  const settings = language.spacesOpenedBy ? project.holders(SOURCE_KEYS.setting(language.name)) : [];
  const opened = settings
    .filter((setting) => file.startsWith(setting.file.slice(0, setting.file.lastIndexOf('/') + 1)))
    .flatMap((setting) => language.spacesOpenedBy?.(project.sources.get(setting.file)?.setting?.value ?? null) ?? []);
  return [...own.map((each) => [each]), [...used, ...opened]];
}

const plain = (name: string): string => name.toLowerCase().replaceAll('_', '');

/** The definition that `asker` means by `name` in one of `spaces`. */
export function inSpaces(project: Project, asker: string, spaces: string[], name: string): Target[] {
  const language = project.languageOf(asker);
  const holders = language ? project.holders(SOURCE_KEYS.offers(language.name, name)) : [];
  if (holders.length === 0) return [];
  const hashes = spaces.map(hashOf);
  const files = holders
    .filter(({ file, wide }) => hashes.includes(wide) && (project.isTest(asker) || !project.isTest(file)))
    .map(({ file }) => file);
  if (files.length === 0) return [];

  const includes = project.entry(asker, WHOLE)?.includes ?? [];
  const headers = includes.map(stemOf);
  const preferences: ((file: string) => boolean)[] = [
    (file) => includes.includes(file),
    // What a header declares is usually defined in the file of the same name, and a class in a file named for it.
    (file) => headers.includes(stemOf(file)),
    (file) => plain(stemOf(file)) === plain(ownName(name)),
  ];
  const likely = preferences.map((prefers) => files.filter(prefers)).find(({ length }) => length > 0) ?? files;
  // Without a namespace or an include, nothing in the source ties the name to that file.
  const isStated = files.length === 1 && (!spaces.includes('') || includes.includes(files[0] ?? ''));
  const confidence = isStated ? 'EXTRACTED' : likely.length === 1 ? 'INFERRED' : 'AMBIGUOUS';
  return likely.length > MAX_CANDIDATES ? [] : likely.map((file) => ({ file, symbol: name, confidence }));
}
