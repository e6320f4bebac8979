// Git's commands that can throw away uncommitted changes.
import { disableHook, isThrowaway, pathOf, remove, write, writeUnder } from '../files.ts';
import { has, type Parsed, valuesOf } from '../flags.ts';
import { groundOf, isAbsent } from '../glob.ts';
import { asGlob, isLiteral, isPlural, plain, printedByGit, startsWithGap } from '../marks.ts';
import { isFileName } from '../names.ts';
import { fixedPart, isWithin, native, parentOf } from '../paths.ts';
import { type Call, lose, type Output, raise, type Scope } from '../scope.ts';
import { lossOfRemoving } from '../targets.ts';

/** The top of the repository that the shell is in, as far as can be told. */
const topOf = ({ cwd, trace }: Scope): string => (isWithin(cwd, trace.places.root) ? trace.places.root : cwd);
const pathOfSpec = (scope: Scope, spec: string): string =>
  spec[0] === ':' ? topOf(scope) : pathOf(scope, asGlob(spec));

export const top = ({ scope }: Call, _: Parsed, args: string[]): Output =>
  args.join() === '--show-toplevel' && isWithin(scope.cwd, scope.trace.places.root) ? topOf(scope) : undefined;

function sync(scope: Scope): void {
  writeUnder(scope, scope.cwd);
  if (!isThrowaway(scope, scope.cwd)) scope.trace.found.syncs = true;
}

/**
 * Dropping changes is all that these commands are for, so a path that looks clean is no excuse: it may be changed by
 * the time the command runs. Only fetching another version (`fetches`) has a use on a clean path.
 */
export function discard(call: Call, path: string, fetches = false, stashed = 'stashed'): void {
  const { scope } = call;
  const { facts, places } = scope.trace;
  if (isThrowaway(scope, path) || facts.has(`${stashed} ${topOf(scope)}`)) return;
  const ground = startsWithGap(path) ? undefined : groundOf(scope);
  const standing = ground?.standing(fixedPart(path));
  const isClean = standing === 'committed' || standing === 'ignored';
  if (standing === 'own') return;
  if (fetches && isClean && (ground?.kindOf(fixedPart(path)) !== 'missing' || isAbsent(scope, path))) return;
  lose(call, 'uncommitted', native(places, path));
}

function restorePaths(call: Call, parsed: Parsed, specs: string[], source: string | undefined): void {
  const { scope } = call;
  sync(scope);
  // Taking one side of a conflict drops nothing that a commit does not hold.
  const isResolving = has(parsed, '--ours --theirs');
  for (const spec of has(parsed, '--pathspec-from-file') ? [':/'] : specs) {
    const path = pathOfSpec(scope, spec);
    if (!isResolving) discard(call, path, source !== undefined && source !== 'HEAD' && source !== '@');
    write(call, path, 'generate');
  }
}

function isPath(scope: Scope, operand: string): boolean {
  if (/^\.|^:\/?$|\/$|\*/.test(operand) || (isPlural(operand) && !startsWithGap(operand))) return true;
  if (isLiteral(operand) && (groundOf(scope)?.kindOf(pathOf(scope, operand)) ?? 'missing') !== 'missing') return true;
  return startsWithGap(operand) ? /name-only|ls-files|^<input>$/.test(plain(operand)) : isFileName(operand);
}

export const archive = (_: Call, { operands }: Parsed): Output => printedByGit('archive', operands.slice(1));

export function checkout(call: Call, parsed: Parsed): undefined {
  const { operands, divider } = parsed;
  const [first] = operands;
  const makesBranch = has(parsed, '-b -B --orphan -t --track --detach');
  const hasSource =
    divider >= 0 ? divider > 0 : first !== undefined && !isPath(call.scope, first) && !has(parsed, '--ours --theirs');
  const specs = makesBranch ? [] : operands.slice(hasSource ? 1 : 0);
  if (specs.length > 0 || has(parsed, '--pathspec-from-file'))
    restorePaths(call, parsed, specs, hasSource ? first : undefined);
  else switchBranch(call, parsed);
}

export function switchBranch(call: Call, parsed: Parsed): undefined {
  const { scope } = call;
  const [made] = valuesOf(parsed, '-b -c --create --orphan');
  if (made !== undefined) scope.trace.facts.add(`branch ${made}`);
  const isForced = has(parsed, '-f --force --discard-changes');
  if (isForced) discard(call, topOf(scope));
  if (isForced || parsed.operands.length > 0 || has(parsed, '--orphan -p')) sync(scope);
}

