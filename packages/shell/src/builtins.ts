// Commands that change the shell's own state, or whose output later commands build on.
import { overwrite, pathOf, textOf, write } from './files.ts';
import { has, parseFlags, valuesOf } from './flags.ts';
import { DEEP, gap, isLiteral, plain } from './marks.ts';
import { baseName, parentOf } from './paths.ts';
import { lists } from './program.ts';
import { assign, type Call, type Output, raise } from './scope.ts';
import { variable } from './words.ts';

const unescaped = (text: string): string =>
  text.replace(/\\([nt0\\])/g, (_, char) => (char === 't' ? '\t' : char === '\\' ? char : '\n'));

function changeFolder({ program, args, scope }: Call): Output {
  const operand = args.find((arg) => arg === '-' || arg[0] !== '-');
  const former = scope.cwd;
  if (program === 'popd') scope.cwd = scope.folderStack.pop() ?? gap('$PWD');
  else if (operand === '-') scope.cwd = variable(scope, 'OLDPWD')?.[0] ?? gap('$OLDPWD');
  else scope.cwd = pathOf(scope, operand ?? variable(scope, 'HOME')?.[0] ?? '');
  if (program === 'pushd') scope.folderStack.push(former);
  scope.variables.set('OLDPWD', [former]);
  scope.formerCwd = undefined;
  return program === 'cd' ? '' : undefined;
}

function declare({ program, args, scope }: Call): Output {
  const parsed = parseFlags(args, {});
  const exports = program === 'export' || has(parsed, '-x');
  for (const operand of parsed.operands) {
    const [, name, value] = /^(\w+)(?:=(.*))?$/s.exec(operand) ?? [];
    if (!name) continue;
    if (program === 'export' && has(parsed, '-n')) scope.exported[name] = '';
    else if (has(parsed, '-n -i -l -u')) assign(scope, name, gap(`$${name}`));
    else if (value !== undefined || exports)
      assign(scope, name, value ?? variable(scope, name)?.[0] ?? gap(`$${name}`), exports);
  }
  return parsed.operands.length > 0 ? '' : undefined;
}

function printf({ args, scope }: Call): Output {
  if (args[0] === '-v') return void assign(scope, args[1] ?? '', gap(`$${args[1]}`));
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  if (/%[^s]|\\[^nt0\\]|\\0\d/.test(format) || format.length * values.length > 1e6) return undefined;
  let output = '';
  do output += unescaped(format).replaceAll('%s', () => values.shift() ?? '');
  while (values.length > 0 && format.includes('%s'));
  return output;
}

function echo({ args }: Call): Output {
  const flags = /^-[neE]+$/.test(args[0] ?? '') ? (args[0] as string) : '';
  const text = args.slice(flags ? 1 : 0).join(' ');
  if (flags.includes('e') && /\\[^nt\\]/.test(text)) return undefined;
  return (flags.includes('e') ? unescaped(text) : text) + (flags.includes('n') ? '' : '\n');
}

function mktemp(call: Call): Output {
  const { trace } = call.scope;
  const parsed = parseFlags(call.args, { valued: '-p' });
  const [template] = parsed.operands;
  const inTemp = template === undefined || has(parsed, '-t -p --tmpdir');
  const folder = inTemp ? (valuesOf(parsed, '-p --tmpdir')[0] ?? variable(call.scope, 'TMPDIR')?.[0]) : '.';
  const name = `${template ?? 'tmp.XXXXXXXX'}${trace.made.size}`;
  const path = pathOf(call.scope, name[0] === '/' ? name : `${folder}/${name}`);
  // The real name is random, so this one only says which folder changes.
  write({ ...call, program: has(parsed, '-d --directory') ? 'mkdir' : call.program }, path, 'create');
  if (!trace.places.temp.includes(parentOf(path))) trace.found.unlisted = true;
  return `${path}\n`;
}

