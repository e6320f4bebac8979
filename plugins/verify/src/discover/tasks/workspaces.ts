// Commands that run several package scripts: in many packages, or one after another.
import { dirname, join } from 'node:path';
import type { Script, ShellStep } from '@keelson/shell/checks';
import { OTHER_PACKAGES, PACKAGE_MANAGERS, typed } from '@keelson/shell/checks';
import { globPattern } from '@keelson/workspace/glob';
import { packageAt } from '../manifests.ts';
import { pathIn, type Site, settingsAt, tableOf, textsOf } from '../site.ts';
import type { Task } from './tasks.ts';

const PICKS_PACKAGE = /^(?:-w|-F|--(?:workspace|filter|scope|projects?)|workspace)$/;
const TAKES_VALUE =
  /^(?:-[cnp]|--(?:concurrency|parallel|names|prefix|exclude|base|head|ignore|cache-dir|output-logs))$/;
const OWN_WORDS = /^(?:run|run-script|run-many|affected|workspaces?|foreach|recursive)$/;

export function acrossPackages(site: Site, { words, spelling, folder }: ShellStep): Task | undefined {
  const [program = '', ...all] = words;
  const args = all.includes('--') ? all.slice(0, all.indexOf('--')) : all;
  if (/^(?:run-[sp]|npm-run-all2?|concurrently)$/.test(program)) return inTurn(program, args, folder);
  const pattern = program === 'pnpm' && args.includes('run') && args.find((arg) => /^\/.+\/$/.test(arg));
  if (pattern) return byPattern(pattern.slice(1, -1), folder);
  if (/^(?:pnpm|yarn|bun)$/.test(program) && /^(?:turbo|nx|lerna|run-[sp])$/.test(args[0] ?? '')) {
    return { opens: true, scripts: [{ text: spelling.texts.slice(1 - words.length).join(' ') }] };
  }
  const isManager =
    PACKAGE_MANAGERS.test(program) && args.some((arg) => OTHER_PACKAGES.test(arg) || /^workspaces?$/.test(arg));
  if (!isManager && !/^(?:turbo|nx|lerna)$/.test(program)) return undefined;

  const parts = args.flatMap((arg) =>
    /^--[\w-]+=/.test(arg) ? [arg.replace(/=.*/, ''), arg.replace(/^.*?=/, '')] : arg,
  );
  const isRoot = program === 'pnpm' && parts.includes('-w');
  const picks = (at: number): boolean => PICKS_PACKAGE.test(parts[at - 1] ?? '') && !isRoot;
  const isValue = (at: number): boolean =>
    picks(at) || (TAKES_VALUE.test(parts[at - 1] ?? '') && !isManager && program !== 'lerna');
  const operands = parts.filter((arg, at) => !arg.startsWith('-') && !OWN_WORDS.test(arg) && !isValue(at));
  const tasks = isManager || program === 'lerna' ? operands.slice(0, 1) : operands.flatMap((arg) => arg.split(','));
  const [name] = tasks;
  if (!name || (isManager && /^(?:install|i|add|exec|publish|pack)$/.test(name))) return undefined;
  if (tasks.length > 1 && program === 'turbo') {
    const alone = (task: string) =>
      spelling.texts.slice(-words.length).filter((text) => text === task || !tasks.includes(text));
    return { opens: true, scripts: tasks.map((task) => ({ text: alone(task).join(' ') })) };
  }
  const wanted = parts.filter((_, at) => picks(at)).filter((pick) => /^[\w@./-]+$/.test(pick) && !pick.includes('...'));
  const scripts = (isRoot ? [site.root] : membersOf(site, folder)).flatMap((member): Script[] => {
    const manifest = packageAt(member);
    const isWanted =
      wanted.length === 0 ||
      wanted.some((pick) => `/${manifest?.name}`.endsWith(`/${pick}`) || join(folder, pick) === member);
    return tasks.flatMap((task) =>
      isWanted && manifest?.scripts?.[task] ? { text: `npm run ${task}`, folder: member } : [],
    );
  });
  // nx and turbo also have tasks that are no scripts.
  return { name, scripts, fans: true, partly: !isManager };
}

function membersOf(site: Site, folder: string): string[] {
  const { workspaces } = tableOf(packageAt(folder));
  const globs = [workspaces, tableOf(workspaces).packages, settingsAt(join(folder, 'pnpm-workspace.yaml')).packages]
    .flatMap(textsOf)
    .map((glob) => glob.replace(/^(!?)\.\/|\/$/g, '$1'));
  if (globs.length === 0) return [];
  const manifests = new RegExp(
    globPattern(
      globs.map((glob) => `${glob}/package.json`),
      pathIn(site, folder),
    ),
  );
  return site.files
    .filter((file) => file.includes('/') && manifests.test(file))
    .map((file) => dirname(join(site.root, file)));
}

/** `pnpm run /^test:/` */
function byPattern(source: string, folder: string): Task | undefined {
  try {
    const names = Object.keys(packageAt(folder)?.scripts ?? {}).filter((name) => new RegExp(source).test(name));
    return { scripts: names.map((name) => ({ text: `pnpm run ${typed([name])}` })) };
  } catch {
    return undefined;
  }
}

function inTurn(program: string, args: string[], folder: string): Task {
  const names = Object.keys(packageAt(folder)?.scripts ?? {});
  const matching = (pattern: string): string[] => {
    const [glob = '', ...rest] = pattern.split(' ');
    // As in a path, `*` stays within one part of a name.
    const asPath = (name: string): string => `${name.replaceAll(':', '/')}/.end`;
    const wanted = new RegExp(globPattern([asPath(glob)]));
    const found = names.filter((name) => wanted.test(asPath(name)));
    return found.map((name) =>
      ['npm run', name, ...(rest.length > 0 && rest[0] !== '--' ? ['--'] : []), ...rest].join(' '),
    );
  };
  const operands = args.filter(
    (arg, at) => !arg.startsWith('-') && !(program === 'concurrently' && TAKES_VALUE.test(args[at - 1] ?? '')),
  );
  const texts = operands.flatMap((arg) => {
    const short = program === 'concurrently' ? /^(?:npm|pnpm|yarn|bun):(.+)/.exec(arg)?.[1] : arg;
    return short ? matching(short) : arg;
  });
  return { scripts: texts.map((text) => ({ text })) };
}
