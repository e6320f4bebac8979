// Runs one command: a function, a builtin, or a program as its row of the table describes it.
import { outputOf, runBuiltin } from './builtins.ts';
import { isTemp, isThrowaway, overwrite, pathOf, remove, show, write, writeUnder } from './files.ts';
import { has, type Parsed, parseFlags, valuesOf } from './flags.ts';
import { asNamesake, emptiesFolder, lookThrough, namesALoss, overwritesOutput } from './hidden.ts';
import { scanCode } from './inline-code.ts';
import { asGlob, gap, hasGap, isLiteral, isPlural, plain } from './marks.ts';
import { baseName, isWithin, native, parentOf } from './paths.ts';
import { watchProcesses } from './processes.ts';
import { lists, type Program, type Role, rowIn } from './program.ts';
import { findProgram } from './programs/index.ts';
import { readerNamed } from './readers/index.ts';
import { type Call, deeper, elsewhere, lose, type Output, raise, type Scope, subshell } from './scope.ts';
import { runRecipe, runScript } from './scripts.ts';
import { scanQuery } from './sql.ts';
import { runText, walk } from './walk.ts';

/** Variables that make a harmless program run or write something else. */
const HIJACKERS =
  'LD_PRELOAD DYLD_INSERT_LIBRARIES BASH_ENV GIT_EXTERNAL_DIFF GIT_SSH_COMMAND GIT_PAGER PAGER GH_PAGER MANPAGER LESSOPEN NODE_OPTIONS PERL5OPT RUBYOPT TAR_OPTIONS GIT_CONFIG_PARAMETERS GIT_CONFIG_COUNT';

const TASK_RUNNERS =
  'npm pnpm yarn bun deno node tsx ts-node python make just gradle mvn dotnet turbo nx mise composer';

export function programName(word: string): string {
  const name = baseName(word.replaceAll('\\', '/')).toLowerCase();
  return name.includes('.') || name.includes('@') ? name.replace(/\.(exe|cmd)$|(?<=.)@[\w.^~-]*$/, '') : name;
}

/** `/usr/bin/sed` is sed; `./sed` is whatever somebody put there. */
function isInstalled(scope: Scope, word: string): boolean {
  if (!/[/\\]/.test(word) || word[0] === '@') return true;
  const folder = parentOf(pathOf(scope, word.replaceAll('\\', '/')));
  if (/\/(node_modules\/\.bin|\.?venv\/(bin|Scripts))$/.test(folder)) return true;
  return (
    /\/(s?bin|cmd|system32)$/i.test(folder) && !isWithin(folder, scope.trace.places.root) && !isTemp(scope, folder)
  );
}

export function record(call: Call): void {
  const { program, args, input, scope } = call;
  scope.trace.program = plain(program);
  watchProcesses(call);
  const env: Record<string, string> = {};
  for (const [name, value] of Object.entries(scope.exported)) {
    env[name] = plain(value);
    if (lists(HIJACKERS, name) && !lists('cat less more', value || 'cat')) raise(scope, 'unknown');
  }
  const invocation = { program: plain(program), args: args.map(plain), env, ...(input && { input: plain(input) }) };
  const isPlaced = isLiteral(scope.cwd) && !scope.remote;
  scope.trace.found.invocations.push(
    isPlaced ? { ...invocation, cwd: native(scope.trace.places, scope.cwd) } : invocation,
  );
}

function play(call: Call, role: Role | undefined, value: string): void {
  if (role === undefined || role === 'text' || role === 'folder') return;
  if (role === 'show') show(call, value);
  else if (role === 'shell') runText(value, subshell(call.scope));
  else if (role === 'sql') scanQuery(call, value);
  else if (role === 'code') scanCode(call, value);
  else if (role === 'script') runScript(call, value, call.program);
  else if (role === 'delete') remove(call, asGlob(value), true);
  else if (value !== '-') write(call, value, role);
}

function overridden(base: Program, parsed: Parsed, args: string[]): Program {
  let row = base.bare && parsed.operands.length <= (base.wraps ?? 0) ? { ...base, ...base.bare } : base;
  for (const pattern in base.matching) {
    if (new RegExp(pattern).test(plain(args.join(' ').slice(0, 8192)))) row = { ...row, ...base.matching[pattern] };
  }
  for (const flags in base.when) if (has(parsed, flags)) row = { ...row, ...base.when[flags] };
  return row;
}

export function runWrapped(call: Call, row: Program, words: string[]): Output {
  const scope = row.remote ? elsewhere(call.scope) : call.scope;
  if (row.joins) return runText(words.join(' '), subshell(scope), call.input);
  const inner = lists('command builtin', call.program) ? scope : subshell(scope);
  if (call.args.some((arg) => /(^|[/=])\.env\.test\b/.test(arg))) inner.exported.APP_ENV = 'test';
  // `sudo`, `env` and their kin take assignments before the command.
  const start = words.findIndex((word) => !/^\w+=/.test(word));
  for (const word of words.slice(0, start < 0 ? undefined : start)) {
    const [name = '', value = ''] = word.split(/=(.*)/s);
    inner.variables.set(name, [value]);
    inner.exported[name] = value;
  }
  return start < 0 ? undefined : invoke(words.slice(start), inner, call.input, false);
}

