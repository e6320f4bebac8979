// Whether a piece of work is like the one that left a scar.
import { posix } from 'node:path';
import type { Work } from '@keelson/contracts/rules';
import { likeness, topicsOf } from '@keelson/search';
import { globPattern } from '@keelson/workspace/glob';
import type { Scar } from './file.ts';

const MAX_TASK_CHARS = 2_000;
const MIN_SHARED_TOPICS = 2;
const MIN_LIKENESS = 0.45;
/** In a longer request, a word that is also a file's name is chance. */
const SHORT_REQUEST = 6;
/** Names that any project has, and that say nothing of what a file is for. */
const ANY_FILE =
  /^(index|main|app|lib|mod|utils?|helpers?|common|types?|config|tests?|spec|package|readme|setup|init|__init__)$/i;

export const patternOf = ({ paths }: Scar): string | undefined => (paths.length > 0 ? globPattern(paths) : undefined);

export function coversAny(scar: Scar, files: string[]): boolean {
  const source = patternOf(scar);
  const pattern = source && new RegExp(source);
  const isWithin = (folder: string): boolean => scar.paths.some((path) => path.startsWith(`${folder}/`));
  return !!pattern && files.some((path) => pattern.test(path) || isWithin(path));
}

function isAskedAlike({ task = '', paths }: Scar, request: string, asked: string[]): boolean {
  const stemOf = (name: string): string => name.split('.')[0] ?? '';
  const names = paths
    .map((path) => posix.basename(path))
    .filter((name) => /^[^*]+\.[^*]+$/.test(name) && !ANY_FILE.test(stemOf(name)));
  const words = new Set(request.split(/[^\w.-]+|\.(?!\w)/));
  if (names.some((name) => words.has(name))) return true;
  const stems = names.map((name) => topicsOf(stemOf(name))).filter((topics) => topics.length > 0);
  if (asked.length <= SHORT_REQUEST && stems.some((topics) => topics.every((topic) => asked.includes(topic))))
    return true;
  const { shared, cosine } = likeness(asked, topicsOf(task));
  return shared >= MIN_SHARED_TOPICS && cosine >= MIN_LIKENESS;
}

export function matching(scars: Scar[], { task, files }: Work): Scar[] {
  const request = task.slice(0, MAX_TASK_CHARS);
  const asked = topicsOf(request);
  // One that names no work is about all of it.
  const isGeneral = (scar: Scar): boolean => scar.paths.length === 0 && !scar.task && files.length > 0;
  return scars.filter((scar) => isGeneral(scar) || coversAny(scar, files) || isAskedAlike(scar, request, asked));
}