function read({ args, scope, input }: Call): Output {
  const { operands, flags } = parseFlags(args, { valued: '-a -d -n -N -p -t -u' });
  const names = [...operands, ...flags.flatMap(([flag, value]) => (flag === '-a' && value ? [value] : []))];
  const found = input?.trim();
  const isListing = names.length === 1 && found?.includes(DEEP) && !found.includes('\n');
  for (const name of names) assign(scope, name, isListing && found ? found : gap(`$${name}`, true));
  return '';
}

/** Returns false when the call is not one of these. */
export function runBuiltin(call: Call): Output | false {
  const { program, args, scope } = call;
  switch (program) {
    case 'cd':
    case 'pushd':
    case 'popd':
      return changeFolder(call);
    case 'export':
    case 'declare':
    case 'typeset':
    case 'local':
    case 'readonly':
      return declare(call);
    case 'unset':
      for (const name of args) {
        if (args[0] === '-f') scope.functions.delete(name);
        else if (name[0] !== '-') assign(scope, name, '', true);
      }
      return '';
    case 'set':
      if (args.some((arg) => /^(-\w*e\w*|errexit)$/.test(arg))) scope.exitsOnError = true;
      if (/^\+\w*e/.test(args[0] ?? '')) scope.exitsOnError = false;
      if (args[0] === '--' || /^[^-+]/.test(args[0] ?? ''))
        scope.variables.set('@', args.slice(args[0] === '--' ? 1 : 0));
      return undefined;
    case 'shift':
      // A script's own arguments are known, so a loop over them may be followed.
      if (scope.trace.probing) scope.variables.set('@', scope.variables.get('@')?.slice(1) ?? []);
      else scope.variables.delete('@');
      return '';
    case 'read':
    case 'mapfile':
    case 'readarray':
      return read(call);
    case 'trap':
      if (args.length > 1 && args[0] !== '-') scope.trace.traps.push([args[args[0] === '--' ? 1 : 0] ?? '', scope]);
      return '';
    case 'alias':
      // A definition changes what later words mean, in shells that expand aliases.
      if (args.some((arg) => arg.includes('='))) raise(scope, 'unknown');
      return undefined;
    case 'echo':
      return echo(call);
    case 'printf':
      return printf(call);
    case 'pwd':
      return `${scope.cwd}\n`;
    case 'mktemp':
      return mktemp(call);
    case 'tee': {
      const parsed = parseFlags(args, {});
      for (const operand of parsed.operands) {
        if (has(parsed, '-a --append')) write(call, operand, 'append', call.input);
        else overwrite(call, operand, call.input);
      }
      return call.input;
    }
    case ':':
    case 'true':
      return '';
    default:
      return false;
  }
}

/** What a program of the table prints, for the few whose output says which paths come next. */
export function outputOf({ program, args, input, scope }: Call): Output {
  const [only] = args.length === 1 && args[0]?.[0] !== '-' ? args : [];
  if (program === 'cat') return args.length === 0 ? input : only === '/dev/null' ? '' : only && textOf(scope, only);
  if (only && isLiteral(only) && !only.endsWith('/')) {
    if (program === 'basename') return baseName(only);
    if (program === 'dirname') return only.includes('/') ? parentOf(only) : '.';
    if (program === 'realpath') return pathOf(scope, only);
  }
  if (program === 'ls') {
    const operands = args.filter((arg) => arg[0] !== '-');
    // Only a listing of a glob prints paths that can be used as they are.
    if (operands.length > 0 && !operands.some(isLiteral) && !/(^| )-\w*l/.test(plain(args.join(' '))))
      return operands.join('\n');
  }
  // These print some of their lines unchanged, so a pattern for the input still covers the output.
  const filters =
    lists('sort uniq head tail tac grep egrep', program) &&
    !args.some((arg) => /^-\w*[onclrRL]$/.test(arg) && program.endsWith('grep'));
  return filters && input?.split('\n').every((line) => line === '' || !isLiteral(line))
    ? input || undefined
    : undefined;
}
