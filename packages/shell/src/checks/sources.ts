// The scripts that a command hands its work to: package scripts, make recipes and shell scripts.
import { join, resolve } from 'node:path';
import { unwrapped } from './launchers.ts';
import { makeRecipe, type ReadFile } from './makefile.ts';
import type { Delegation, ShellStep } from './steps.ts';
import { toolKind } from './tools.ts';

const SHELLS = /^(?:.*\/)?(?:sh|bash|dash|zsh)$/;
export const PACKAGE_MANAGERS = /^(?:npm|pnpm|yarn|bun)$/;
export const OTHER_PACKAGES = /^(?:-r|-w|-ws|-F|--(?:recursive|workspaces?|ws|filter))(?:=|$)/;
const FOLDER_FLAG = /^(?:-C|--(?:prefix|dir|cwd))(?:=(.*))?$/;
/** These are a manager's own commands, whatever scripts there are. */
const BUILT_IN = /^(?:install|i|ci|add|publish|pack|audit|version|link|update)$/;

export function delegationOf(
  { words, folder, variables }: Pick<ShellStep, 'words' | 'folder' | 'variables'>,
  read: ReadFile,
): Delegation | undefined {
  const [program = '', ...args] = words;
  if (PACKAGE_MANAGERS.test(program)) return packageScript(read, program, args, folder);
  if (program === 'node' && args[0] === '--run') return packageScript(read, 'npm', ['run', ...args.slice(1)], folder);
  if (program === 'make') return makeRecipe(read, args, folder, variables);
  if (!SHELLS.test(program)) return /\.sh$|\//.test(program) ? shellFile(read, folder, words) : undefined;
  const at = args.findIndex((arg) => !arg.startsWith('-') && arg !== 'pipefail');
  const [flags, operand] = [args.slice(0, at).join(' '), args[at]];
  if (operand === undefined) return undefined;
  return /-\w*c/.test(flags) ? { scripts: [{ text: operand, flags }] } : shellFile(read, folder, args.slice(at), flags);
}

export const typed = (args: string[]): string =>
  args.map((arg) => (/^[\w@%+=:,./$-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", '')}'`)).join(' ');

/** A table of a JSON file. It is empty when the file is missing or does not parse. */
export function tableIn(read: ReadFile, file: string, key: string): Record<string, unknown> {
  try {
    return JSON.parse(read(file) ?? '')[key] ?? {};
  } catch {
    return {};
  }
}

function packageScript(read: ReadFile, manager: string, all: string[], caller: string): Delegation | undefined {
  const end = all.includes('--') ? all.indexOf('--') : all.length;
  const moved = all.slice(0, end).findIndex((arg) => FOLDER_FLAG.test(arg));
  const joined = FOLDER_FLAG.exec(all[moved] ?? '')?.[1];
  const folder = moved < 0 ? caller : resolve(caller, joined ?? all[moved + 1] ?? '.');
  const args = moved < 0 ? all : all.toSpliced(moved, joined ? 1 : 2);
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (own.some((arg) => OTHER_PACKAGES.test(arg))) return undefined;
  const [first, second] = own.filter((arg) => !arg.startsWith('-'));
  const spelledOut = first === 'run' || first === 'run-script';
  // `bun test` is Bun's own runner.
  const isOwn =
    manager === 'bun' ? first === 'test' || first === 'build' : manager === 'npm' && BUILT_IN.test(first ?? '');
  if (!spelledOut && (isOwn || first === 'install')) return undefined;
  const given = spelledOut ? second : first;
  const name = given === 't' && !spelledOut ? 'test' : given;
  const scripts = tableIn(read, join(folder, 'package.json'), 'scripts');
  if (!given || !name) return undefined;
  if (typeof scripts[name] !== 'string') {
    // The other managers also start an installed program by its name.
    const rest = args.slice(args.indexOf(given));
    return manager !== 'npm' && toolKind(unwrapped(rest)) ? { scripts: [{ text: typed(rest), folder }] } : undefined;
  }
  // npm keeps the flags before `--` for itself, with their values.
  const isKept = (arg: string, at: number): boolean =>
    manager === 'npm' && at < own.length && (arg.startsWith('-') || /^-[^=]+$/.test(args[at - 1] ?? ''));
  const passedOn = args.filter((arg, at) => at > args.indexOf(given) && arg !== '--' && !isKept(arg, at));
  const texts = [scripts[`pre${name}`], `${scripts[name]} ${typed(passedOn)}`.trim(), scripts[`post${name}`]];
  return { name, scripts: texts.flatMap((text) => (typeof text === 'string' ? { text, folder } : [])) };
}

function shellFile(
  read: ReadFile,
  folder: string,
  [path = '', ...args]: string[],
  flags?: string,
): Delegation | undefined {
  // pnpm installs each tool as a shell script, and what matters there is the tool.
  if (/(?:^|\/)node_modules\/\.bin\//.test(path)) return undefined;
  const text = read(resolve(folder, path))?.replaceAll('\r\n', '\n');
  const shebang = /^#!.*\b(?:sh|bash|dash|zsh)\b(.*)/.exec(text ?? '');
  if (!text || !(shebang || flags !== undefined)) return undefined;
  const variables = { ...Object.fromEntries([path, ...args].entries()), '@': typed(args) };
  return { name: path, scripts: [{ text, flags: flags ?? shebang?.[1], variables }] };
}
