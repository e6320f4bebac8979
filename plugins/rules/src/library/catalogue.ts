// Every resource that a project has, in order of priority.
import { join } from 'node:path';
import { KeelsonError } from '@keelson/plugin-kit';
import type { Message } from '@keelson/protocol';
import { messages } from '../messages.ts';
import type { Setting } from '../options.ts';
import { teamFiles } from '../team/cache.ts';
import { inPlace } from './in-place.ts';
import { LIBRARY, type LibraryName, META_PROMPT, PIN } from './places.ts';
import { Reader } from './reader.ts';
import { type Resource, resourceOf } from './resource.ts';

export interface Catalogue {
  resources: Resource[];
  warnings: Message[];
}

const SOURCES: Resource['source'][] = ['project', 'team', 'in-place'];
/** What any repository has at its top. */
const NO_RULE = /^(readme|licen[cs]e|changelog|contributing|code_of_conduct|security|agents|claude)\.md$/i;
const MAX_SUGGESTED = 20;

export const isResourcePath = (path: string): boolean => !NO_RULE.test(path);

/** `PIN.md`, then the rules with the nearest source first, then `META_PROMPT.md`. */
const rankOf = ({ id, source }: Resource): number =>
  (id === PIN ? 0 : id === META_PROMPT ? 20 : 10) + SOURCES.indexOf(source);

export const byPriority = (a: Resource, b: Resource): number => rankOf(a) - rankOf(b);

export function libraryResource(path: string, text: string, source: LibraryName): Resource {
  const id = [PIN, META_PROMPT].find((reserved) => reserved.toLowerCase() === path.toLowerCase()) ?? path;
  return resourceOf(text, { id, source, group: id.includes('/') ? id.split('/')[0] : undefined });
}

function projectFiles(root: string, warnings: Message[]): [string, string][] {
  const reader = new Reader(root, warnings);
  return reader.list(LIBRARY).flatMap((file) => {
    const text = reader.read(file);
    return text === undefined ? [] : [[file.slice(LIBRARY.length + 1), text]];
  });
}

/** A file of the project's own library hides the team's file of the same path. */
export function libraryOf(setting: Setting, warnings: Message[] = []): Resource[] {
  const read = (files: Iterable<[string, string]>, source: LibraryName): Resource[] =>
    [...files].filter(([path]) => isResourcePath(path)).map(([path, text]) => libraryResource(path, text, source));
  const own = read(projectFiles(setting.project.root, warnings), 'project');
  const team = read(teamFiles(setting, warnings), 'team');
  return [...own, ...team.filter(({ id }) => !own.some((other) => other.id === id))];
}

/** With `fresh`, git is asked for the rule files in subfolders, which takes too long for every hook. */
export function catalogueOf(setting: Setting & { surface: string }, fresh = setting.surface !== 'hook'): Catalogue {
  const warnings: Message[] = [];
  const found = [...libraryOf(setting, warnings), ...inPlace(setting.project, warnings, fresh)];
  return { resources: found.sort(byPriority), warnings };
}

/** Where a person finds it. */
export const pathOf = ({ id, source }: Pick<Resource, 'id' | 'source'>): string =>
  source === 'project' ? join(LIBRARY, id).replaceAll('\\', '/') : id;

/** By its id, with or without the extension, or by its path in the project. */
export const lookUp = (resources: Resource[], id: string): Resource | undefined =>
  resources.find((resource) => resource.id === id) ??
  resources.find((resource) => [resource.id.replace(/\.mdc?$/i, ''), pathOf(resource)].includes(id));

export function resourceNamed(resources: Resource[], id: string): Resource {
  const found = lookUp(resources, id);
  if (found) return found;
  if (resources.length === 0) throw new KeelsonError(messages.noResources({ id }));
  const known = resources.slice(0, MAX_SUGGESTED).map((resource) => resource.id);
  throw new KeelsonError(messages.unknownId({ id, known: known.join(', ') }));
}
