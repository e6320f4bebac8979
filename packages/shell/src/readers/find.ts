// What `find` matches is described as a pattern, such as `src/**/*.log`, and judged like any other glob.
import { pathOf, remove, write } from '../files.ts';
import { has, type Parsed, parseFlags, valuesOf } from '../flags.ts';
import { expandGlob, groundOf } from '../glob.ts';
import { invoke } from '../invoke.ts';
import { asGlob, DEEP, gap, isOnlyGap, plain, STAR } from '../marks.ts';
import { childOf } from '../paths.ts';
import { lists } from '../program.ts';
import { type Call, type Output, raise, spend, subshell } from '../scope.ts';

const TAKES_VALUE =
  /^-(i?(l?name|path|wholename|regex)|regextype|x?type|(max|min)depth|[acmB](time|min|newer)|newer\w*|size|perm|user|group|[ug]id|links|inum|samefile|fstype|used|context|printf|files0-from)$/;
const MOST_PATTERNS = 24;

/** What the tests so far let through. `names` is undefined when any name can pass. */
interface Filter {
  names: string[] | undefined;
  onlyEmpty: boolean;
  onlyFiles: boolean;
}

const anything = (): Filter => ({ names: undefined, onlyEmpty: false, onlyFiles: false });
const both = (a: Filter, b: Filter): Filter => ({
  names: b.names && a.names?.every((name) => name.endsWith(STAR)) !== false ? b.names : a.names,
  onlyEmpty: a.onlyEmpty || b.onlyEmpty,
  onlyFiles: a.onlyFiles || b.onlyFiles,
});
const either = (a: Filter | undefined, b: Filter): Filter => ({
  names: a ? a.names && b.names && [...a.names, ...b.names] : b.names,
  onlyEmpty: b.onlyEmpty && a?.onlyEmpty !== false,
  onlyFiles: b.onlyFiles && a?.onlyFiles !== false,
});

function filterOf(test: string, value = ''): Filter {
  const filter = anything();
  if (test === '-name' || test === '-iname') filter.names = [asGlob(plain(value))];
  if (/^-i?(path|wholename)$/.test(test) && /^\*\/[^*]/.test(value)) filter.names = [asGlob(value.slice(2))];
  filter.onlyEmpty =
    test === '-empty' || (test === '-size' && /^0c?$/.test(value)) || (/^-x?type$/.test(test) && value === 'l');
  filter.onlyFiles = test === '-type' && value === 'f';
  return filter;
}

function execute(call: Call, action: string, words: string[], paths: string[]): void {
  for (const path of paths) {
    const scope = subshell(call.scope);
    const found = action.endsWith('dir') ? pathOf(scope, path) : path;
    if (action.endsWith('dir')) scope.cwd = childOf(scope.cwd, DEEP);
    invoke(
      words.map((word) => word.replaceAll('{}', () => found)),
      scope,
      undefined,
      false,
    );
  }
}

/** The links to folders in the top two levels, where people put them. */
const linkedFolders = ({ scope }: Call, start: string): string[] =>
  [STAR, `${STAR}/${STAR}`]
    .flatMap((names) => expandGlob(scope, childOf(pathOf(scope, start), names)) ?? [])
    .filter((path) => groundOf(scope)?.entryAt(path)?.kind === 'link' && groundOf(scope)?.kindOf(path) === 'folder');

