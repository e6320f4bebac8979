// Files that are on this disk, that changed code needs, and that a clone would not get.
import { existsSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { familyOf, fileKind, readText, sensitivity } from '@keelson/workspace';
import type { Need, Needs } from './needs/read.ts';
import { candidatesFor } from './needs/resolve.ts';
import { type Edit, escaped, foldersAbove, type View } from './view.ts';

export interface Stray {
  file: string;
  neededBy: string;
  line?: number;
}

const TEST_DATA = /(?:^|\/)(?:_*fixtures?_*|testdata|(?:tests?|spec)\/(?:data|resources))\//;
/** In these languages, files of one folder use each other without an import. */
const DECLARES = /^(?:func|type|var|const) (\w+)|\b(?:class|interface|enum|record|struct|object) ([A-Z]\w+)/gm;
const SHARES_NAMES = /\.(?:go|java|kt|scala|cs|swift)$/;

/** `written` are files outside the view that a person or an agent wrote. A mere string counts only if it names one. */
export function straysIn(view: View, files: Needs[], written: string[]): Stray[] {
  const { project } = view.workspace;
  const isFile = (path: string): boolean => existsSync(join(project, path)) && statSync(join(project, path)).isFile();
  const strayFor = (need: Need, from: string): string | undefined => {
    const candidates = candidatesFor(need, from);
    if (candidates.some((path) => view.has(path))) return undefined;
    if (need.kind !== 'text') return candidates.find(isFile);
    const name = posix.normalize(need.name).replace(/^(?:\.\.\/)+/, '');
    const own = written.find((path) => `/${path}`.endsWith(`/${name}`) && sensitivity(path) !== 'secrets');
    return own ?? candidates.find((path) => TEST_DATA.test(path) && isFile(path));
  };
  const all = files.flatMap(({ edit, added }) => [
    ...added.flatMap((need) => {
      const file = strayFor(need, edit.path);
      return file ? { file, neededBy: edit.path, line: need.line } : [];
    }),
    ...written.flatMap((file) => usedByName(edit, file, project)),
  ]);
  return [...new Map(all.toReversed().map((stray) => [stray.file, stray])).values()];
}

function usedByName({ path, before = '', after }: Edit, file: string, project: string): Stray[] {
  const isImported = file.endsWith('.go') && after.includes(`/${posix.dirname(file)}"`);
  const isNear = isImported || posix.dirname(file) === posix.dirname(path) || !file.endsWith('.go');
  if (!SHARES_NAMES.test(file) || familyOf(file) !== familyOf(path) || !isNear || fileKind(file) === 'test') return [];
  const names = [...(readText(join(project, file)) ?? '').matchAll(DECLARES)].map(([, own, type]) => own ?? type);
  const uses = names.filter((name) => !/^(?:main|init|_)$/.test(name ?? '')).map((name) => new RegExp(`\\b${name}\\b`));
  const use = uses.find((pattern) => pattern.test(after) && !pattern.test(before));
  return use ? [{ file, neededBy: path, line: after.slice(0, after.search(use)).split('\n').length }] : [];
}

const MADE = /(?:^|\/)(?:dist|build|out|target|_*gen(?:erated)?_*|\.[^/]+)\/|(?:^|\/)_?version\.py$/;
const SAYS_MADE = /generated|do not (?:edit|modify)/i;
const BUILD_FILES = ['*.json', '*.toml', '*.yml', '*.yaml', '*.config.*', '*akefile', '*ustfile', '*.sh', '*setup.py'];

/** Whether a clone gets an ignored file by building, or lacked it already. */
export function isAccountedFor(view: View, file: string): boolean {
  const head = readText(join(view.workspace.project, file))?.slice(0, 600) ?? '';
  if (fileKind(file) === 'generated' || MADE.test(file) || SAYS_MADE.test(head)) return true;
  const folders = foldersAbove(file).slice(0, -1);
  const entry =
    view.workspace
      .ignored(folders.map((folder) => `${folder}/`))
      .at(-1)
      ?.slice(0, -1) ?? file;
  const [manifest = ''] = view.above(entry, 'package.json', 'pyproject.toml');
  const inPackage = posix.relative(posix.dirname(manifest), entry);
  // A key of that name, such as TypeScript's "lib", says nothing.
  const asOutput = `["' =](\\./)?(${escaped(entry)}|${escaped(inPackage)})(/|["']([^:]|$)| |$)`;
  const stem = file
    .replace(/(?:\/(?:index|__init__))?\.\w+$/, '')
    .split('/')
    .slice(-2)
    .map(escaped)
    .join('[./]');
  const isNewOutput = view.edits.some(({ path, after }) => !familyOf(path) && new RegExp(asOutput, 'm').test(after));
  return (
    isNewOutput ||
    view.baseMentions(asOutput, BUILD_FILES) ||
    view.baseMentions(`(import|from|require).*[ ./]${stem}[."' ]`, [':!*.md'])
  );
}
