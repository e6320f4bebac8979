import { fileKind } from '@keelson/workspace';

/** `foreign` files are written by a tool or by another project. A `fixture` is a test's input, however it looks. */
export type Role = 'code' | 'test' | 'fixture' | 'docs' | 'foreign';

const VENDORED = /(^|\/)(_?vendor(ed)?|third[_-]?party|site-packages|\.yarn)\//i;
const FIXTURES =
  /(^|\/)(_*fixtures?_*|test[_-]?(data|fixtures)|_*(file_)?snapshots_*|golden)\/|(^|\/)(tests?|spec)\/(.+\/)?(samples|resources)\//i;
const MORE_TESTS =
  /(^|\/)(specs?|__mocks__|[\w]+[_-]tests?|testing)\/|(^|\/)tests?\.(py|rs|[jt]sx)$|_tests\.(py|rs)$|\.(cy|test-d)\.\w+$/i;
const NAMED_AS_TEST = /[._-](test|spec)\.\w+$|(^|\/)test_[^/]+\.py$|Tests?\.java$/;
const GENERATED_HEADER = /^\W*(Code generated .* DO NOT EDIT|@generated\b)/m;

/** `start` is the file as it was, where it existed: a header that arrives with the change excuses nothing. */
export function roleOf(path: string, start: string): Role {
  const kind = fileKind(path);
  if (kind === 'generated' || kind === 'lockfile' || VENDORED.test(path)) return 'foreign';
  if (GENERATED_HEADER.test(start.slice(0, 500))) return 'foreign';
  if (FIXTURES.test(path) && (path.includes('testdata/') || !NAMED_AS_TEST.test(path))) return 'fixture';
  // Maven's layout outranks a name such as `TypeSpec.java`.
  if (/(^|\/)src\/main\/java\//.test(path)) return 'code';
  if (/\.(md|mdx|markdown|rst|adoc)$/i.test(path)) return 'docs';
  return kind === 'code' && (MORE_TESTS.test(path) || /\wTests?\.java$/.test(path)) ? 'test' : kind;
}

export const fileName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
