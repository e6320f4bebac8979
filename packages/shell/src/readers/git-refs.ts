// Git's commands for branches, remotes, settings and other checkouts.
import { isThrowaway, pathOf, remove, show, write, writeUnder } from '../files.ts';
import { has, type Parsed, valuesOf } from '../flags.ts';
import { groundOf } from '../glob.ts';
import { isLiteral, isPlural, printedByGit } from '../marks.ts';
import { baseName } from '../paths.ts';
import { lists } from '../program.ts';
import { type Call, lose, type Output, raise } from '../scope.ts';

export function branch(call: Call, parsed: Parsed): undefined {
  const { scope } = call;
  const { facts } = scope.trace;
  const deletes = has(parsed, '-d -D --delete');
  const changes =
    deletes ||
    has(parsed, '-m -M -c -C -u -f --move --copy --force --set-upstream-to --unset-upstream --edit-description');
  const onlyLists = has(
    parsed,
    '-l -a -r --list --all --remotes --contains --no-contains --merged --no-merged --points-at --show-current',
  );
  if (!changes && (onlyLists || parsed.operands.length === 0)) return;
  raise(scope, 'write');
  if (!changes) facts.add(`branch ${parsed.operands[0]}`);
  const isForced = deletes && has(parsed, '-D -f --force') && !has(parsed, '-r --remotes');
  if (!isForced || isThrowaway(scope, scope.cwd)) return;
  for (const name of parsed.operands) if (!facts.has(`branch ${name}`)) lose(call, 'history', name);
}

export function push(call: Call, parsed: Parsed): undefined {
  if (has(parsed, '-n --dry-run')) return;
  const [remote = '', ...refs] = parsed.operands;
  if (/^[./]/.test(remote) && isThrowaway(call.scope, pathOf(call.scope, remote))) return;
  // A lease protects other people's commits, but not a shared branch's history.
  const rewritesTrunk =
    has(parsed, '--force-with-lease') && refs.some((ref) => /(^|:|heads\/)(main|master|trunk)$/.test(ref));
  if (
    rewritesTrunk ||
    has(parsed, '-f -d --force --delete --mirror --prune') ||
    refs.some((ref) => /^[+:]./.test(ref))
  ) {
    lose(call, 'remote', parsed.operands.join(' '));
  }
}

export function config(call: Call, parsed: Parsed): undefined {
  const [first = ''] = parsed.operands;
  const asks =
    has(parsed, '-l --list --get --get-all --get-regexp --get-urlmatch --get-color') || lists('get list', first);
  const changes =
    has(parsed, '-e --edit --add --unset --unset-all --replace-all --rename-section --remove-section') ||
    first === 'edit';
  if (!changes && (asks || (parsed.operands.length < 2 && !isPlural(first)))) return;
  raise(call.scope, 'write');
  for (const file of valuesOf(parsed, '-f --file')) write(call, file, 'edit');
}

/** `git diff -- file` and `git show HEAD:file` show a file as well as `cat` does. */
export function showFiles(call: Call, parsed: Parsed): Output {
  if (has(parsed, '--stat --name-only --name-status --numstat --shortstat --quiet')) return undefined;
  parsed.operands.forEach((operand, at) => {
    const path = operand.replace(/^HEAD:/, '');
    if ((parsed.divider >= 0 && at >= parsed.divider) || /^[^:]*[^.:]\.[a-z]\w*$/i.test(path)) show(call, path);
  });
  if (parsed.operands.some((operand) => /^[^:]*:./.test(operand))) return printedByGit('file');
  const paths = parsed.operands.filter((operand) => operand !== 'HEAD');
  const isOfTree =
    parsed.divider === 0 || paths.every((path) => groundOf(call.scope)?.kindOf(pathOf(call.scope, path)) !== 'missing');
  return call.args.includes('diff') && isOfTree
    ? printedByGit('diff', [has(parsed, '-R') ? '-R' : '', ...paths])
    : undefined;
}

function makeCheckout(call: Call, folder: string): void {
  writeUnder(call.scope, pathOf(call.scope, folder));
  write({ ...call, program: 'mkdir' }, folder, 'generate');
}

export function init(call: Call, { operands }: Parsed): undefined {
  if (operands[0] !== undefined && operands[0] !== '.') makeCheckout(call, operands[0]);
}

export function clone(call: Call, { operands: [address = '', folder] }: Parsed): undefined {
  makeCheckout(call, folder ?? baseName(address.replace(/(\.git)?\/?$/, '')));
}

export function addWorktree(call: Call, parsed: Parsed): undefined {
  for (const name of valuesOf(parsed, '-b')) call.scope.trace.facts.add(`branch ${name}`);
  makeCheckout(call, parsed.operands[0] ?? '');
}

/** Git refuses to remove a worktree that has changes, unless forced. */
export function removeWorktree(call: Call, parsed: Parsed): undefined {
  const { scope } = call;
  for (const folder of parsed.operands) {
    const path = pathOf(scope, folder);
    if (!has(parsed, '-f --force') || isThrowaway(scope, path)) write(call, folder, 'delete');
    else if (isLiteral(path) && groundOf(scope)?.standing(path) === 'own') remove(call, folder, true);
    else lose(call, 'uncommitted', path);
  }
}
