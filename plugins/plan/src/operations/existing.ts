// An item is added only after a look for code that already does it.
import type { Workspace } from '@keelson/plugin-kit';
import { tokenize } from '@keelson/search';
import { fileKind } from '@keelson/workspace';
import { OUTSIDE_THE_PLAN } from '../witness/evidence.ts';

const SHOWN = 3;
const MAX_WORDS = 6;
const VERBS = /^(add|fix|make|create|implement|support|update|remove|write|build|use|new)$/;

/** Source files that hold every topic word of the subject, those that do so most often first. */
export function existingFiles(subject: string, workspace: Workspace): string[] {
  const words = (subject.toLowerCase().match(/[\p{L}\p{N}_]{3,}/gu) ?? [])
    .filter((word) => !VERBS.test(word) && tokenize(word).length > 0)
    .slice(0, MAX_WORDS)
    // The start of a word also finds its other forms.
    .map((word) => word.replace(/(?<=.{4})(ing|ies|es|ed|s|y)$/, ''));
  if (words.length === 0) return [];
  const search = [
    'grep',
    '--untracked',
    '-I',
    '-i',
    '-F',
    '-c',
    '-z',
    '--all-match',
    ...words.flatMap((word) => ['-e', word]),
  ];
  return workspace
    .git([...search, '--', '.', ...OUTSIDE_THE_PLAN], { accept: [0, 1] })
    .toString()
    .split('\n')
    .map((line) => line.split('\0'))
    .flatMap(([path, count]) => (path && fileKind(path) === 'code' ? { path, count: Number(count) } : []))
    .sort((a, b) => b.count - a.count)
    .slice(0, SHOWN)
    .map(({ path }) => path);
}