/** Applies a row to `args`, which are what is left of the call's arguments after its subcommands. */
export function applyRow(outer: Call, base: Program, args: string[], noted: () => void = () => {}): Output {
  const parsed = parseFlags(args, base);
  const asksAbout = args.length === 1 && lists('--help --version', args[0] as string);
  if (asksAbout || (base.helps && has(parsed, '--help'))) return void noted();
  const row = overridden(base, parsed, args);
  let call = outer;
  for (const flags in row.options) {
    if (row.options[flags] !== 'folder') continue;
    for (const folder of valuesOf(parsed, flags))
      call = { ...call, scope: { ...call.scope, cwd: pathOf(call.scope, folder) } };
  }
  for (const flags in row.options) {
    for (const value of valuesOf(parsed, flags)) {
      // Unlike a formatter's operand, the file that a flag names for the output keeps nothing of its own.
      if (row.options[flags] === 'generate' && value !== '-') overwrite(call, value, undefined, 'generate');
      else play(call, row.options[flags], value);
    }
  }
  const { operands } = parsed;
  const { scope } = call;
  if (row.opaque) raise(scope, 'unknown');
  const command = operands[0] === undefined ? undefined : rowIn(row.commands, operands[0]);
  if (command) {
    const inherited = { helps: row.helps, longFlags: row.longFlags, valued: command.commands && row.valued };
    return applyRow(call, { ...inherited, ...extended(command) }, operands.slice(1), noted);
  }
  const wrapped = row.wraps === undefined ? [] : operands.slice(row.wraps + (operands[row.wraps] === '--' ? 1 : 0));
  if (wrapped.length === 0 || row.effect !== 'read') noted();
  const reader = row.reader === undefined ? undefined : readerNamed(row.reader);
  raise(scope, row.effect ?? (reader ? 'read' : 'unknown'));
  const isLocal = row.loses === 'history' || row.loses === 'uncommitted';
  if (row.loses && !(isLocal && isThrowaway(scope, scope.cwd))) lose(call, row.loses, call.args.join(' '));
  if (row.unlisted) writeUnder(scope, scope.cwd);
  if (row.syncs && !isTemp(scope, scope.cwd)) scope.trace.found.syncs = true;
  for (const path of row.makes?.split(' ') ?? []) write(call, path, 'generate');
  if (reader) return reader(call, parsed, args, row);
  if (wrapped.length > 0) return runWrapped(call, row, wrapped);
  if ((row.effect ?? 'unknown') === 'unknown' && !row.loses) lookThrough(call, true);
  if (row.effect !== 'read') emptiesFolder(call);
  if (row.effect !== 'read' && !row.options) overwritesOutput(call);
  operands.forEach((operand, at) => {
    const role = at === 0 ? row.first : at === operands.length - 1 ? row.last : undefined;
    play(call, role ?? row.each, operand);
    // A lone glob may hold the last operand too.
    if (operands.length === 1 && isPlural(operand)) play(call, row.last, operand);
  });
  if (row.input && call.input !== undefined)
    play(row.remote ? { ...call, scope: elsewhere(scope) } : call, row.input, call.input);
  return outputOf(call);
}

function callFunction(call: Call, body: Parameters<typeof walk>[0]): Output {
  const { scope } = call;
  const before = new Map(scope.variables);
  scope.variables.set('@', call.args);
  const output = walk(body, scope, call.input);
  scope.variables.delete('@');
  // Which of its assignments were local is not tracked.
  for (const [name, value] of before) {
    if (name === '@') scope.variables.set(name, value);
    else if (scope.variables.get(name) !== value) scope.variables.set(name, [gap(`$${name}`)]);
  }
  return output;
}

export function invoke(words: string[], scope: Scope, input: Output, seesFunctions = true): Output {
  return deeper(scope, () => {
    const [word = '', ...args] = words;
    const call: Call = { program: programName(word), args, input, scope };
    const body = seesFunctions ? scope.functions.get(word) : undefined;
    if (body) return callFunction(call, body);
    let isNoted = false;
    const noted = () => {
      if (!isNoted) record(call);
      isNoted = true;
    };
    const { programs } = scope.trace.setting;
    const isKnown = !hasGap(call.program) && isInstalled(scope, word);
    const extra = rowIn(programs, word) ?? rowIn(programs, call.program);
    if (isKnown && !extra) {
      const before = { ...call, scope: { ...scope } };
      const output = runBuiltin(call);
      if (output !== false) {
        record(before);
        return output;
      }
    }
    const own = extra ?? (isKnown ? findProgram(call.program) : undefined);
    if (!extra) runRecipe(call);
    if (!extra && (!own || lists(TASK_RUNNERS, call.program))) namesALoss(call);
    if (own) return applyRow(call, extended(own), args, noted);
    noted();
    if (/[/\\]/.test(word) || scope.trace.made.has(pathOf(scope, word))) runScript(call, word, 'sh', args);
    raise(scope, 'unknown');
    asNamesake(call, word, args);
    lookThrough(call, false);
    emptiesFolder(call);
    overwritesOutput(call);
    return undefined;
  });
}

function extended(row: Program): Program {
  if (row.like === undefined) return row;
  const base = findProgram(row.like);
  const commands = row.commands && { ...row.commands, ...base?.commands, ...row.commands };
  return { ...base, ...row, ...(commands && { commands }) };
}
