// Looks through interpreter code for the files and commands that it names. What it finds is a floor, never a full list.
import { type CodeCall, callsIn } from './code-calls.ts';
import { overwrite, remove, show, write } from './files.ts';
import { invoke } from './invoke.ts';
import { plain } from './marks.ts';
import { lists, rowIn } from './program.ts';
import { isPure, languageOf } from './pure-code.ts';
import { type Call, raise, subshell } from './scope.ts';
import { runText } from './walk.ts';

const LONGEST_CODE = 200_000;

type Meaning = (call: Call, path: string, found: CodeCall) => void;

function open(call: Call, path: string, mode = 'r'): void {
  if (/^a[bt+]*$/.test(mode)) write(call, path, 'append');
  else if (/^([wx][bt+]*|r[bt]?\+b?)$/.test(mode)) overwrite(call, path);
  else if (/^r[bt]?$/.test(mode)) show(call, path);
}

const onlyOn =
  (owners: string, meaning: Meaning): Meaning =>
  (call, path, found) => {
    if (lists(owners, found.owner)) meaning(call, path, found);
  };

const transfer: Meaning = (call, path, { name, args }) => {
  if (/^(rename|move|replace)/.test(name)) write(call, path, 'delete');
  overwrite(call, args[1] ?? '');
};

/** By the name of a function whose first argument is a path. */
const ON_ARGUMENT: Record<string, Meaning> = {
  'open fopen openSync': (call, path, { args }) => open(call, path, args[1]),
  'readFile readFileSync': (call, path) => show(call, path),
  'writeFile writeFileSync createWriteStream file_put_contents writeTextFile writeTextFileSync': (call, path) =>
    overwrite(call, path),
  write: onlyOn('File IO Bun', (call, path) => overwrite(call, path)),
  'appendFile appendFileSync': (call, path) => write(call, path, 'append'),
  'rmtree rm_rf rm_r remove_tree removeSync': (call, path) => remove(call, path, true),
  'rm rmSync rmdirSync rm_f unlink unlinkSync': (call, path, { rest }) =>
    remove(call, path, rest.includes('recursive')),
  'remove delete': onlyOn('os File Deno', (call, path) => remove(call, path, false)),
  'renameSync copyfile copyFile copyFileSync cpSync': transfer,
  'rename replace move copy copy2': onlyOn('os shutil fs File', transfer),
};

/** By the name of a method of Python's `Path`. */
const ON_SUBJECT: Record<string, Meaning> = {
  open: (call, path, { args }) => open(call, path, args[0]),
  'read_text read_bytes': (call, path) => show(call, path),
  'write_text write_bytes': (call, path) => overwrite(call, path),
  touch: (call, path) => write(call, path, 'create'),
  unlink: (call, path) => remove(call, path, false),
};

const STARTERS =
  'system popen exec execSync shell_exec run call check_call check_output Popen spawn spawnSync execFileSync';

function startProcess({ scope }: Call, { name, owner, args: [first], list }: CodeCall, language: string): void {
  const isOwnFunction = lists('run call', name) && !lists('subprocess sp', owner);
  // Python's `exec` and a pattern's `exec` start nothing.
  const isOtherExec = name === 'exec' && (language === 'python' || !/^("\d+"|cp|child_process|)$/.test(owner));
  if (isOwnFunction || isOtherExec) return;
  if (list.length > 0) invoke(first ? [first, ...list] : list, subshell(scope), undefined, false);
  else if (first) runText(first, subshell(scope));
}

export function scanCode(call: Call, code: string): void {
  const { found, places } = call.scope.trace;
  const language = languageOf(call.program, code);
  found.inlineCode.push(plain(code));
  if (code.length > LONGEST_CODE || !isPure(language, code)) raise(call.scope, 'unknown');
  const names = [STARTERS, ...Object.keys(ON_ARGUMENT), ...Object.keys(ON_SUBJECT)].join(' ').replaceAll(' ', '|');
  for (const each of callsIn(code.slice(0, LONGEST_CODE), language, new RegExp(`^(${names})$`))) {
    const onSubject = language === 'python' && each.subject !== undefined;
    const path = (onSubject ? each.subject : each.args[0])?.replace(/^~(?=\/|$)/, () => places.home);
    // Perl's `open(my $out, '>', 'file')`.
    const [, sign, file] = each.name === 'open' && language === 'perl' ? each.args : [];
    if (lists(STARTERS, each.name)) startProcess(call, each, language);
    else if (sign?.[0] === '>' && file) open(call, file, sign === '>' ? 'w' : 'a');
    else if (path !== undefined) rowIn(onSubject ? ON_SUBJECT : ON_ARGUMENT, each.name)?.(call, path, each);
  }
}
