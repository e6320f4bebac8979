// Writes a step as a command that runs on this machine, from the top of the project, and installs nothing.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Text, textOf } from '@keelson/plugin-kit';
import { launchersOf, lineOf, programName, type ShellStep, toolKind } from '@keelson/shell/checks';
import { type Checking, checkingForm } from './forms.ts';
import { quoted } from './manifests.ts';
import { messages } from './messages.ts';
import { foldersUp, inNodeModules, inVirtualEnv, onPath, pathIn, type Site, WINDOWS } from './site.ts';

export interface Spelled {
  command: string;
  cannotRun?: string;
}

/** A variable that no script sets, outside single quotes. */
const isOpen = (text: string): boolean => /\$\{?(?!PWD\b|HOME\b)[\w@*]/.test(text.replace(/'[^']*'/g, ''));
const NOT_PASSED_ON = /^(?:PATH|CI|\w*COLOU?R\w*)$/;
/** Rust's names for this machine. */
const THIS_TARGET = new RegExp(
  `^${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}-(?:unknown-${process.platform}-gnu|apple-${process.platform}${WINDOWS ? '|pc-windows-msvc' : ''})$`,
);
const PYTHON_MODULES = /^(?:pytest|unittest|django)$/;
const SHELL_WORDS =
  /^(?:\[|:|\.|cd|set|export|echo|printf|test|exit|true|false|source|trap|unset|shift|return|local|wait|pushd|popd|hash|type|eval|read|umask|ulimit)$/;

export const formOf = (site: Site, { words, spelling, folder }: ShellStep): Checking => {
  const texts = spelling.texts.slice(-words.length);
  return toolKind(words) ? checkingForm(words, texts, foldersUp(site, folder)) : { texts, changed: false };
};

export const hasOpenValues = ({ spelling, input = '' }: ShellStep): boolean => [...spelling.texts, input].some(isOpen);

/** Each launcher of a step, with its words. */
function launchers({ spelling }: ShellStep): { kind: string; texts: string[] }[] {
  let at = 0;
  return launchersOf(spelling.values).map(({ kind, length }) => {
    at += length;
    return { kind, texts: spelling.texts.slice(at - length, at) };
  });
}

/** The words that start a program here, or undefined when it is not installed. */
export function starterOf(site: Site, step: ShellStep): string[] | undefined {
  const { folder, words } = step;
  const [given = ''] = words;
  if (SHELL_WORDS.test(given) || (given.includes('/') && existsSync(resolve(folder, given))))
    return [quoted(given) ?? given];
  const program = programName(given);
  if (launchers(step).some(({ texts }) => /^(?:bundle|go)$/.test(texts[0] ?? ''))) {
    return onPath(site, step.spelling.values.includes('bundle') ? 'bundle' : 'go') ? [given] : undefined;
  }
  const isModule = PYTHON_MODULES.test(program);
  if (isModule || /^python[\d.]*$/.test(program)) {
    const python = pythonOf(site, folder);
    // Through the interpreter, the project's own folder is importable.
    return python && (isModule ? [...python, '-m', program] : python);
  }
  if (inNodeModules(site, folder, program)) return ['npx', '--no', '--', program];
  const own = inVirtualEnv(site, folder, program);
  if (own) return [own];
  if (onPath(site, program)) return [program];
  const managed = foldersUp(site, folder).some((each) => existsSync(join(each, '.pnp.cjs')));
  return managed ? ['yarn', 'run', program] : undefined;
}

function pythonOf(site: Site, folder: string): string[] | undefined {
  const own = inVirtualEnv(site, folder, 'python');
  if (own) return [own];
  if (existsSync(join(folder, 'poetry.lock')) && onPath(site, 'poetry')) return ['poetry', 'run', 'python'];
  const found = (WINDOWS ? ['python', 'py'] : ['python3', 'python']).find((name) => onPath(site, name));
  return found ? [found] : undefined;
}

/** Inside the script that holds it, it would install something or miss the project's own copy of its program. */
export function isMisplaced(site: Site, step: ShellStep): boolean {
  const starter = starterOf(site, step)?.[0];
  const finder = launchers(step).find(({ kind }) => kind === 'finds')?.texts[0];
  const [program = ''] = step.words;
  if (finder && /^(?:uvx?|pipx|pdm|rye)$/.test(finder)) return true;
  if (finder && /^(?:npx|bunx|pnpx|npm|pnpm|yarn|bun)$/.test(finder)) {
    return (
      starter !== 'npx' ||
      !onPath(site, finder) ||
      program.slice(1).includes('@') ||
      step.spelling.values.includes('dlx')
    );
  }
  const first = step.spelling.values[0] ?? '';
  if (finder === 'poetry' || first.includes('/') || !toolKind(step.words)) return false;
  return (
    /venv/.test(starter ?? '') ||
    (!!starter &&
      starter !== 'npx' &&
      starter !== 'yarn' &&
      !onPath(site, first) &&
      !inNodeModules(site, step.folder, first))
  );
}

export function whyNot(site: Site, step: ShellStep): string | undefined {
  let why: Text | undefined;
  if (!starterOf(site, step)) why = messages.notInstalled({ program: programName(step.words[0] ?? '') });
  const line = lineOf(step.words);
  const addOn = /^cargo (?:\+\S+ )?(clippy|fmt|nextest|llvm-cov|tarpaulin|hack)\b/.exec(line)?.[1];
  if (addOn && !onPath(site, `cargo-${addOn}`)) why ??= messages.notInstalled({ program: `cargo-${addOn}` });
  const target = /^cargo .*--target[= ](\S+)/.exec(line)?.[1];
  if (target && !THIS_TARGET.test(target)) why ??= messages.otherSystem({ system: target });
  const browser = /^(playwright|cypress) /.exec(line)?.[1];
  if (browser && !hasBrowsers(site, browser)) why ??= messages.needsBrowsers();
  return why && textOf(why);
}

function hasBrowsers({ env }: Site, tool: string): boolean {
  const home = env.HOME ?? homedir();
  const caches = [env.XDG_CACHE_HOME, env.LOCALAPPDATA, join(home, '.cache'), join(home, 'Library', 'Caches')];
  const [name, moved] =
    tool === 'cypress' ? ['Cypress', env.CYPRESS_CACHE_FOLDER] : ['ms-playwright', env.PLAYWRIGHT_BROWSERS_PATH];
  return !!moved || caches.some((cache) => cache && existsSync(join(cache, name)));
}

/** Undefined when its folder is not one of the project's. */
export function placed(
  site: Site,
  { folder, env }: Pick<ShellStep, 'folder' | 'env'>,
  line: string,
): string | undefined {
  const path = pathIn(site, folder);
  if (path && (path.startsWith('..') || !quoted(path) || !existsSync(folder))) return undefined;
  const settings = Object.entries(env)
    .filter(([name, value]) => !NOT_PASSED_ON.test(name) && !isOpen(value) && !/^(?:"")?$/.test(value))
    .map(([name, value]) => (WINDOWS ? `set "${name}=${value.replace(/^["']|["']$/g, '')}" && ` : `${name}=${value} `));
  return `${path && `cd ${quoted(path)} && `}${line.startsWith('! ') ? '' : settings.join('')}${line}`;
}

/** A step that calls no script, on its own and in its checking form. */
export function spelled(site: Site, step: ShellStep): Spelled | undefined {
  const form = formOf(site, step);
  // One shard is a part of the suite.
  const args = form.texts.slice(1).filter((text, at, all) => !/^--shard\b/.test(text) && all[at - 1] !== '--shard');
  const program = form.texts[0] === 'gofmt' ? { ...step, words: ['gofmt'] } : step;
  const starter = starterOf(site, program) ?? [programName(program.words[0] ?? '')];
  const kept = launchers(step).flatMap(({ kind, texts }) =>
    kind === 'sets' && !/^(?:cross-)?env$/.test(texts[0] ?? '') ? texts : [],
  );
  const isPackaged = kept[0] !== undefined && inNodeModules(site, step.folder, kept[0]);
  const start = isPackaged ? ['npx', '--no', '--', ...kept, ...starter.slice(-1)] : [...kept, ...starter];
  let line = `${step.input ? `${step.input} | ` : ''}${[...start, ...args].join(' ')}`;
  if (form.printsOnly) line = WINDOWS ? `${line} | findstr . && exit 1 || exit 0` : `! ${line} | grep .`;
  const command = placed(site, step, line);
  const cannotRun = isOpen(line) ? textOf(messages.onlyCiKnows()) : whyNot(site, program);
  return command === undefined ? undefined : { command, cannotRun };
}
