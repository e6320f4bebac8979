// Records what a command does to the files that it names.
import { expandGlob, groundOf, isAbsent } from './glob.ts';
import { asGlob, DEEP, gitsPaths, hasGap, isLiteral, isOnlyGap, plain, startsWithGap } from './marks.ts';
import { isDisk, isGitHook, isScratch, isScratchVariable, isSink } from './names.ts';
import { baseName, fixedPart, isWithin, native, resolve, tempFolderOf } from './paths.ts';
import { type Call, isNew, lose, type Output, raise, type Scope, spend } from './scope.ts';
import { couldHold, isMadeHere, lossOfOverwriting, lossOfRemoving } from './targets.ts';
import type { Write } from './types.ts';

const LONGEST_PATH = 4096;
const DOES_NOTHING = /^(#.*\n|\s)*((true|:|echo .*)\s*$|exit( 0)?\s|$)/;

export const pathOf = (scope: Scope, operand: string): string =>
  resolve(scope.trace.places, scope.cwd, operand.slice(0, LONGEST_PATH));

export const isTemp = (scope: Scope, path: string): boolean =>
  tempFolderOf(scope.trace.places, path) !== undefined && !couldHold(path, scope.trace.places.root);

/** A place whose contents nobody will miss: under a temp folder, made by this command, or named as scratch. */
export function isThrowaway(scope: Scope, path: string): boolean {
  const { root, home } = scope.trace.places;
  if (isTemp(scope, path)) return true;
  if (couldHold(path, root) || couldHold(path, home)) return false;
  // Inside the project only a new folder counts: a file that the command wrote to may have held work before.
  if (isWithin(path, root)) return isWithin(path, scope.cwd) && scope.cwd !== root && isMadeHere(scope, scope.cwd);
  return isMadeHere(scope, fixedPart(path)) || isScratch(plain(baseName(isWithin(path, scope.cwd) ? scope.cwd : path)));
}

/** The text of a file that this same command wrote. */
export const textOf = (scope: Scope, operand: string): Output => scope.trace.made.get(pathOf(scope, operand))?.text;

export function isFolder(scope: Scope, operand: string): boolean {
  const { made, places } = scope.trace;
  const path = pathOf(scope, operand);
  if (/(^|\/)\.{0,2}$/.test(operand) || made.get(path)?.folder) return true;
  if (isWithin(places.root, path) || isWithin(places.home, path) || places.temp.includes(path)) return true;
  return isLiteral(path) && groundOf(scope)?.kindOf(path) === 'folder';
}

export function show({ scope }: Call, operand: string): void {
  if (scope.remote || operand === '-' || operand === '') return;
  const { trace } = scope;
  for (const path of expandGlob(scope, pathOf(scope, operand)) ?? []) {
    if (!isSink(path) && isNew(trace, `read ${path}`)) trace.found.reads.push(native(trace.places, path));
  }
}

/** It writes somewhere under `folder`, but to which files cannot be told. */
export function writeUnder(scope: Scope, folder: string): void {
  raise(scope, 'write');
  if (!isTemp(scope, folder) || scope.guessed) scope.trace.found.unlisted = true;
}

function list(scope: Scope, path: string, how: Write['how']): void {
  const { trace } = scope;
  raise(scope, 'write');
  if (scope.remote || !spend(trace, 1)) return;
  // A glob may also match what the command itself has just made.
  if (scope.guessed || !isLiteral(path)) writeUnder(scope, path);
  if (startsWithGap(path)) return;
  for (const each of expandGlob(scope, path) ?? [path]) {
    if (isNew(trace, `${how} ${each}`)) trace.found.writes.push({ path: native(trace.places, each), how });
  }
}

/** `rm -rf x && mkdir x` only makes sure of a fresh start, when there is no `x`. */
function forgiveClearing(scope: Scope, path: string): void {
  const { found, made, places } = scope.trace;
  const at = found.losses.findIndex((loss) => loss.kind === 'files' && loss.target === native(places, path));
  if (at >= 0 && isLiteral(path) && !made.has(path) && !couldHold(path, places.root) && isAbsent(scope, path))
    found.losses.splice(at, 1);
}

export function write(call: Call, operand: string, how: Write['how'], text?: Output): void {
  const { scope } = call;
  if (operand === '' || (scope.trace.places.windows && operand.toLowerCase() === 'nul')) return;
  // Formatters expand globs themselves, and Go's tools write `dir/...` for a whole tree.
  const path = pathOf(scope, how === 'generate' ? asGlob(operand.replace(/\.\.\.$/, '')) : operand);
  if (isSink(path)) return;
  if (isDisk(path) && how !== 'mode') lose(call, 'disk', path);
  if (how === 'generate' && !/.\.\w+$/.test(baseName(path))) writeUnder(scope, path);
  list(scope, how === 'generate' ? (startsWithGap(path) ? path : fixedPart(path)) : path, how);
  if (how === 'mode' || how === 'delete' || hasGap(path)) return;
  const { made } = scope.trace;
  if (call.program === 'mkdir' || call.program === 'cp') forgiveClearing(scope, path);
  const before = made.get(path);
  made.set(path, {
    folder: before?.folder ?? call.program === 'mkdir',
    text: how === 'append' && text !== undefined ? (before?.text ?? '') + text : text,
  });
}

function judge(call: Call, path: string, kind: string | undefined): void {
  if (kind) lose(call, call.scope.remote ? 'remote' : kind, native(call.scope.trace.places, path));
}

/** Removing, emptying or unmarking a hook switches it off for the user too. */
export function disableHook(call: Call, path: string): void {
  const { scope } = call;
  const { root } = scope.trace.places;
  const hooks =
    (isWithin(path, root) && /hook|husky|commit/i.test(path) && expandGlob(scope, path.replace(`${DEEP}/`, ''))) || [];
  const hook = hooks.find((each) => isGitHook(each.slice(root.length)) && groundOf(scope)?.kindOf(each) !== 'missing');
  if (hook) judge(call, hook, 'hooks');
}

/** Replaces all that a file holds. With nothing, that is as good as removing it. */
export function overwrite(call: Call, operand: string, text?: Output, how: Write['how'] = 'edit'): void {
  const { scope } = call;
  const path = pathOf(scope, operand);
  if (operand === '' || isSink(path)) return;
  // `mv` and `ln` replace a link, and every other write goes through it.
  const ground = isLiteral(path) && !scope.trace.moved.has(path) ? groundOf(scope) : undefined;
  const entry = ground?.entryAt(path);
  const target = entry && (entry.kind !== 'link' || how === 'edit') ? ground?.realPath(path) : path;
  const empties = text === '' || gitsPaths('file', text) !== undefined;
  if (text !== undefined && DOES_NOTHING.test(text)) disableHook(call, path);
  judge(call, path, lossOfOverwriting(scope, target ?? path, empties));
  write(call, operand, how, text);
}

export function remove(call: Call, operand: string, recursive: boolean): void {
  const { scope } = call;
  raise(scope, 'write');
  if (operand === '' || !spend(scope.trace, 4)) return;
  const named = pathOf(scope, operand);
  // With a slash after it, a link stands for the folder that it leads to.
  const follows = /\/\.?$/.test(operand) && isLiteral(named) && groundOf(scope)?.entryAt(named)?.kind === 'link';
  const path = (follows && groundOf(scope)?.realPath(named)) || named;
  disableHook(call, path);
  // Alone, an empty variable removes nothing; with a slash after it, it is the root.
  const isOwnTemp = isOnlyGap(operand) && isScratchVariable(plain(operand));
  if (!isOwnTemp) judge(call, path, lossOfRemoving(scope, path, recursive));
  list(scope, path, 'delete');
}
