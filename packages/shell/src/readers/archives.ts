import { overwrite, pathOf, remove, write, writeUnder } from '../files.ts';
import { has, type Parsed, parseFlags, valuesOf } from '../flags.ts';
import { groundOf } from '../glob.ts';
import { gitsPaths, STAR } from '../marks.ts';
import { baseName, childOf } from '../paths.ts';
import { type Call, lose, raise } from '../scope.ts';
import { discard } from './git-tree.ts';

const TAR_VALUED =
  '-f -C -T -X -I -g -b -F --file --directory --files-from --exclude --exclude-from --transform --strip-components';

/** In `tar czf out.tgz src`, the values of the bundled letters follow in the same order. */
function withDashes([first = '', ...rest]: string[]): string[] {
  if (!/^[a-zA-Z]{1,16}$/.test(first)) return [first, ...rest];
  const flags = [...first].flatMap((letter) =>
    'fCTXIgbF'.includes(letter) ? [`-${letter}`, rest.shift() ?? ''] : [`-${letter}`],
  );
  return [...flags, ...rest];
}

export function tar(call: Call, _: Parsed, args: string[]): undefined {
  const { scope } = call;
  const parsed = parseFlags(withDashes(args), { valued: TAR_VALUED });
  const folder = valuesOf(parsed, '-C --directory').at(-1) ?? '.';
  if (
    has(
      parsed,
      '-I -F -g --to-command --use-compress-program --checkpoint-action --info-script --index-file --volno-file',
    )
  ) {
    raise(scope, 'unknown');
  }
  if (parsed.flags.some(([name]) => name.startsWith('--listed'))) raise(scope, 'unknown');
  if (has(parsed, '-x --extract --get')) {
    if (has(parsed, '-O --to-stdout')) return;
    writeUnder(scope, has(parsed, '-P --absolute-names') ? scope.trace.places.root : pathOf(scope, folder));
    const archived = has(parsed, '-k --keep-old-files --skip-old-files') ? undefined : gitsPaths('archive', call.input);
    for (const path of archived?.length === 0 ? ['.'] : (archived ?? [])) {
      const target = pathOf(scope, childOf(folder, path));
      if (groundOf(scope)?.standing(target) === 'uncommitted') discard(call, target);
    }
    for (const member of parsed.operands) write(call, childOf(folder, member), 'generate');
  } else if (has(parsed, '-c -r -u -A --create --append --update --concatenate --catenate --delete')) {
    for (const archive of valuesOf(parsed, '-f --file').filter((file) => file !== '-')) {
      if (has(parsed, '-c --create')) overwrite(call, archive, undefined, 'generate');
      else write(call, archive, 'generate');
    }
    if (has(parsed, '--remove-files'))
      for (const member of parsed.operands) write(call, member[0] === '/' ? member : childOf(folder, member), 'delete');
  } else if (!has(parsed, '-t -d --list --diff --compare')) raise(scope, 'unknown');
}

const isRemote = (operand: string): boolean => /^[^/]{2,}:/.test(operand);

/** rsync and scp. */
export function rsync(call: Call, parsed: Parsed): undefined {
  const { scope } = call;
  const [sources, target] = [parsed.operands.slice(0, -1), parsed.operands.at(-1) ?? ''];
  if (has(parsed, '-n --dry-run --list-only')) return;
  raise(scope, 'write');
  const prunes = parsed.flags.some(([name]) => /^--del(ete|$)/.test(name));
  if (has(parsed, '--remove-source-files'))
    for (const source of sources) if (!isRemote(source)) write(call, source, 'delete');
  if (isRemote(target)) return prunes ? void lose(call, 'remote', target) : undefined;
  writeUnder(scope, pathOf(scope, target));
  for (const source of prunes ? sources : []) {
    remove(call, childOf(target, source.endsWith('/') || source === '.' ? STAR : baseName(source)), true);
  }
  write(call, target, 'generate');
}
