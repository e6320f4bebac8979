// Edits to what an install or a build writes, which the next one undoes.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { RunContext } from '@keelson/plugin-kit';
import { familyOf, readText } from '@keelson/workspace';
import { versionAt, WriteJournal } from '@keelson/workspace/write-journal';
import { tableAt } from './manifests/tables.ts';
import { BUILT, INSTALLED } from './places.ts';
import { foldersAbove } from './view.ts';

const WRITES_TEXT = /\b(?:sed|perl|awk|patch|cat|tee|echo|printf)\b/;
const MAX_FILES_SEEN = 4_000;

export interface Written {
  path: string;
  isNew: boolean;
}

/** The files that still hold what the agent typed into them. One that was put back, rebuilt or reinstalled does not. */
export function handWritten({ run, workspace }: RunContext, wanted: (paths: string[]) => string[]): Written[] {
  const journal = new WriteJournal(run.folder, workspace);
  const lines = journal
    .lines()
    .filter(({ copy, kept, path }) => copy !== undefined && !kept && !posix.isAbsolute(path));
  const paths = lines.length > 0 ? wanted([...new Set(lines.map(({ path }) => path))]) : [];
  const entries = paths.length > 0 ? run.entries() : [];
  const commands = new Map(
    entries.flatMap((entry) =>
      entry.type === 'action' && entry.kind === 'shell' && entry.text ? [[entry.id, entry.text]] : [],
    ),
  );
  return paths.flatMap((path) => {
    const own = lines.filter((line) => line.path === path);
    const [first, last] = [own[0], own.findLast(({ when }) => when === 'after')];
    const [typed, now] = [last && journal.versionIn(last), versionAt(join(workspace.root, path))];
    const stands = typed && now?.bytes.equals(typed.bytes) && first?.copy?.name !== last?.copy?.name;
    const command = commands.get(last?.call);
    return stands && (!command || WRITES_TEXT.test(command)) ? { path, isNew: !first?.copy } : [];
  });
}

/** A folder named for build output is that only in a package which builds. */
export function isBuilt(path: string, root: string): boolean {
  if (!BUILT.test(path) || !familyOf(path)) return false;
  const builds = (folder: string): boolean =>
    Object.entries(tableAt(readText(join(root, folder, 'package.json')), 'scripts')).some(([name]) =>
      /build|compile|prepare|bundle/.test(name),
    ) ||
    ['tsconfig.json', 'Makefile', 'setup.py', 'pyproject.toml'].some((file) => existsSync(join(root, folder, file)));
  return foldersAbove(path).some((folder) => BUILT.test(posix.relative(folder, path)) && builds(folder));
}

/** The installed package that holds a file. */
export const packageHolding = (path: string): string | undefined =>
  INSTALLED.test(path) ? /.*(?:node_modules|site-packages)\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] : undefined;

/**
 * A script's edits are in no journal. But an install writes a package's manifest too, so a file that is newer than the run,
 * beside a manifest that is older, was edited. `imports` are package names, each with a file that uses it.
 */
export function editedPackages(imports: Map<string, string>, { run, workspace }: RunContext): string[] {
  const { root } = workspace;
  const since = Date.parse(run.state.openedAt);
  const journaled = new Set(new WriteJournal(run.folder, workspace).lines().map(({ path }) => path));
  let budget = MAX_FILES_SEEN;
  const newerIn = (folder: string): string[] =>
    readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (budget-- <= 0 || /^\.|^node_modules$/.test(entry.name)) return [];
      if (entry.isDirectory()) return newerIn(path);
      const time = entry.isFile() && familyOf(path) && !journaled.has(path) ? statSync(join(root, path)).mtimeMs : 0;
      return time > since && time <= Date.now() ? path : [];
    });
  return [...imports].flatMap(([name, user]) => {
    const folder = foldersAbove(user)
      .map((top) => posix.join(top, 'node_modules', name))
      .find((path) => existsSync(join(root, path, 'package.json')));
    const manifest = folder && join(root, folder, 'package.json');
    // A link may lead to a package of the project's own, and some packages write into themselves.
    if (!manifest || !/[\\/]node_modules[\\/]/.test(realpathSync(manifest)) || statSync(manifest).ctimeMs > since)
      return [];
    const writesItself = Object.keys(tableAt(readText(manifest), 'scripts')).some((script) =>
      /install|generate/.test(script),
    );
    return writesItself ? [] : newerIn(folder).slice(0, 1);
  });
}