export function find(call: Call, _: Parsed, args: string[]): Output {
  const words = args.slice(
    Math.max(
      args.findIndex((arg) => !/^-([HLPEXdsx]|O\d)$/.test(arg)),
      0,
    ),
  );
  const first = words.findIndex((word) => /^[-(!]/.test(word));
  const given = first === 0 || words.length === 0 ? ['.'] : words.slice(0, first < 0 ? undefined : first);
  const follows = args.some((arg) => arg === '-L' || arg === '-follow');
  const starts = follows ? [...given, ...given.flatMap((start) => linkedFolders(call, start))] : given;
  const isShallow = words[words.indexOf('-maxdepth') + 1] === '1';
  const pathsOf = ({ names }: Filter): string[] =>
    starts.flatMap((start) =>
      (names && names.length <= MOST_PATTERNS ? names : [STAR]).map((name) =>
        childOf(start, isShallow && names ? name : `${DEEP}/${name}`),
      ),
    );

  // One level for each open bracket: the branches before an `-o`, and the present one.
  const levels = [{ before: undefined as Filter | undefined, now: anything(), negated: false }];
  const current = () => levels.reduce((all, level) => (level.negated ? all : both(all, level.now)), anything());
  let printed: Filter | undefined;
  let [negated, printsOtherText, isPruned] = [false, false, false];
  for (
    let at = first < 0 ? words.length : first;
    at < words.length && spend(call.scope.trace, starts.length / 4);
    at++
  ) {
    const word = (words[at] as string).trim();
    const level = levels.at(-1) as (typeof levels)[number];
    if (word === '(' && levels.length < 64) levels.push({ before: undefined, now: anything(), negated });
    else if (word === ')' && levels.length > 1) {
      levels.pop();
      const outer = levels.at(-1) as typeof level;
      if (!level.negated) outer.now = both(outer.now, either(level.before, level.now));
    } else if (lists('-o -or ,', word)) {
      if (!isPruned) level.before = either(level.before, level.now);
      [level.now, isPruned] = [anything(), false];
    } else if (word === '-prune') isPruned = true;
    else if (word === '-print' || word === '-print0') printed = either(printed, current());
    else if (word === '-delete') {
      const filter = current();
      for (const path of pathsOf(filter)) {
        if (filter.onlyEmpty) write(call, path, 'delete');
        else remove(call, path, !filter.onlyFiles || !filter.names);
      }
    } else if (lists('-exec -execdir -ok -okdir', word)) {
      let end = at + 1;
      while (end < words.length && words[end] !== ';' && !(words[end] === '+' && words[end - 1]?.includes('{}'))) end++;
      const [filter, command] = [current(), words.slice(at + 1, end)];
      if (filter.onlyEmpty && command[0] === 'rm') for (const path of pathsOf(filter)) write(call, path, 'delete');
      else execute(call, word, command, pathsOf(filter));
      [at, printsOtherText] = [end, true];
    } else if (lists('-fprint -fprint0 -fprintf -fls', word)) {
      write(call, words[++at] ?? '', 'edit');
      if (word === '-fprintf') at++;
    } else if (isOnlyGap(word)) raise(call.scope, 'unknown');
    else {
      const filter = filterOf(word, TAKES_VALUE.test(word) ? words[++at] : undefined);
      if (!negated) level.now = both(level.now, filter);
      printsOtherText ||= word === '-printf' || word === '-ls';
    }
    negated = (word === '!' || word === '-not') && !negated;
  }
  return printsOtherText ? undefined : `${pathsOf(printed ?? either(levels[0]?.before, current())).join('\n')}\n`;
}

export function fd(call: Call, _: Parsed, args: string[]): Output {
  const at = args.findIndex((arg) => /^(-[HIuisgFaLp]*[xX]|--exec(-batch)?)$/.test(arg));
  const parsed = parseFlags(at < 0 ? args : args.slice(0, at), {
    valued: '-e -t -d -E -S --extension --type --max-depth --exclude',
  });
  if (has(parsed, '-x -X --exec --exec-batch')) raise(call.scope, 'unknown');
  const [pattern, ...folders] = parsed.operands;
  const extensions = valuesOf(parsed, '-e --extension').map((extension) => `${STAR}.${extension}`);
  const names =
    extensions.length > 0 ? extensions : [pattern && /^[\w-]+$/.test(pattern) ? pattern : gap(pattern ?? '', true)];
  const paths = (folders.length > 0 ? folders : ['.']).flatMap((folder) =>
    names.map((name) => childOf(folder, `${DEEP}/${name}`)),
  );
  if (at < 0) return `${paths.join('\n')}\n`;
  const command = args.slice(at + 1).filter((word) => word !== ';');
  const words = command.map((word) => word.replace(/\{[/.]+\}/g, (part) => gap(part, true)));
  return void execute(call, '-exec', command.some((word) => /\{[/.]*\}/.test(word)) ? words : [...words, '{}'], paths);
}
