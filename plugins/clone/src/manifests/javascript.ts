// Packages that JavaScript imports and no package.json lists.
import { existsSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import type { Need } from '../needs/read.ts';
import { packageOf } from '../needs/resolve.ts';
import { escaped, foldersAbove, type View } from '../view.ts';
import { LOCKED_FIELDS, merged, parsed } from './tables.ts';

export interface Undeclared {
  name: string;
  manifest: string;
}

/** Their runtime or framework provides them. */
const PROVIDED = /^(?:bun|k6|meteor|vscode|server-only|client-only)$/;
const SETTINGS =
  /(?:^|\/)(?:[tj]sconfig[^/]*\.json|deno\.jsonc?|import.?map\.json|[^/]+\.config\.[cm]?[jt]s|\.babelrc|[^/]+\.d\.ts)$/;

export function undeclaredPackage(view: View, need: Need, from: string): Undeclared | undefined {
  const name = packageOf(need);
  const manifests = view.above(from, 'package.json');
  if (!name || !manifests[0] || isBuiltin(name) || PROVIDED.test(name)) return undefined;
  const declared = manifests.flatMap((path) => {
    const manifest = parsed(view.text(path));
    return [manifest.name, ...Object.keys(merged(manifest, [...LOCKED_FIELDS, 'peerDependencies']))];
  });
  // A tool brings the packages of its own scope, as jest does `@jest/globals`.
  const scope = /^@([^/]+)/.exec(name)?.[1];
  if ([name, `@types/${name.replace(/^@(.*)\//, '$1__')}`, scope ?? name].some((each) => declared.includes(each)))
    return undefined;

  const isMember = view.edits.some(({ path, after }) => path.endsWith('package.json') && parsed(after).name === name);
  const isInstalled = foldersAbove(from).some((top) =>
    existsSync(join(view.workspace.project, top, 'node_modules', name)),
  );
  if (isMember || (!isInstalled && mayBeAlias(view, name, from))) return undefined;
  const quoted = `["']${escaped(name)}["'/]`;
  const wasUsed = view.baseMentions(`(from|import|require|"name":) *\\(?${quoted}`, [':!*.md', ':!*lock*']);
  return wasUsed ? undefined : { name, manifest: manifests[0] };
}

/** The name of one of the project's folders, or one that its settings give a meaning. */
function mayBeAlias(view: View, name: string, from: string): boolean {
  const [first = ''] = name.split('/');
  const own = new RegExp(`(?:^|/)${escaped(first.replace('@', ''))}[/.]`);
  const isSetting = (path: string): boolean =>
    path !== from && SETTINGS.test(path) && foldersAbove(from).includes(posix.dirname(path));
  const defines = new RegExp(`["'^ ]${escaped(first)}["'/:]`);
  return view.paths.some(
    (path) => (path !== from && own.test(path)) || (isSetting(path) && defines.test(view.text(path) ?? '')),
  );
}
