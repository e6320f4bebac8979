// What a command hands its work to, where that can be read: a shell file, a package script, a make target, a recipe.
import type { ReadFile } from './checks/makefile.ts';
import { delegationOf, tableIn, typed } from './checks/sources.ts';
import type { Delegation } from './checks/steps.ts';
import { pathOf } from './files.ts';
import { groundOf } from './glob.ts';
import { scanCode } from './inline-code.ts';
import { isLiteral, isOnlyGap, plain } from './marks.ts';
import { childOf, isWithin, native, parentOf } from './paths.ts';
import { probe } from './probe.ts';
import { lists } from './program.ts';
import { findProgram } from './programs/index.ts';
import { childShell } from './readers/shells.ts';
import { type Call, deeper, raise, type Scope, subshell } from './scope.ts';
import { scanQuery } from './sql.ts';
import { runText } from './walk.ts';

const RUNNERS = 'npm pnpm yarn bun node make gmake just composer deno';
const ONLY_TELLS = /^(-[nqtl]|--(dry-run|just-print|question|touch|show|list|summary|dump|evaluate|help))$/;
const SHEBANG = /^#!.*\b(ba|z|da|k)?sh\b/;

/** Each script is followed once at a time, since scripts call each other. */
function follow(scope: Scope, source: string, key: string, step: (inner: Scope) => void): void {
  const { facts } = scope.trace;
  if (facts.has(`running ${key}`)) return;
  facts.add(`running ${key}`);
  probe(scope, step, source);
  facts.delete(`running ${key}`);
}

/** A script that the same command wrote is in plain sight. One on the disk is searched for dangers. */
export function runScript(call: Call, operand: string, language: string, args: string[] = []): void {
  const { scope } = call;
  raise(scope, 'unknown');
  const path = pathOf(scope, operand);
  const written = scope.trace.made.get(path)?.text;
  const isQuery = language === 'sql' || findProgram(call.program)?.reader === 'database';
  const isOpened = language === 'sh' || isQuery;
  const text =
    written ?? (isOpened && isLiteral(path) ? groundOf(scope)?.text(path)?.replaceAll('\r\n', '\n') : undefined);
  if (text === undefined) return;
  const isShell = language === 'sh' && (SHEBANG.test(text) || !text.startsWith('#!'));
  if (written !== undefined) {
    if (isShell) runText(text, subshell(scope));
    else if (isQuery) deeper(scope, () => void scanQuery(call, text));
    else scanCode(call, text);
  } else if (isQuery) follow(scope, path, path, (inner) => scanQuery({ ...call, scope: inner }, text));
  else if (isShell) {
    follow(scope, path, path, (inner) => {
      const child = lists('source .', call.program) ? inner : childShell(inner, [operand, ...args]);
      child.variables.set('BASH_SOURCE', [operand]);
      runText(text, { ...child, exitsOnError: /^#!.* -\w*e/.test(text) });
    });
  }
}

/** Runners whose scripts Verification has no use for. */
function otherRecipe([program, ...args]: string[], folder: string, read: ReadFile): Delegation | undefined {
  const isFile = (_: string, at: number): boolean => lists('-f --justfile', args[at - 1] ?? '');
  const [name = '', ...rest] = args.filter(
    (arg, at) => arg[0] !== '-' && !isFile(arg, at) && !lists('run run-script task', arg),
  );
  if (program === 'just') {
    const text =
      [...args.filter(isFile), 'justfile', 'Justfile', '.justfile']
        .map((file) => read(childOf(folder, file)))
        .find(Boolean) ?? '';
    const recipes = [...text.matchAll(/^@?([\w-]+)[^:\n]*:(?!=)(.*)((?:\r?\n[ \t]+.*|\r?\n(?=\r?\n))*)/gm)];
    const [, , needs = '', body = ''] = recipes.find((recipe) => name === '' || recipe[1] === name) ?? [];
    const lines = body.replace(/^[ \t]+[@-]*/gm, '').replace(/\{\{.*?\}\}/g, '$JUST');
    return {
      name,
      scripts: [...(needs.match(/[\w-]+/g) ?? []).map((need) => ({ text: `just ${need}` })), { text: lines }],
    };
  }
  const [file, key] = program === 'deno' ? ['deno.json', 'tasks'] : ['composer.json', 'scripts'];
  const lines = [tableIn(read, childOf(folder, file), key)[name]].flat().filter((line) => typeof line === 'string');
  return {
    name,
    scripts: lines.map((line) => ({
      text: `${line.replace(/^@(php\b)?/, (_, php) => php ?? 'composer ')} ${typed(rest)}`,
    })),
  };
}

/** The package scripts that a runner of several is given. */
function scriptsNamed({ program, args }: Call): string[] {
  if (program === 'concurrently') return args.flatMap((arg) => /^(?:npm|pnpm|yarn|bun):(.+)/.exec(arg)?.[1] ?? []);
  return lists('npm-run-all npm-run-all2 run-s run-p', program) ? args.filter((arg) => arg[0] !== '-') : [];
}

export function runRecipe(call: Call): void {
  const { program, args, scope } = call;
  for (const name of scriptsNamed(call)) runRecipe({ ...call, program: 'npm', args: ['run', ...name.split(' ')] });
  const ground = lists(RUNNERS, program) && isLiteral(scope.cwd) ? groundOf(scope) : undefined;
  if (!ground || (program === 'node' && args[0] !== '--run')) return;
  if (lists('make gmake just', program) && args.some((arg) => ONLY_TELLS.test(arg))) return;
  const { places, made } = scope.trace;
  let source: string | undefined;
  const read: ReadFile = (file) => {
    const path = pathOf(scope, file);
    const text = made.get(path)?.text ?? ground.text(path);
    if (text !== undefined) source ??= path;
    return text;
  };
  // A package manager looks upwards for its manifest.
  let folder = scope.cwd;
  const isManager = lists('npm pnpm yarn bun node', program);
  while (
    isManager &&
    isWithin(parentOf(folder), places.root) &&
    folder !== '/' &&
    ground.kindOf(childOf(folder, 'package.json')) === 'missing'
  )
    folder = parentOf(folder);
  const words = [program.replace('gmake', 'make'), ...args];
  const called = lists('just composer deno', program)
    ? otherRecipe(words, folder, read)
    : delegationOf({ words, folder: native(places, folder), variables: {} }, read);
  if (!called || source === undefined) return;
  follow(scope, source, `${folder} ${words.join(' ')}`, (inner) => {
    // The database that a project's tests reset is their own.
    if (/(^|[:_-])(tests?|e2e)([:_-]|$)/.test(called.name ?? '')) inner.exported.APP_ENV = 'test';
    for (const { text, folder: place = folder } of called.scripts)
      runText(text, { ...childShell(inner, []), cwd: pathOf(inner, place) });
  });
}

/** Standard input that is not in sight is taken for the file that was read last, as in `cat FILE | sh` or `psql < FILE`. */
export function runUnseenInput(call: Call, language: string): void {
  const file = call.scope.trace.found.reads.at(-1);
  if (file === undefined) raise(call.scope, 'unknown');
  // The file is here, even when the program runs elsewhere.
  else runScript(language === 'sql' ? { ...call, scope: { ...call.scope, remote: false } } : call, file, language);
}

/** Shell text that is only `$(cat FILE)` is that file. */
export function runPrintedFile(call: Call, text: string): void {
  const file = isOnlyGap(text) ? /^\$\((?:cat |< ?)([\w./-]+)\)$/.exec(plain(text))?.[1] : undefined;
  if (file) runScript(call, file, 'sh');
}
