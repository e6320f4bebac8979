// Finds the code that an interpreter is given: after a flag, on standard input, or in a file.
import { show, write } from '../files.ts';
import { has, type Parsed, valuesOf } from '../flags.ts';
import { asNamesake, emptiesFolder } from '../hidden.ts';
import { scanCode } from '../inline-code.ts';
import { applyRow, invoke } from '../invoke.ts';
import { gap } from '../marks.ts';
import { lists, type Program } from '../program.ts';
import { type Call, type Output, raise, subshell } from '../scope.ts';
import { runScript } from '../scripts.ts';

function runOperand(call: Call, [script, ...args]: string[]): undefined {
  if (script === undefined || script === '-') {
    if (call.input === undefined) raise(call.scope, 'unknown');
    else scanCode(call, call.input);
    return;
  }
  runScript(call, script, call.program);
  asNamesake(call, script, args);
}

export function inline(call: Call, parsed: Parsed, args: string[], row: Program): undefined {
  if (args.length === 1 && lists('-v -V', args[0] as string)) return;
  const codeFlags = Object.keys(row.options ?? {}).join(' ');
  // Any other flag may load code or write a profile.
  const harmless = `${codeFlags} -u -B -I -S -E -s -3 -c -p --print --check --input-type --no-warnings`;
  if (parsed.flags.some(([name]) => !lists(harmless, name))) raise(call.scope, 'unknown');
  if (valuesOf(parsed, codeFlags).length > 0 || (call.program === 'node' && has(parsed, '-c --check'))) return;
  // Node's `-p` takes the first operand as code, unless `-e` gives it.
  if (has(parsed, '-p --print')) scanCode(call, valuesOf(parsed, '--print')[0] ?? parsed.operands[0] ?? gap('<input>'));
  else runOperand(call, parsed.operands);
}

export function python(call: Call, parsed: Parsed, args: string[], row: Program): Output {
  const at = args.findIndex((arg) => /^-[uBIS]*m/.test(arg));
  if (at < 0 || at > args.length - parsed.operands.length) return inline(call, parsed, args, row);
  const attached = (args[at] as string).replace(/^-[uBIS]*m/, '');
  const [module = '', ...rest] = attached ? [attached, ...args.slice(at + 1)] : args.slice(at + 1);
  if (module === 'json.tool')
    return applyRow(call, { effect: 'read', each: 'show', last: 'edit', valued: '--indent' }, rest);
  if (lists('pip black isort ruff mypy flake8 pylint pyflakes twine alembic', module)) {
    return invoke([module, ...rest], subshell(call.scope), call.input, false);
  }
  asNamesake(call, module, rest);
  emptiesFolder({ ...call, program: module, args: rest });
  return void raise(call.scope, 'unknown');
}

/** Perl and Ruby bundle their flags, and several take the rest of the bundle as their value: `-pi.bak -e`. */
export function perl(call: Call, _: Parsed, args: string[]): undefined {
  const code: string[] = [];
  let [at, letters] = [0, ''];
  let suffix: string | undefined;
  for (; /^-./.test(args[at] ?? '') && args[at] !== '--'; at++) {
    const [, plain = '', last, value = ''] = /^-([^eEiIMmrFxC]*)(.)?(.*)$/s.exec(args[at] as string) ?? [];
    letters += plain;
    if (last === 'e' || last === 'E') code.push(value || (args[++at] ?? ''));
    else if (last === 'i') suffix = value;
    else if (
      last &&
      last !== 'F' &&
      last !== 'C' &&
      !/^(json|yaml|strict|warnings|utf8|POSIX|List::Util.*)$/.test(value)
    ) {
      raise(call.scope, 'unknown');
      if (value === '' && last !== 'x') at++;
    }
  }
  const operands = args.slice(args[at] === '--' ? at + 1 : at);
  if (code.length > 0) scanCode(call, code.join('\n'));
  else if (args.length !== 1 || letters.toLowerCase() !== 'v')
    runOperand(call, [...operands.splice(0, 1), ...operands]);
  if (suffix !== undefined) raise(call.scope, 'write');
  for (const file of operands) {
    if (suffix !== undefined) write(call, file, 'edit');
    else if (/[np]/.test(letters)) show(call, file);
    if (suffix) write(call, file + suffix, 'generate');
  }
}
