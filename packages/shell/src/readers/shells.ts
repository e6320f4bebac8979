// Programs that take a command or a script as an argument.
import { write } from '../files.ts';
import { has, type Parsed, valuesOf } from '../flags.ts';
import { lookThrough } from '../hidden.ts';
import { invoke, runWrapped } from '../invoke.ts';
import { hasGap } from '../marks.ts';
import { runPowerShell } from '../powershell.ts';
import { probe } from '../probe.ts';
import type { Program } from '../program.ts';
import { assign, type Call, elsewhere, type Output, raise, type Scope, subshell } from '../scope.ts';
import { runPrintedFile, runScript, runUnseenInput } from '../scripts.ts';
import { runText } from '../walk.ts';
import { runCmd } from '../windows/cmd.ts';

/** A new shell sees exported variables only. */
export function childShell(scope: Scope, parameters: string[]): Scope {
  const variables = new Map(Object.entries(scope.exported).map(([name, value]) => [name, [value]]));
  if (parameters[0] !== undefined) variables.set('0', [parameters[0]]);
  return { ...subshell(scope), exitsOnError: false, variables: variables.set('@', parameters.slice(1)) };
}

export function shell(call: Call, _: Parsed, args: string[]): Output {
  let [at, letters] = [0, ''];
  for (; /^[-+]./.test(args[at] ?? ''); at++) {
    const flag = args[at] as string;
    if (flag[0] === '-' && flag[1] !== '-') letters += flag;
    if (/^[-+][a-zA-Z]*[oO]$|^--(rcfile|init-file)$/.test(flag)) at++;
    if (/^--(rcfile|init-file)$/.test(flag)) raise(call.scope, 'unknown');
  }
  const [first, ...rest] = args.slice(at);
  if (letters.includes('n')) return '';
  if (letters.includes('c')) runPrintedFile(call, first ?? '');
  if (letters.includes('c')) return runText(first ?? '', childShell(call.scope, rest), call.input);
  if (first !== undefined && first !== '-' && !letters.includes('s')) return void runScript(call, first, 'sh', rest);
  if (call.input === undefined) runUnseenInput(call, 'sh');
  else if (hasGap(call.input)) raise(call.scope, 'unknown');
  return call.input && runText(call.input, childShell(call.scope, ['sh', ...args.slice(at)]));
}

/** Keys that are typed into another terminal, which is taken for a shell in this folder. */
export function keys(call: Call, { operands }: Parsed): undefined {
  raise(call.scope, 'unknown');
  const text = operands.map((key) => (/^(Enter|C-[mj])$/.test(key) ? '\n' : key === 'Space' ? ' ' : key)).join('');
  probe(call.scope, (inner) => runText(text.replace(/\\[nr]$|\^M$/, ''), inner));
}

export function source(call: Call, _: Parsed, args: string[]): undefined {
  runScript(call, args[0] ?? '', 'sh');
  call.scope.guessed = true;
}

export function evaluate(call: Call, _: Parsed, args: string[]): Output {
  const { scope, input } = call;
  const text = args.slice(args[0] === '--' ? 1 : 0).join(' ');
  if (hasGap(text)) raise(scope, 'unknown');
  runPrintedFile(call, text);
  return runText(text, scope, input);
}

export function env(call: Call, parsed: Parsed): Output {
  const scope = subshell(call.scope);
  if (has(parsed, '-i --ignore-environment')) scope.exported = {};
  for (const name of valuesOf(parsed, '-u --unset')) assign(scope, name, '', true);
  const words = parsed.operands.slice(parsed.operands[0] === '-' ? 1 : 0);
  const [split] = valuesOf(parsed, '-S --split-string');
  if (split === undefined) return runWrapped({ ...call, scope }, {}, words);
  scope.variables.set('@', words);
  return runText(`env ${split} "$@"`, scope, call.input);
}

export function flock(call: Call, { operands }: Parsed): Output {
  const [lock = '', ...words] = operands;
  if (words.length > 0) write(call, lock, 'generate');
  if (words[0] === '-c' || words[0] === '--command')
    return runText(words[1] ?? '', childShell(call.scope, []), call.input);
  return runWrapped(call, {}, words);
}

/** `kubectl exec pod -- COMMAND`, `mise exec node@20 -- COMMAND`. */
export function afterDivider(call: Call, parsed: Parsed, _: string[], row: Program): Output {
  if (parsed.divider >= 0) return runWrapped(call, row, parsed.operands.slice(parsed.divider));
  raise(call.scope, 'unknown');
  if (!row.remote) lookThrough(call, true);
  for (const text of row.remote ? [] : valuesOf(parsed, '-c --command')) runText(text, subshell(call.scope));
  return undefined;
}

/** A fresh container has nothing to lose but what is mounted into it. */
export function container(call: Call, parsed: Parsed, _: string[], row: Program): undefined {
  const words = parsed.operands.slice(1);
  if (has(parsed, '-v --volume --mount --volumes-from')) return void runWrapped(call, row, words);
  const { losses } = call.scope.trace.found;
  const before = losses.length;
  if (words.length > 0) invoke(words, elsewhere(call.scope), call.input, false);
  // A database or a remote is as real from inside a container.
  losses.push(...losses.splice(before).filter((loss) => loss.program !== 'rm' && loss.program !== 'find'));
}

export function windows(call: Call, _: Parsed, args: string[]): undefined {
  const scope = childShell(call.scope, []);
  const at = args.findIndex((arg) => /^(\/\/?[ck]|-c(o\w*)?|-e(c|n\w*)?)$/i.test(arg));
  const text = at < 0 ? undefined : args.slice(at + 1).join(' ');
  if (text === undefined || text === '-') {
    raise(scope, 'unknown');
    if (call.input) runPowerShell(call.input, scope);
  } else if (call.program === 'cmd') runCmd(text, scope);
  else runPowerShell(/^-e/i.test(args[at] ?? '') ? Buffer.from(text, 'base64').toString('utf16le') : text, scope);
}
