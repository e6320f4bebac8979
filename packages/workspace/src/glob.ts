// Globs as rule files write them. A separate entry, so that only its users load the glob compiler.
import picomatch from 'picomatch';

const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');

function sourceOf(glob: string): string {
  const written = glob.replace(/\\(?![[\]()])/g, '/');
  const bare = written.replace(/^(\.?\/)+|\/+$/g, '');
  if (bare === '' || bare === '.') return '.+';
  const anywhere = !written.replace(/\/+$/, '').includes('/');
  // Routers name folders `(group)`, which is no alternation.
  const pattern = bare.replace(/(?<![?*+@!\\])\(([^()|]*)\)/g, '\\($1\\)');
  const { source } = picomatch.makeRe(pattern, { dot: true, nonegate: true, windows: false, fastpaths: false });
  const literal = /[[({]/.test(bare) ? `|${escaped(bare)}` : '';
  return `${anywhere ? '(?:.*/)?' : ''}(?:${source.replace(/^\^|\$$/g, '')}${literal})(?:/.*)?`;
}

/**
 * The source of a regular expression for the project paths that the globs name. As in an ignore file, a glob without
 * a slash holds at any depth, a folder stands for all within it, and `!` excludes. `folder` is where they are read from.
 */
export function globPattern(globs: readonly string[], folder = ''): string {
  const excluded = globs.filter((glob) => /^!(?!\()/.test(glob));
  const included = globs.filter((glob) => !excluded.includes(glob));
  const except = excluded.map((glob) => `(?!${sourceOf(glob.slice(1))}$)`).join('');
  return `^${folder && escaped(`${folder}/`)}${except}(?:${included.map(sourceOf).join('|') || '.+'})$`;
}
