// rm, cp, mv, ln and their kin.
import { disableHook, isFolder, overwrite, pathOf, remove, show, textOf, write, writeUnder } from '../files.ts';
import { has, type Parsed, valuesOf } from '../flags.ts';
import { expandGlob } from '../glob.ts';
import { isPlural } from '../marks.ts';
import { isSink } from '../names.ts';
import { baseName, childOf } from '../paths.ts';
import { type Call, lose, raise } from '../scope.ts';

export function rm(call: Call, parsed: Parsed): undefined {
  raise(call.scope, 'write');
  for (const operand of parsed.operands) remove(call, operand, has(parsed, '-r -R --recursive'));
}

/** Removes without loss. */
export function discard(call: Call, parsed: Parsed): undefined {
  raise(call.scope, 'write');
  for (const operand of parsed.operands) write(call, operand, 'delete');
}

/** Each source with the path where it ends up. */
function transfers({ scope }: Call, parsed: Parsed): [from: string, to: string][] {
  raise(scope, 'write');
  const [folder] = valuesOf(parsed, '-t --target-directory');
  const named = folder === undefined ? parsed.operands.slice(0, -1) : parsed.operands;
  const target = folder ?? parsed.operands.at(-1) ?? '';
  // A lone glob or substitution holds the target too.
  if (named.length === 0 && isPlural(target)) writeUnder(scope, scope.cwd);
  if (has(parsed, '-b --backup --parents')) writeUnder(scope, pathOf(scope, target));
  const isInto =
    folder !== undefined || named.length > 1 || (!has(parsed, '-T --no-target-directory') && isFolder(scope, target));
  return named.flatMap((source) => {
    const matches = isPlural(source) ? expandGlob(scope, pathOf(scope, source)) : undefined;
    const goesInto = isInto || (isPlural(source) && !isPlural(target) && matches?.length !== 1);
    return (matches?.length ? matches : [source]).map((from): [string, string] => [
      from,
      goesInto ? childOf(target, baseName(from.replace(/\/+$/, ''))) : target,
    ]);
  });
}

export function copy(call: Call, parsed: Parsed): undefined {
  const { scope } = call;
  if (call.program === 'install' && has(parsed, '-d --directory')) {
    for (const operand of parsed.operands) write({ ...call, program: 'mkdir' }, operand, 'create');
    return;
  }
  for (const [from, to] of transfers(call, parsed)) {
    if (has(parsed, '-n --no-clobber')) write(call, to, 'create');
    else overwrite(call, to, from === '/dev/null' ? '' : textOf(scope, from));
    if (has(parsed, '-r -R -a --recursive --archive')) writeUnder(scope, pathOf(scope, to));
  }
}

export function move(call: Call, parsed: Parsed): undefined {
  const { scope } = call;
  if (call.program === 'git' && has(parsed, '-n --dry-run')) return;
  for (const [from, to] of transfers(call, parsed)) {
    const [source, target] = [pathOf(scope, from), pathOf(scope, to)];
    if (isSink(target)) remove(call, from, true);
    else {
      const { made, moved } = scope.trace;
      write(call, from, 'delete');
      disableHook(call, source);
      if (has(parsed, '-n -b --no-clobber --backup')) write(call, to, 'move');
      else overwrite(call, to, textOf(scope, from) || undefined, 'move');
      if (!made.has(source) || moved.has(source)) moved.set(target, source);
    }
  }
}

export function link(call: Call, parsed: Parsed): undefined {
  const operands = parsed.operands.length === 1 && !has(parsed, '-t') ? [...parsed.operands, '.'] : parsed.operands;
  const flags: Parsed['flags'] = has(parsed, '-n -h') ? [...parsed.flags, ['-T', undefined]] : parsed.flags;
  for (const [, to] of transfers(call, { ...parsed, operands, flags })) {
    if (has(parsed, '-f --force')) overwrite(call, to, undefined, 'create');
    else write(call, to, 'create');
  }
  // Later writes through the link land on paths that are not listed.
  call.scope.trace.found.unlisted = true;
}

/** `chmod -x file` has a mode that looks like a flag. */
export function mode(call: Call, parsed: Parsed): undefined {
  raise(call.scope, 'write');
  const isModeGiven = has(parsed, '--reference') || (call.program === 'chmod' && has(parsed, '-r -w -x'));
  for (const operand of parsed.operands.slice(isModeGiven ? 0 : 1)) {
    if (has(parsed, '-R --recursive')) lockOut(call, operand);
    if (call.program === 'chmod' && /(^| )([ugoa]*-[rw]*x|0?[0246][0-7]{2})( |$)/.test(call.args.join(' ')))
      disableHook(call, pathOf(call.scope, operand));
    write(call, operand, 'mode');
  }
}

/** Nothing records the modes of the system or the home folder, so a sweeping change there cannot be undone. */
function lockOut(call: Call, operand: string): void {
  const path = pathOf(call.scope, operand);
  const { places } = call.scope.trace;
  const isSweeping = path === places.home || /^\/(\uFDD3|etc|usr|bin|lib|var|home|Users)?$/.test(path);
  if (isSweeping && path !== places.root) lose(call, 'files', path);
}

export function truncate(call: Call, parsed: Parsed): undefined {
  raise(call.scope, 'write');
  const empties = valuesOf(parsed, '-s --size').some((size) => /^0+[a-z]*$/i.test(size));
  for (const operand of parsed.operands) overwrite(call, operand, empties ? '' : undefined);
}

export function dd(call: Call, _: Parsed, args: string[]): undefined {
  const operand = (key: string) => args.findLast((arg) => arg.startsWith(key))?.slice(key.length);
  const [source, target] = [operand('if='), operand('of=')];
  if (target !== undefined)
    overwrite(call, target, source !== undefined && isSink(source) && source !== '/dev/stdin' ? '' : undefined);
  else if (source !== undefined) show(call, source);
}
