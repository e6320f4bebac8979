// The test command of each package, for a project whose CI does not say.
import { join, posix } from 'node:path';
import { ECOSYSTEMS, type Ecosystem, type Folder, looseTests } from './ecosystems.ts';
import { quoted } from './manifests.ts';
import type { Site } from './site.ts';

interface Unit {
  /** Relative to the project, and '' for its top. */
  path: string;
  manifest: string;
  folder: Folder;
  ecosystem: Ecosystem;
  command?: string;
  links?: ReturnType<NonNullable<Ecosystem['links']>>;
}

export interface Suite {
  /** Relative to the project, and '' for its top. */
  path: string;
  command: string;
  source: string;
  early?: boolean;
}

const NOT_A_MEMBER =
  /(^|\/)(\.[^/]+|node_modules|vendor|third[_-]party|(__)?fixtures?(__)?|testdata|tests?|__tests__|examples?|samples?|templates?|docs?|bench(marks?)?)\//;
const MAX_DEPTH = 4;
/** When more packages than this are affected, the whole suite answers about as soon. */
const MAX_EARLY = 5;

const contains = (folder: string, path: string): boolean => folder === '' || path.startsWith(`${folder}/`);

/**
 * Those of the packages that `changed` affects come first. `tasks` are the project's own ways to run its tests.
 * `apart` are the affected packages that no project of their kind encloses.
 */
export function suitesOf(site: Site, tasks: Suite[]): { suites: Suite[]; apart: string[] } {
  const { root, files, changed } = site;
  const folderAt = (path: string): Folder => ({
    root,
    path: join(root, path),
    get files() {
      return files.filter((file) => contains(path, file)).map((file) => (path ? file.slice(path.length + 1) : file));
    },
  });
  const units = ECOSYSTEMS.flatMap((ecosystem) => unitsOf(ecosystem, files, folderAt));
  const tested = units.filter(({ command }) => command);
  const affected = affectedBy(changed, units);

  // A task knows the project's flags, which a language's usual command does not.
  const atTop = tested.filter(({ path }) => path === '');
  const top = [...atTop.filter(({ ecosystem }) => ecosystem.scripted).map(commandOf), ...tasks];
  top.push(...atTop.filter(({ ecosystem }) => !ecosystem.scripted && tasks.length === 0).map(commandOf));

  const covered = (unit: Unit): boolean =>
    !unit.ecosystem.separate &&
    tested.some((outer) => outer !== unit && outer.ecosystem === unit.ecosystem && contains(outer.path, unit.path));
  const nested = tested.filter(({ path }) => path !== '');
  const [near, far] = [nested.filter((unit) => affected.has(unit)), nested.filter((unit) => !affected.has(unit))];
  // Alone, a package would be tested against a stale build of its sibling. The command at the top knows the order.
  const needsBuild = (unit: Unit): boolean => [...affected].some((other) => other.links?.built && uses(unit, other));
  const early = near.filter((unit) => covered(unit) && !unit.ecosystem.topOnly && !needsBuild(unit));
  const found = [
    ...(early.length > MAX_EARLY ? [] : early.map((unit) => ({ ...commandOf(unit), early: true }))),
    ...near.filter((unit) => !covered(unit)).map(commandOf),
    // With a command at the top, the project has said what its whole suite is.
    ...(top.length > 0 ? top : far.filter((unit) => !covered(unit)).map(commandOf)),
  ];
  const loose = found.length === 0 && looseTests(folderAt(''));
  const isApart = (unit: Unit): boolean =>
    unit.path !== '' &&
    (changed.length === 0 || affected.has(unit)) &&
    !units.some((outer) => outer.path === '' && outer.ecosystem === unit.ecosystem);
  const apart = [...new Set(units.filter(isApart).map(({ path }) => path))];
  return { suites: loose ? [{ command: loose, path: '', source: '.' }] : found, apart };
}

function unitsOf(ecosystem: Ecosystem, files: string[], folderAt: (path: string) => Folder): Unit[] {
  const manifests = files
    .filter((file) => ecosystem.manifests.test(posix.basename(file)))
    .filter((file) => !NOT_A_MEMBER.test(file) && file.split('/').length <= MAX_DEPTH)
    .map((file) => [file.slice(0, Math.max(file.lastIndexOf('/'), 0)), file] as const)
    .filter(([path]) => path === '' || quoted(path));
  return [...new Map(manifests.sort())].map(([path, manifest]) => {
    const folder = folderAt(path);
    return { path, manifest, folder, ecosystem, command: ecosystem.command(folder), links: ecosystem.links?.(folder) };
  });
}

const commandOf = ({ path, manifest, command = '' }: Unit): Suite => ({ path, command, source: manifest });

const uses = (user: Unit, { links }: Unit): boolean =>
  typeof links?.name === 'string' && !!user.links?.uses.includes(links.name);

/** The packages that hold a changed file, and those that depend on them. */
function affectedBy(changed: string[], units: Unit[]): Set<Unit> {
  const affected = new Set(units.filter(({ path }) => path && changed.some((file) => contains(path, file))));
  for (const unit of affected) for (const other of units) if (uses(other, unit)) affected.add(other);
  return affected;
}
