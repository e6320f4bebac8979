// `patch` and `git apply`: the files are named in the patch, when that is in sight.
import { pathOf, textOf, write, writeUnder } from '../files.ts';
import { has, type Parsed, valuesOf } from '../flags.ts';
import { gitsPaths } from '../marks.ts';
import { type Call, raise } from '../scope.ts';
import { discard } from './git-tree.ts';

export function patch(call: Call, parsed: Parsed): undefined {
  const { scope } = call;
  const isGit = call.program === 'git';
  if (has(parsed, isGit ? '--check --stat --numstat --summary' : '--dry-run') && !has(parsed, '--apply -o')) return;
  raise(scope, 'write');
  if (has(parsed, '--cached')) return;
  // Rejects, backups and renames are not listed.
  writeUnder(scope, scope.cwd);
  const diffed = gitsPaths('diff', call.input);
  if (diffed && diffed.includes('-R') !== has(parsed, '-R --reverse')) {
    const paths = diffed.filter((path) => path !== '-R');
    for (const path of paths.length > 0 ? paths : ['.']) discard(call, pathOf(scope, path));
  }
  const [target, named] = isGit ? [undefined, parsed.operands[0]] : parsed.operands;
  const output = valuesOf(parsed, '-o --output')[0] ?? target;
  if (output !== undefined) return void write(call, output, 'edit');
  const file = valuesOf(parsed, '-i --input')[0] ?? named;
  const text = file === undefined || file === '-' ? call.input : textOf(scope, file);
  const strip = Number(valuesOf(parsed, '-p --strip')[0] ?? (isGit ? 1 : 0));
  for (const [, before = '', after = ''] of text?.matchAll(/^--- ([^\t\n]+)(?:\t.*)?\n\+\+\+ ([^\t\n]+)/gm) ?? []) {
    const isRemoved = after === '/dev/null';
    write(call, (isRemoved ? before : after).split('/').slice(strip).join('/'), isRemoved ? 'delete' : 'edit');
  }
}
