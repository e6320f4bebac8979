// A manifest whose dependencies have changed, and a lockfile that has not followed.
import { posix } from 'node:path';
import { parseToml } from '@keelson/workspace/toml';
import { parse as parseYaml } from 'yaml';
import { type Edit, escaped, type View } from '../view.ts';
import { LOCKED_FIELDS, merged, parsed, type Table, tableOf } from './tables.ts';

/** By name, what a manifest asks for. */
type Wishes = Record<string, string>;

interface Lock {
  text: string;
  /** The manifest's, from the lockfile's. */
  folder: string;
  hasChanged: boolean;
}

/** `wish` is undefined for a dependency that was removed. */
type Agrees = (name: string, wish: string | undefined) => boolean;

interface Format {
  command: string;
  /** Undefined when the lockfile does not cover that manifest. */
  read(lock: Lock): Agrees | undefined;
}

const asWishes = (table: Table): Wishes =>
  Object.fromEntries(
    Object.entries(table).map(([name, wish]) => [name, typeof wish === 'string' ? wish : JSON.stringify(wish)]),
  );

/** For lockfiles that repeat each package's wishes. An override takes the place of one. */
function repeating(lock: Table, entry: unknown): Agrees | undefined {
  if (entry === undefined) return undefined;
  const locked = { ...merged(entry, ['peerDependencies', ...LOCKED_FIELDS]), ...tableOf(entry, 'specifiers') };
  const overridden = Object.keys(tableOf(lock.overrides)).map((name) => name.replace(/(?<=.)@.*/, ''));
  return (name, wish) => {
    const own = tableOf(locked[name]).specifier ?? locked[name];
    const isLocal = (text: unknown): boolean => /^(?:file|link):/.test(String(text));
    return own === wish || (own !== undefined && overridden.includes(name)) || (isLocal(own) && isLocal(wish));
  };
}

const names = (text: string, name: string): boolean =>
  new RegExp(`(?:^|["\\s/])${escaped(name).replace(/[-_]|\\\./g, '[-_.]')}["\\s]`, 'im').test(text);

/** These hold a digest or a copy of the wishes, so any change to those changes them. */
const digesting = (command: string): Format => ({
  command,
  read: ({ text, folder, hasChanged }) =>
    folder === '' || text.includes(`"${folder}"`)
      ? (name, wish) => hasChanged && (!wish || names(text, name))
      : undefined,
});

const npm: Format = {
  command: 'npm install',
  read({ text, folder }) {
    const lock = parsed(text);
    if (lock.packages) return repeating({}, tableOf(lock.packages)[folder]);
    return folder || !lock.lockfileVersion ? undefined : (name, wish) => !wish || name in tableOf(lock.dependencies);
  },
};

interface Ecosystem {
  wishes(text: string | undefined): Wishes;
  /** By file name. */
  locks: Record<string, Format>;
}

function pythonWishes(text: string | undefined): Wishes {
  const { project, tool, 'dependency-groups': groups } = parsed(text, parseToml);
  const lists = [
    tableOf(project).dependencies,
    ...Object.values({ ...tableOf(project, 'optional-dependencies'), ...tableOf(groups) }),
  ];
  const required = lists.flat().flatMap((item) => (typeof item === 'string' ? item.replace(/\s/g, '') : []));
  const poetry = [tableOf(tool, 'poetry'), ...Object.values(tableOf(tool, 'poetry', 'group'))];
  return Object.assign(
    Object.fromEntries(required.sort().map((wish) => [/^[\w.-]*/.exec(wish)?.[0], wish])),
    ...poetry.map((group) => asWishes(tableOf(group, 'dependencies'))),
  );
}

function cargoWishes(text: string | undefined): Wishes {
  const manifest = parsed(text, parseToml);
  const tables = [manifest, ...Object.values(tableOf(manifest.target))].map((each) =>
    merged(each, ['dependencies', 'dev-dependencies', 'build-dependencies']),
  );
  // A new range may be met by the version that is locked, so only names count.
  return Object.fromEntries(tables.flatMap(Object.entries).map(([name, wish]) => [tableOf(wish).package ?? name, '*']));
}

const matches = (text: string | undefined, pattern: RegExp): Wishes =>
  Object.fromEntries(
    [...(text ?? '').matchAll(pattern)].map(([, name, wish]) => [
      name,
      wish?.replace(/\s/g, '').replaceAll("'", '"') || '*',
    ]),
  );