export function restore(call: Call, parsed: Parsed): undefined {
  if (has(parsed, '-S --staged') && !has(parsed, '-W --worktree')) return;
  restorePaths(call, parsed, parsed.operands, valuesOf(parsed, '-s --source')[0]);
}

export function reset(call: Call, parsed: Parsed): undefined {
  if (has(parsed, '--hard --merge --keep')) sync(call.scope);
  if (has(parsed, '--hard')) discard(call, topOf(call.scope));
}

/** With `-X`, git removes the whole ignored folder that a path lies in. */
function wholeIgnored(scope: Scope, path: string): string {
  const folder = isLiteral(path) ? parentOf(path) : fixedPart(path);
  return folder !== path && groundOf(scope)?.standing(folder) === 'ignored' ? wholeIgnored(scope, folder) : path;
}

export function clean(call: Call, parsed: Parsed): undefined {
  const { scope } = call;
  if (has(parsed, '-n --dry-run')) return;
  writeUnder(scope, scope.cwd);
  const takesIgnored = has(parsed, '-x -X');
  for (const spec of parsed.operands.length > 0 ? parsed.operands : ['.']) {
    const path = has(parsed, '-X') ? wholeIgnored(scope, pathOfSpec(scope, spec)) : pathOfSpec(scope, spec);
    const isWhole = isWithin(scope.cwd, path);
    if (!isWhole) write(call, path, 'delete');
    if (!isWhole && !lossOfRemoving(scope, path, true)) continue;
    // Ignored files include secrets and local data, which no stash or commit holds.
    if (takesIgnored && !isThrowaway(scope, path)) lose(call, 'files', native(scope.trace.places, path));
    else discard(call, path, false, 'stashed untracked');
  }
}

export function rm(call: Call, parsed: Parsed): undefined {
  const { scope } = call;
  if (has(parsed, '-n --dry-run')) return;
  raise(scope, 'write');
  for (const spec of has(parsed, '--cached') ? [] : parsed.operands) {
    const path = pathOfSpec(scope, spec);
    disableHook(call, path);
    // It removes only tracked files and, unless forced, only unchanged ones.
    const isAtRisk =
      has(parsed, '-f --force') && (groundOf(scope)?.standing(fixedPart(path)) ?? 'uncommitted') === 'uncommitted';
    if (isAtRisk && !isThrowaway(scope, path)) remove(call, path, has(parsed, '-r'));
    else write(call, path, 'delete');
  }
}

export function stash({ scope }: Call, parsed: Parsed, args: string[]): undefined {
  const isWhole = !args.some((arg) => /^(--|-[pkS]|--(patch|keep-index|staged))$/.test(arg));
  const named = parsed.operands
    .slice(1)
    .filter((arg, at, all) => arg[0] !== '-' && !/^(-\w*m|--message)$/.test(all[at - 1] ?? ''));
  if (!isWhole || (parsed.operands[0] === 'push' && named.length > 0)) return;
  scope.trace.facts.add(`stashed ${topOf(scope)}`);
  if (args.some((arg) => /^(-\w*[ua]\w*|--include-untracked|--all)$/.test(arg)))
    scope.trace.facts.add(`stashed untracked ${topOf(scope)}`);
}

/** Once a stash is back in the tree, the tree is the copy that counts. */
export function stashApply({ scope, args }: Call, parsed: Parsed): undefined {
  const { facts } = scope.trace;
  facts.delete(`stashed ${topOf(scope)}`);
  facts.delete(`stashed untracked ${topOf(scope)}`);
  // After a `pop`, the stash that a `drop` takes is another.
  if (args.includes('apply')) facts.add('applied').add(`applied ${parsed.operands[0] ?? 'stash@{0}'}`);
}

export function stashDrop(call: Call, parsed: Parsed): undefined {
  const { scope } = call;
  const name = parsed.operands[0] ?? 'stash@{0}';
  const { facts } = scope.trace;
  if (!(facts.delete(`applied ${name}`) && facts.has('applied')) && !isThrowaway(scope, scope.cwd))
    lose(call, 'uncommitted', name);
}
