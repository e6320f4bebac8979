// The project files that a need could stand for.
import { posix } from 'node:path';
import { foldersAbove } from '../view.ts';
import type { Need } from './read.ts';

const ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.json', '.d.ts'];

function scripts(path: string): string[] {
  const typed = path.replace(/\.([cm]?)js(x?)$/, '.$1ts$2');
  return [path, typed, `${typed}x`, ...ENDINGS.flatMap((ending) => [path + ending, `${path}/index${ending}`])];
}

const CANDIDATES: Record<Need['kind'], (name: string, from: string) => string[]> = {
  js(name, from) {
    const path = name.replace(/\?.*/, '');
    if (path.startsWith('.')) return scripts(posix.join(posix.dirname(from), path));
    // The usual aliases of a package's sources.
    const aliased = path.replace(/^\$lib\//, '@/lib/').match(/^[@~]\/(.+)/)?.[1];
    return aliased
      ? foldersAbove(from).flatMap((top) =>
          ['src', '.'].flatMap((sources) => scripts(posix.join(top, sources, aliased))),
        )
      : [];
  },
  python(name, from) {
    const depth = /^\.*/.exec(name)?.[0].length ?? 0;
    const above = foldersAbove(from);
    const tops = depth > 0 ? above.slice(depth - 1, depth) : above.flatMap((top) => [top, posix.join(top, 'src')]);
    const paths = tops.map((top) => posix.join(top, name.slice(depth).replaceAll('.', '/')));
    return paths.flatMap((path) => [`${path}.py`, `${path}/__init__.py`]);
  },
  rust: (name, from) =>
    [posix.dirname(from), from.replace(/\.rs$/, '')].flatMap((folder) =>
      [`${name}.rs`, `${name}/mod.rs`].map((file) => posix.join(folder, file)),
    ),
  file: (name, from) => [posix.join(posix.dirname(from), name)],
  text: (name, from) => foldersAbove(from).map((top) => posix.join(top, name)),
};

export const candidatesFor = ({ kind, name }: Need, from: string): string[] =>
  CANDIDATES[kind](name, from).filter((path) => !path.startsWith('..'));

/** The installed package that a JavaScript import names. */
export const packageOf = ({ kind, name }: Need): string | undefined =>
  kind === 'js' ? /^(?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*(?=\/|$)/i.exec(name)?.[0] : undefined;
