// A draft cannot write outside its library.
import { join } from 'node:path';
import { KeelsonError, type Project } from '@keelson/plugin-kit';
import { pathWithin, realPath } from '@keelson/workspace';
import { isResourcePath } from '../library/catalogue.ts';
import { LIBRARY } from '../library/places.ts';
import { messages } from '../messages.ts';

const MAX_CHARS = 200;
const MAX_FOLDERS = 6;
/** No dot comes first, so there is no `..` and no `.git`. Nor is there a name that Windows reserves or rewrites. */
const NAME = /^(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.@+-]*(?<!\.)$/iu;

/** The path within a library, with `.md` added if it has no extension. */
export function libraryPath(given: string): string {
  const bare = given.replaceAll('\\', '/').replace(/^(\.\/)?(\.keelson\/rules\/)?/, '');
  const path = /\.\w+$/.test(bare) ? bare : `${bare}.md`;
  const names = path.split('/');
  const isSafe = path.length <= MAX_CHARS && names.length <= MAX_FOLDERS + 1 && names.every((name) => NAME.test(name));
  if (isSafe && /\.md$/i.test(path) && isResourcePath(path)) return path;
  throw new KeelsonError(messages.unsafePath({ path: given.slice(0, MAX_CHARS) }));
}

/** The file in the project's library. A link on the way to it must not lead out. */
export function fileInLibrary({ root }: Project, path: string): string {
  const file = realPath(join(root, LIBRARY, libraryPath(path)));
  if (pathWithin(join(realPath(root), LIBRARY), file)) return file;
  throw new KeelsonError(messages.linkedPath({ path }));
}
