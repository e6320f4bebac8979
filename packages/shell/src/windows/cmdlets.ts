// Cmdlets and their aliases, put in terms of the programs that do the same.
import { overwrite, pathOf, remove, show, write, writeUnder } from '../files.ts';
import { invoke, record } from '../invoke.ts';
import { asGlob, DEEP, gap, hasGap, STAR } from '../marks.ts';
import { childOf, parentOf } from '../paths.ts';
import { runPowerShell } from '../powershell.ts';
import { lists, rowIn } from '../program.ts';
import { copy, move } from '../readers/files.ts';
import { assign, type Call, lose, type Output, raise } from '../scope.ts';
import type { Word } from './words.ts';

const SWITCHES =
  'recurse force whatif confirm append raw file directory passthru nonewline verbose usebasicparsing simplematch casesensitive wait';
const VALUED =
  'path literalpath filepath destination destinationpath value filter include exclude itemtype name newname pattern outfile method';

export const slashed = (path: string): string => path.replaceAll('\\', '/');

interface Arguments {
  /** A parameter's values, by its full name or else the next positional one. */
  get(names: string, position?: number): string[];
  has(name: string): boolean;
}

/** Parameter names ignore case and may be cut short. */
function bind(words: Word[]): Arguments {
  const named = new Map<string, string[]>();
  const positional: string[][] = [];
  for (let at = 0; at < words.length; at++) {
    const { source, values } = words[at] as Word;
    const [, written, attached] = /^-([a-z]+)(?::(.*))?$/is.exec(source[0] === '-' ? (values[0] ?? '') : '') ?? [];
    const short = written?.toLowerCase();
    if (short === undefined) positional.push(values);
    else if (/^(rf|fr)$/.test(short)) named.set('recurse', []);
    else if (attached !== 'false') {
      const known = `${short === 'pa' || short === 'p' ? '' : SWITCHES} ${VALUED}`.split(' ');
      const name = known.includes(short) ? short : (known.find((full) => full.startsWith(short)) ?? short);
      named.set(name, attached ? [attached] : lists(SWITCHES, name) ? [] : (words[++at]?.values ?? []));
    }
  }
  const isPathNamed = ['path', 'literalpath', 'filepath'].some((name) => named.has(name));
  return {
    has: (name) => named.has(name),
    get: (names, position) =>
      names
        .split(' ')
        .map((name) => named.get(name))
        .find(Boolean) ??
      (position === undefined ? [] : (positional[position - Number(isPathNamed && position > 0)] ?? [])),
  };
}

function pathsOf({ input }: Call, args: Arguments, fallback?: string): string[] {
  const given = args.get('path literalpath filepath', 0).flatMap((value) => value.split('\n'));
  const paths =
    given.length > 0 ? given : fallback ? [fallback] : (input?.split('\n').filter(Boolean) ?? [gap('<input>', true)]);
  return paths.map((path) => (args.has('literalpath') ? slashed(path) : asGlob(slashed(path))));
}

/** The paths that `-Filter`, `-Include` and `-Recurse` select under each given one. */
function selected(call: Call, args: Arguments, fallback?: string): string[] {
  // Windows PowerShell ignores `-Include` beside `-LiteralPath`.
  const names = args.get(args.has('literalpath') ? 'filter' : 'filter include', fallback ? 1 : undefined).map(asGlob);
  const paths = pathsOf(call, args, fallback);
  if (names.length === 0) return paths.map((path) => (fallback && !path.includes(STAR) ? childOf(path, STAR) : path));
  return paths.flatMap((path) =>
    names.map((name) => childOf(path.replace(/\/?\uFDD3$/, '') || '.', args.has('recurse') ? `${DEEP}/${name}` : name)),
  );
}

type Cmdlet = (call: Call, args: Arguments) => Output;

const eachPath =
  (step: (call: Call, path: string, args: Arguments) => void): Cmdlet =>
  (call, args) => {
    for (const path of pathsOf(call, args)) step(call, path, args);
    return undefined;
  };

const transfer =
  (reader: typeof copy): Cmdlet =>
  (call, args) => {
    const operands = [...pathsOf(call, args), slashed(args.get('destination', 1)[0] ?? '.')];
    return reader(call, { operands, flags: args.has('recurse') ? [['-r', undefined]] : [], divider: -1 });
  };

function setItem(call: Call, path: string, value: string): boolean {
  const name = /^env:\/?(\w+)$/i.exec(path)?.[1];
  if (name) assign(call.scope, name, value, true);
  return name !== undefined;
}

