// The scripts that a command hands its work to: package scripts, make recipes and shell scripts.
import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readText } from '@keelson/workspace';
import { packageAt } from '../discover/manifests.ts';

export interface Source {
  text: string;
  /** The flags that its shell starts with, such as `-e`. */
  flags?: string;
  /** What makes the caller ignore its failure. */
  ignoredBy?: string;
}

export interface Delegation {
  sources: Source[];
  /** The script or target. */
  name?: string;
  /** The command also does work that the sources do not show. */
  partly?: boolean;
}

const MAX_SCRIPT_BYTES = 100_000;
const SHELLS = /^(?:.*\/)?(?:sh|bash|dash|zsh)$/;
const OTHER_PACKAGES = /^(?:-r|-w|-ws|-F|-C|--(?:recursive|workspaces?|filter|prefix|dir|cwd))(?:=|$)/;

export function delegationOf(words: string[], folder: string): Delegation | undefined {
  const [program = '', ...args] = words;
  if (/^(?:npm|pnpm|yarn|bun)$/.test(program)) return packageScript(program, args, folder);
  if (program === 'make') return makeRecipe(args, folder);
  if (!SHELLS.test(program)) return /\.sh$|^\.\//.test(program) ? shellFile(resolve(folder, program)) : undefined;
  const at = args.findIndex((arg) => !arg.startsWith('-') && arg !== 'pipefail');
  const [flags, operand] = [args.slice(0, at).join(' '), args[at]];
  if (operand === undefined) return undefined;
  return /-\w*c/.test(flags) ? { sources: [{ text: operand, flags }] } : shellFile(resolve(folder, operand), flags);
}

function packageScript(manager: string, args: string[], folder: string): Delegation | undefined {
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (own.some((arg) => OTHER_PACKAGES.test(arg))) return undefined;
  const [first, second] = own.filter((arg) => !arg.startsWith('-'));
  const spelledOut = first === 'run' || first === 'run-script';
  // `bun test` is Bun's own runner.
  if (manager === 'bun' && !spelledOut) return undefined;
  const given = spelledOut ? second : first;
  const name = given === 't' && !spelledOut ? 'test' : given;
  const scripts = packageAt(folder)?.scripts ?? {};
  if (!given || !name || typeof scripts[name] !== 'string') return undefined;
  const passedOn = args.slice(manager === 'npm' ? own.length : args.indexOf(given) + 1).filter((arg) => arg !== '--');
  const main = [scripts[name], ...passedOn.map((arg) => `'${arg.replaceAll("'", '')}'`)].join(' ');
  const texts = [scripts[`pre${name}`], main, scripts[`post${name}`]];
  return { name, sources: texts.flatMap((text) => (typeof text === 'string' ? { text } : [])) };
}

function makeRecipe(args: string[], folder: string): Delegation | undefined {
  const [name, ...others] = args.filter((arg) => !/^-[si]$|=/.test(arg));
  const makefile = readMakefile(folder)?.replace(/\\\r?\n/g, ' ');
  if (!name || others.length > 0 || !makefile || /^\.ONESHELL|^\.SHELLFLAGS|^SHELL\b/m.test(makefile)) return undefined;
  const lines = makefile.split(/\r?\n/);
  const start = lines.findIndex((line) => line.startsWith(`${name}:`));
  if (start < 0) return undefined;
  const rest = lines.slice(start + 1);
  const end = rest.findIndex((line) => !/^\t|^#|^\s*$/.test(line));
  const sources = rest
    .slice(0, end < 0 ? undefined : end)
    .filter((line) => line.startsWith('\t'))
    .map((line) => ({
      text: line.replace(/^[\s@+-]+/, '').replaceAll('$$', '$'),
      ignoredBy: args.includes('-i') ? 'make -i' : /^[\s@+]*-/.test(line) ? '-' : undefined,
    }));
  return { name, sources, partly: sources.length === 0 || /:\s*[^\s#]/.test(lines[start] ?? '') };
}

export const readMakefile = (folder: string): string | undefined =>
  ['GNUmakefile', 'makefile', 'Makefile'].map((name) => smallFile(join(folder, name))).find(Boolean);

function shellFile(path: string, flags?: string): Delegation | undefined {
  const text = smallFile(path);
  const shebang = /^#!.*\b(?:sh|bash|dash|zsh)\b(.*)/.exec(text ?? '');
  return text && (shebang || flags !== undefined) ? { sources: [{ text, flags: flags ?? shebang?.[1] }] } : undefined;
}

function smallFile(path: string): string | undefined {
  try {
    const found = statSync(path);
    return found.isFile() && found.size <= MAX_SCRIPT_BYTES ? readText(path) : undefined;
  } catch {
    return undefined;
  }
}
