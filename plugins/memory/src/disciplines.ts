// A discipline is a store of its own, named by `@name` in a memory, a query or a request.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KeelsonError } from '@keelson/plugin-kit';
import { storeFolder } from './location.ts';
import { messages } from './messages.ts';

/** The discipline whose memories every session is told, whatever it is about. */
export const STANDING = 'always';

const NAME = /^[a-z][a-z0-9_-]{0,39}$/;
const SIGIL = /(?<=^|\s)@([a-z][\w-]{0,39})(?=$|[\s,:;!?]|\.(?!\w))/gi;

export function disciplineNamed(given: string): string {
  const name = given.replace(/^@/, '').toLowerCase();
  if (!NAME.test(name)) throw new KeelsonError(messages.badDiscipline({ name: given.slice(0, 60) }));
  return name;
}

/**
 * A sigil counts anywhere if it is `known`. A new name counts only in lower case, at the start or the end: `@Override`,
 * or a handle in mid-sentence, is a word like any other.
 */
export function sigilsIn(given: string, known: string[]): string[] {
  const text = given.trim();
  const names = [...text.matchAll(SIGIL)].flatMap(({ 0: sigil, 1: name = '', index }) => {
    const isAtEdge = index === 0 || index + sigil.length === text.length;
    return known.includes(name.toLowerCase()) || (isAtEdge && NAME.test(name)) ? name.toLowerCase() : [];
  });
  return [...new Set(names)];
}

export const withoutSigils = (text: string, names: string[]): string =>
  text.replace(SIGIL, (sigil, name: string) => (names.includes(name.toLowerCase()) ? '' : sigil));

const markOf = (root: string, name: string): string => join(storeFolder(root, name), 'disabled');

/** A disabled discipline is read only when it is named. */
export const isEnabled = (root: string, name: string): boolean => !existsSync(markOf(root, name));

export function setEnabled(root: string, name: string, enabled: boolean): void {
  mkdirSync(storeFolder(root, name), { recursive: true });
  if (enabled) rmSync(markOf(root, name), { force: true });
  else writeFileSync(markOf(root, name), '');
}