const cmdlets = (): Record<string, Cmdlet> => ({
  'get-content gc cat type import-csv': eachPath(show),
  'select-string sls': (call, args) => {
    for (const path of args.get('path literalpath', args.has('pattern') ? 0 : 1)) show(call, asGlob(slashed(path)));
    return undefined;
  },
  'get-childitem gci ls dir': (call, args) => selected(call, args, '.').join('\n'),
  'get-item gi resolve-path': (call, args) => pathsOf(call, args).join('\n'),
  'get-location gl pwd': ({ scope }) => scope.cwd,
  'join-path': (_, args) => `${args.get('path', 0)[0]}/${args.get('childpath', 1)[0]}`,
  'write-output write echo': (_, args) => `${args.get('inputobject', 0).join('\n')}\n`,
  'where-object where ? sort-object sort select-object select': ({ input }) => input,
  'foreach-object foreach %': ({ scope, args }) => {
    // Without a block it calls a member by name, which may be a method.
    if (!args.some(hasGap) && !/^(full)?name$|^length$|^line$|^path$/i.test(args[0] ?? '')) raise(scope, 'unknown');
    return undefined;
  },
  'test-path split-path measure-object measure group-object group compare-object compare diff format-table ft format-list fl format-wide format-hex out-string out-null out-host write-host write-error write-warning convertto-json convertfrom-json convertto-csv convertfrom-csv start-sleep sleep get-command gcm get-process ps get-date get-filehash get-member gm get-help get-service get-variable get-itemproperty get-acl get-module get-alias get-psdrive get-unique get-nettcpconnection get-ciminstance set-strictmode clear-host cls':
    () => undefined,
  'set-location sl cd chdir push-location pushd': ({ scope }, args) =>
    invoke(['pushd', slashed(args.get('path literalpath', 0)[0] ?? '.')], scope, undefined),
  'pop-location popd': ({ scope }) => invoke(['popd'], scope, undefined),
  'remove-item ri rm del erase rd rmdir': (call, args) => {
    for (const path of selected(call, args)) if (!setItem(call, path, '')) remove(call, path, args.has('recurse'));
    return '';
  },
  'set-item si': eachPath(
    (call, path, args) => setItem(call, path, args.get('value', 1)[0] ?? '') || raise(call.scope, 'unknown'),
  ),
  'set-content sc out-file export-csv tee-object tee': eachPath((call, path, args) => {
    const text = args.get('value', 1).join('\n') || call.input || undefined;
    if (args.has('append')) write(call, path, 'append', text);
    else overwrite(call, path, text);
  }),
  'add-content ac': eachPath((call, path) => write(call, path, 'append')),
  'clear-content clc': eachPath((call, path) => overwrite(call, path, '')),
  'new-item ni mkdir md': (call, args) => {
    const isFolder = lists('mkdir md', call.program) || /^d/i.test(args.get('itemtype type')[0] ?? '');
    const [name] = args.get('name');
    for (const path of pathsOf(call, args, '.').map((folder) => (name ? childOf(folder, name) : folder))) {
      if (isFolder || !args.has('force')) write(isFolder ? { ...call, program: 'mkdir' } : call, path, 'create');
      else overwrite(call, path, args.get('value')[0] ?? '');
    }
    return undefined;
  },
  'copy-item cpi copy cp': transfer(copy),
  'move-item mi move mv': transfer(move),
  'rename-item rni ren': eachPath((call, path, args) => {
    const target = childOf(parentOf(pathOf(call.scope, path)), args.get('newname', 1)[0] ?? '');
    move(call, { operands: [path, target], flags: [], divider: -1 });
  }),
  'expand-archive compress-archive': (call, args) => {
    writeUnder(call.scope, call.scope.cwd);
    return void write(call, slashed(args.get('destinationpath destination', 1)[0] ?? ''), 'generate');
  },
  'invoke-webrequest iwr invoke-restmethod irm': (call, args) => {
    if (!/^(get|head)$/i.test(args.get('method')[0] ?? 'get')) raise(call.scope, 'write');
    for (const path of args.get('outfile')) write(call, slashed(path), 'generate');
    return undefined;
  },
  'invoke-expression iex': ({ scope, input }, args) => {
    const text = args.get('command', 0)[0] ?? input;
    if (text === undefined || hasGap(text)) raise(scope, 'unknown');
    return void runPowerShell(text ?? '', scope);
  },
  'start-process saps start': ({ scope }, args) => {
    raise(scope, 'unknown');
    const words = args.get('argumentlist args', 1).flatMap((value) => value.split(' '));
    return void invoke([args.get('filepath', 0)[0] ?? '', ...words], scope, undefined, false);
  },
  'stop-process spps kill set-clipboard': ({ scope }) => void raise(scope, 'write'),
  'format-volume clear-disk remove-partition': (call) => void lose(call, 'disk', call.args.join(' ')),
  'stop-computer restart-computer': (call) => void lose(call, 'infrastructure'),
});

let table: Record<string, Cmdlet> | undefined;

/** Returns false when the name is not a cmdlet known here. */
export function runCmdlet(outer: Call, words: Word[]): Output | false {
  table ??= cmdlets();
  const cmdlet = rowIn(table, outer.program);
  if (!cmdlet) return false;
  const call = { ...outer, args: words.flatMap((word) => word.values) };
  const args = bind(words);
  record(call);
  // A splatted table of parameters may hold anything.
  if (words.some((word) => /^@\w/.test(word.source))) return void raise(call.scope, 'unknown');
  return args.has('whatif') ? undefined : cmdlet(call, args);
}
