// The keys under which files are looked up. A word of a file's text is its own key, so these have a mark.
import { posix } from 'node:path';
import { ownName } from '../graph.ts';

/** In the table of sources. */
export const SOURCE_KEYS = {
  /** Offers this name to other files. The posting's `wide` is the hash of the file's namespace. */
  offers: (language: string, name: string): string => `=${language} ${name}`,
  /** Defines a symbol of this own name, in any letter case. */
  defines: (symbol: string): string => `#${ownName(symbol).toLowerCase()}`,
  opens: (qualifier: string): string => `:${qualifier}`,
  inSpace: (language: string, space: string): string => `{${language} ${space}`,
  named: (path: string): string => `/${stemOf(path)}`,
  /** Code that a test of this name would be about. */
  subject: (language: string, path: string): string => `~${language} ${subjectOf(path)}`,
  setting: (language: string): string => `%${language}`,
  hasWildcards: '*',
  hasProblem: '!',
};

/** In the table of links. */
export const LINK_KEYS = {
  /** Has an edge into this file. `small` is the surest one's place in `CONFIDENCES`, and `wide` has `USE` bits. */
  uses: (file: string): string => `<${file}`,
  /** Was linked by what this key of the sources, or this `entryKey`, gave. */
  needs: (key: string): string => `?${key}`,
};

export const USE = { code: 1, tests: 2, links: 4 };

export const entryKey = (file: string, name: string): string => `${file}\0${name}`;

const FOLDER_NAMED = new Set(['index', '__init__', 'mod', 'test', 'tests', 'spec']);

/** A file's name without any extension, or its folder's where its own says nothing. */
export function stemOf(path: string): string {
  const start = path.lastIndexOf('/') + 1;
  const dot = path.indexOf('.', start + 1);
  const stem = path.slice(start, dot < 0 ? undefined : dot);
  return FOLDER_NAMED.has(stem) && start > 0 ? stemOf(path.slice(0, start - 1)) : stem;
}

/** What a test and its subject have in common: `cart` for `cart/index.test.ts`, `test_cart.py` and `CartTest.java`. */
function subjectOf(path: string): string {
  const stem = posix.basename(path).replace(/^test_|([._-](test|spec)|(?<=[a-z\d])(Tests?|Spec|IT))?\.\w+$/g, '');
  return FOLDER_NAMED.has(stem) ? posix.basename(posix.dirname(path)) : stem;
}
