// Known dangers in a command whose program is not known.
import { isFolder, pathOf, remove } from './files.ts';
import { groundOf } from './glob.ts';
import { applyRow, invoke, programName } from './invoke.ts';
import { isLiteral } from './marks.ts';
import { childOf } from './paths.ts';
import { probe } from './probe.ts';
import { lists, type Program } from './program.ts';
import { findProgram } from './programs/index.ts';
import type { Call } from './scope.ts';
import { runText } from './walk.ts';

/** What wrappers put just before the command that they run. */
const LEADS = '-- run exec x -c -x --run --exec --command';
const MOST_WORDS = 16;
const MOST_TRIES = 3;

/** `vagrant halt` and `adb reboot` only share a name with a program that is a danger whatever its arguments. */
const mayBeSubcommand = (row: Program): boolean => row.loses !== undefined;

/** A program given by its path, such as `bin/rails`, may well be the one of that name. */
export function asNamesake(call: Call, path: string, args: string[]): void {
  const program = programName(path);
  const row = findProgram(program);
  if (row && !mayBeSubcommand(row))
    probe(call.scope, (scope) => applyRow({ ...call, program, args, scope }, row, args));
}

/** Any program may be a wrapper. One that is known to be something else is taken for one only where it says so. */
export function lookThrough({ args, scope, input }: Call, isKnown: boolean): void {
  let [tries, isLed] = [0, false];
  for (const [at, word] of args.slice(0, MOST_WORDS).entries()) {
    const follows = lists(LEADS, args[at - 1] ?? '');
    isLed ||= follows;
    if (word[0] === '-' || (isKnown && !isLed) || tries >= MOST_TRIES) continue;
    const [first = '', second] = word.split(/\s/, 2);
    const row = findProgram(programName(first));
    const isScript = /\.sh$|(^|\/)bin\//.test(first);
    if (!isScript && (!row || (mayBeSubcommand(row) && !isLed))) continue;
    if (second !== undefined && !follows) continue;
    tries++;
    probe(scope, (inner) =>
      second === undefined ? invoke(args.slice(at), inner, input, false) : runText(word, inner),
    );
  }
}

const EMPTIES = /^--(clear|clean|empty|wipe|overwrite$|delete-out)/i;
const FORCES = /^(-f|--force|--overwrite\S*)$/;
const OUTPUT = /^(-[do]|--(out|output|dest|destination|dist|target|site)-?(dir|path|folder)?)$/i;

/** Scaffolders and builders say with a flag that the folder which they are given is emptied first. */
export function emptiesFolder(call: Call): void {
  const { program, scope } = call;
  const args = call.args.flatMap((arg) => /^(--[\w-]+)=(.+)$/.exec(arg)?.slice(1) ?? arg);
  const operands = args
    .filter((arg, at) => arg[0] !== '-' && !/^--?\w/.test(args[at - 1] ?? ''))
    .concat(args.includes('.') ? '.' : []);
  const makesNew = [program, ...operands.slice(0, 2)].some((word) =>
    /^(create|new|init|degit|giget|scaffold|venv|virtualenv)\b/.test(word),
  );
  if (!args.some((arg) => EMPTIES.test(arg) || (makesNew && FORCES.test(arg)))) return;
  const named = args.filter((_, at) => OUTPUT.test(args[at - 1] ?? ''));
  const given = args.filter(
    (arg, at) => operands.includes(arg) || EMPTIES.test(args[at - 1] ?? '') || FORCES.test(args[at - 1] ?? ''),
  );
  for (const folder of makesNew ? [...named, ...given] : named) {
    if (!isLiteral(folder) || folder[0] === '-' || !isFolder(scope, folder)) continue;
    const path = pathOf(scope, folder);
    // In the project's own folder they leave git's.
    const names = path === scope.trace.places.root ? groundOf(scope)?.list(path) : undefined;
    const emptied = names?.filter((name) => !lists('.git .keelson', name)) ?? [`${folder}/`];
    probe(scope, (inner) => {
      for (const each of emptied) remove({ ...call, scope: inner }, names ? childOf(folder, each) : each, true);
    });
  }
}
