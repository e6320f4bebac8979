// Known dangers in a command whose program is not known.
import { isFolder, overwrite, pathOf, remove } from './files.ts';
import { groundOf } from './glob.ts';
import { applyRow, invoke, programName } from './invoke.ts';
import { isLiteral } from './marks.ts';
import { baseName, childOf } from './paths.ts';
import { probe } from './probe.ts';
import { lists, type Program } from './program.ts';
import { findProgram } from './programs/index.ts';
import { type Call, lose } from './scope.ts';
import { runText } from './walk.ts';

/** What wrappers put just before the command that they run. */
const LEADS = /^(--|x|-[cCx]|(--)?(run|start|exec|command|ssh|shell|with|watch|foreach|each)([-_][a-z]+)?)$/;
/** What follows one of these is only words. */
const TEXT = /^(-[mgkt]|--[\w-]*(message|text|title|body|description|name|grep|filter|prompt|query|comment|pattern))$/;
const MOST_WORDS = 16;
const MOST_TRIES = 3;

/** `vagrant halt` and `adb reboot` only share a name with a program that is a danger whatever its arguments. */
const mayBeSubcommand = (row: Program): boolean => row.loses !== undefined;

/** A program given by its path, such as `bin/rails`, may well be the one of that name. */
export function asNamesake(call: Call, path: string, args: string[]): void {
  const ofPackage = /node_modules\/(?:@[^/]+\/)?([^./][^/]*)\//.exec(path)?.[1];
  const program = ofPackage ?? programName(path);
  const row = findProgram(program);
  if (row && !mayBeSubcommand(row))
    probe(call.scope, (scope) => applyRow({ ...call, program, args, scope }, row, args));
}

/** Any program may be a wrapper. One that is known to be something else is taken for one only where it says so. */
export function lookThrough({ args, scope, input }: Call, isKnown: boolean): void {
  let [tries, isLed] = [0, false];
  for (const [at, word] of args.slice(0, MOST_WORDS).entries()) {
    const follows = LEADS.test(args[at - 1] ?? '');
    isLed ||= follows;
    if (word[0] === '-' || (isKnown && !isLed) || tries >= MOST_TRIES) continue;
    const [first = '', second] = word.split(/\s/, 2);
    const row = findProgram(programName(first));
    const isScript = /\.sh$|(^|\/)bin\//.test(first);
    if (!isScript && (!row || (mayBeSubcommand(row) && !isLed))) continue;
    if (second !== undefined && (!isLed || TEXT.test(args[at - 1] ?? ''))) continue;
    tries++;
    probe(scope, (inner) =>
      second === undefined ? invoke(args.slice(at), inner, input, false) : runText(word, inner),
    );
  }
}

const WIPE = '(drop|reset|wipe|purge|nuke|fresh|truncate|destroy|flush)(all)?';
const STORE_THEN_WIPE = new RegExp(`^((db|database|sql|schema|flyway|liquibase)${WIPE}|(db|flyway)clean)$`);
const WIPE_THEN_STORE = new RegExp(`^${WIPE}(db|database|schema|tables)$`);

/** A task runs code that cannot be seen, but one called `db:drop`, `resetDb` or `database drop` says what it does. */
export function namesALoss(call: Call): void {
  const { program, args } = call;
  if (/test|spec|e2e|help|dry-run| (add|install|i|remove|view|info) /i.test([program, ...args].join(' '))) return;
  // Only an interpreter's first word is a file to run. Another program would edit, check or format it.
  const isRun = (arg: string, at: number): boolean => !/\.\w+$/.test(arg) || (at === 0 && !!findProgram(program));
  const tasks = args.filter((arg, at) => arg[0] !== '-' && !TEXT.test(args[at - 1] ?? '') && isRun(arg, at));
  const names = [program, ...tasks.slice(0, 3)];
  const words = names.map((name) =>
    baseName(name)
      .toLowerCase()
      .replace(/\.\w{1,3}$|[:_-]/g, ''),
  );
  const at = words.findIndex(
    (word, index) =>
      WIPE_THEN_STORE.test(word) || [word, word + words[index + 1]].some((each) => STORE_THEN_WIPE.test(each)),
  );
  if (at >= 0) lose(call, 'data', names[at]);
}

const EMPTIES = /^(--((output-)?(clear|clean|empty|wipe)|overwrite$|delete-out)|clean$)/i;
/** These empty their output folder without being told to. */
const SITE_BUILDERS = 'jekyll mkdocs docusaurus astro zola mdbook vitepress';
const withValuesApart = (args: string[]): string[] =>
  args.flatMap((arg) => /^(--[\w-]+)=(.+)$/.exec(arg)?.slice(1) ?? arg);
const FORCES = /^(-f|--force|--overwrite\S*)$/;
const OUTPUT = /^(-[do]|--(out|output|dest|destination|dist|target|site)-?(dir|path|folder)?)$/i;

/** Whatever the program, a file that is given as its output is written over. */
export function overwritesOutput(call: Call): void {
  const args = withValuesApart(call.args);
  const named = args.filter((_, at) => /^(-o|--out(put)?(-?file)?)$/i.test(args[at - 1] ?? ''));
  const isForced = args.some((arg) => /^(-y|--overwrite)$/.test(arg)) && args.includes('-i');
  for (const file of isForced ? [...named, ...args.slice(-1)] : named) {
    if (isLiteral(file) && groundOf(call.scope)?.kindOf(pathOf(call.scope, file)) === 'file')
      probe(call.scope, (scope) => overwrite({ ...call, scope }, file, undefined, 'generate'));
  }
}

/** Scaffolders and builders say with a flag that the folder which they are given is emptied first. */
export function emptiesFolder(call: Call): void {
  const { program, scope } = call;
  const args = withValuesApart(call.args);
  const operands = args
    .filter((arg, at) => arg[0] !== '-' && !/^--?\w/.test(args[at - 1] ?? ''))
    .concat(args.includes('.') ? '.' : []);
  const makesNew = [program, ...operands.slice(0, 2)].some((word) =>
    /^(create|new|init|degit|tiged|giget|scaffold|venv|virtualenv)\b/.test(word),
  );
  const mirrors = program === 'robocopy' && args.some((arg) => /^\/(mir|purge)$/i.test(arg));
  const isTold = args.some((arg) => EMPTIES.test(arg) || (makesNew && FORCES.test(arg)));
  if (!isTold && !mirrors && !lists(SITE_BUILDERS, program)) return;
  const named = mirrors ? args.slice(1, 2) : args.filter((_, at) => OUTPUT.test(args[at - 1] ?? ''));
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