/** By the manifest's name. */
const ECOSYSTEMS: Record<string, Ecosystem> = {
  'package.json': {
    wishes: (text) => asWishes(merged(parsed(text), ['peerDependencies', ...LOCKED_FIELDS])),
    locks: {
      'pnpm-lock.yaml': {
        command: 'pnpm install',
        read({ text, folder }) {
          // Newer versions put a document of their own before the project's.
          const lock = parsed(
            text
              .split(/^---$/m)
              .at(-1)
              ?.replace(/^packages:[\s\S]*/m, ''),
            (yaml) => parseYaml(yaml),
          );
          return repeating(
            lock,
            lock.importers
              ? tableOf(lock.importers)[folder || '.']
              : folder || !lock.lockfileVersion
                ? undefined
                : lock,
          );
        },
      },
      'bun.lock': {
        command: 'bun install',
        read: ({ text, folder }) => repeating({}, tableOf(parsed(text).workspaces)[folder]),
      },
      'yarn.lock': {
        command: 'yarn install',
        read:
          ({ text, hasChanged }) =>
          (name, wish) =>
            !wish ||
            wish === '*' ||
            wish.includes(':') ||
            text.includes(`${name}@${wish}`) ||
            (hasChanged && text.includes(`${name}@`)) ||
            text.includes(`${name}@npm:${wish}`),
      },
      'npm-shrinkwrap.json': npm,
      'package-lock.json': npm,
    },
  },
  'pyproject.toml': {
    wishes: pythonWishes,
    locks: {
      'uv.lock': digesting('uv lock'),
      'poetry.lock': digesting('poetry lock'),
      'pdm.lock': digesting('pdm lock'),
    },
  },
  Pipfile: {
    wishes: (text) => asWishes(merged(parsed(text, parseToml), ['packages', 'dev-packages'])),
    locks: { 'Pipfile.lock': digesting('pipenv lock') },
  },
  'composer.json': {
    wishes: (text) => asWishes(merged(parsed(text), ['require', 'require-dev'])),
    locks: { 'composer.lock': digesting('composer update --minimal-changes') },
  },
  Gemfile: {
    wishes: (text) => matches(text, /^\s*gem[ (]+["']([\w-]+)["']((?:, *["'][^"']*["'])*)/gm),
    locks: { 'Gemfile.lock': digesting('bundle lock') },
  },
  'Cargo.toml': {
    wishes: cargoWishes,
    locks: {
      'Cargo.lock': {
        command: 'cargo check',
        read: ({ text, folder }) =>
          folder && !names(text, posix.basename(folder)) ? undefined : (name, wish) => !wish || names(text, name),
      },
    },
  },
  'go.mod': {
    // What is replaced may be a folder, which has no sum.
    wishes: (text) =>
      Object.fromEntries(
        Object.entries(
          matches(text?.replace(/^exclude (?:\([^)]*\)|.*)/gm, ''), /^(?:require |\t)(\S+) (v\S+)/gm),
        ).filter(([name]) => !new RegExp(`${escaped(name)}(?: v\\S+)? +=>`).test(text ?? '')),
      ),
    locks: {
      'go.sum': {
        command: 'go mod tidy',
        read: ({ text, folder }) => (folder ? undefined : (name, wish) => !wish || text.includes(`${name} ${wish}`)),
      },
    },
  },
};

export interface Stale {
  lockfile: string;
  names: string[];
  command: string;
}

export function staleLockfile(view: View, { path, before, after }: Edit): Stale | undefined {
  const name = posix.basename(path);
  const { wishes, locks } = (Object.hasOwn(ECOSYSTEMS, name) && ECOSYSTEMS[name]) || {};
  if (!wishes || !locks) return undefined;
  const [old, now] = [wishes(before), wishes(after)];
  const changed = Object.keys({ ...old, ...now }).filter(
    (each) => old[each] !== now[each] && !isBesideLocks(view, path, each, after),
  );
  const found = changed.length > 0 ? view.above(path, ...Object.keys(locks)) : [];
  // Of two managers' lockfiles in one folder, one is a leftover.
  const verdicts = found
    .filter((lockfile) => posix.dirname(lockfile) === posix.dirname(found[0] ?? ''))
    .map((lockfile) => {
      const { read, command = '' } = locks[posix.basename(lockfile)] ?? {};
      const folder = posix.relative(posix.dirname(lockfile), posix.dirname(path));
      const agrees = read?.({ text: view.text(lockfile) ?? '', folder, hasChanged: view.hasChanged(lockfile) });
      return { lockfile, command, names: agrees ? changed.filter((each) => !agrees(each, now[each])) : [] };
    });
  return verdicts.every(({ names }) => names.length > 0) ? verdicts[0] : undefined;
}

/** Some lockfiles leave out peers, the project's own packages, and folders that are no members. */
function isBesideLocks(view: View, path: string, name: string, text: string): boolean {
  if (!path.endsWith('package.json')) return false;
  const manifest = parsed(text);
  if (name in tableOf(manifest.peerDependencies) && !(name in merged(manifest, LOCKED_FIELDS))) return true;
  const [lockfile] = view.above(path, 'yarn.lock');
  if (!lockfile || posix.dirname(lockfile) === posix.dirname(path)) return false;
  const top = parsed(view.text(posix.join(posix.dirname(lockfile), 'package.json')));
  const globs = [top.workspaces, tableOf(top.workspaces).packages].flat().filter((glob) => typeof glob === 'string');
  const isMember = globs.some((glob) => path.startsWith(posix.join(posix.dirname(lockfile), glob.replace(/\*.*/, ''))));
  return !isMember || view.baseMentions(`"name": *"${escaped(name)}"`, ['*package.json']);
}
