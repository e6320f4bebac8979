// Imports of a name that a module of the project does not have, and calls that its Python function would refuse.
import { grammarOf } from '@keelson/syntax';
import { filesMentioning, isSource } from '@keelson/workspace';
import { candidatesFor } from '../needs/resolve.ts';
import { type Edit, NOT_OURS, type View } from '../view.ts';
import { refuses } from './calls.ts';
import { holds, lacks } from './offered.ts';
import { takenBy } from './taken.ts';
import type { Use } from './unbound.ts';

export interface Dangling extends Use {
  path: string;
  module: string;
  fault: 'missing' | 'arguments';
}

/** The head of a definition at the top of a file, with a function's parameters. */
const DEFINES =
  /^(?:export (?:default )?)?(?:async )?(?:def|function\*?|class|const|let|var) +([\w$]+)(?:\([^)]*\))?|^(\w+)(?= *[:=])/gm;
const MAX_USERS = 40;

/** Each fault of one file, with the project's files as `read` gives them. */
async function faultsIn(path: string, read: (path: string) => string | undefined, view: View): Promise<Dangling[]> {
  const kind = path.endsWith('.py') ? 'python' : 'js';
  const faults: Dangling[] = [];
  const old = view.textBefore(path) ?? '';
  for (const { from, name, line, calls } of await takenBy(path, read(path) ?? '')) {
    const candidates = [...new Set(candidatesFor({ kind, name: from, line }, path))];
    const isAsBefore = holds(old, name) && !candidates.some((file) => view.hasChanged(file));
    if (isAsBefore) continue;
    const [module, ...rivals] = candidates.filter((file) => read(file) !== undefined);
    const text = module && rivals.length === 0 && module !== path && grammarOf(module) ? read(module) : undefined;
    if (!module || text === undefined) continue;
    // TypeScript takes a JavaScript module's names from its declarations.
    if (/\.[cm]?tsx?$/.test(path) && !/\.[cm]?tsx?$/.test(module)) continue;
    if (kind === 'python' && !isSurely(module, from, name, view)) continue;
    if (lacks(module, text, name)) faults.push({ path, line, name, module, fault: 'missing' });
    const refused = calls.length > 0 ? await refuses(text, name, calls) : undefined;
    if (refused) faults.push({ path, line: refused.line, name, module, fault: 'arguments' });
  }
  return faults;
}

/** Python may find a namesake elsewhere, and any file of a package, compiled ones too, is a name in it. */
function isSurely(module: string, from: string, name: string, view: View): boolean {
  const isPackage = module.endsWith('__init__.py');
  if (isPackage && view.mayHold(`${module.slice(0, -'__init__.py'.length)}${name}`)) return false;
  if (from.startsWith('.')) return true;
  // An absolute import starts outside every package, and a lone file may share its name with an installed module.
  const top = module.replace(/(?:\/__init__)?\.py$/, '').slice(0, -from.length);
  return !view.has(`${top}__init__.py`) && (isPackage || from.includes('.'));
}

/** The names whose definition the edit removes, or whose parameters it changes. */
function redefinedIn({ before = '', after }: Edit): string[] {
  const now = new Set(after.match(DEFINES));
  return [...before.matchAll(DEFINES)].flatMap(([head, name, value]) => (now.has(head) ? [] : (name ?? value ?? [])));
}

/** In the changed files, and in those that use what the change took away. Only faults that the base lacks. */
export async function danglingImports(view: View, edits: Edit[]): Promise<Dangling[]> {
  const users = filesMentioning(view.workspace, edits.flatMap(redefinedIn)).filter(
    (path) => isSource(path) && !NOT_OURS.test(path) && !view.hasChanged(path),
  );
  const found: Dangling[] = [];
  for (const path of [...edits.map((edit) => edit.path), ...users.slice(0, MAX_USERS)]) {
    const now = await faultsIn(path, (file) => view.text(file), view);
    const old = now.length > 0 ? await faultsIn(path, (file) => view.textBefore(file), view) : [];
    found.push(...now.filter(({ name }) => !old.some((fault) => fault.name === name)));
  }
  return found;
}
