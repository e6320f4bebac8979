import { join, posix } from 'node:path';
import type { ProjectCheck } from '@keelson/contracts/verify';
import type { Workspace } from '@keelson/plugin-kit';
import { ECOSYSTEMS, type Ecosystem, type Folder, looseTests, makeTarget } from './ecosystems.ts';
import { quoted } from './manifests.ts';

interface Unit {
  /** Relative to the project, and '' for its top. */
  path: string;
  folder: Folder;
  ecosystem: Ecosystem;
  command?: string;
  links?: ReturnType<NonNullable<Ecosystem['links']>>;
}

const NOT_A_MEMBER =
  /(^|\/)(\.[^/]+|node_modules|vendor|third[_-]party|(__)?fixtures?(__)?|testdata|tests?|__tests__|examples?|samples?|templates?|docs?|bench(marks?)?)\//;
const MAX_DEPTH = 4;
/** When more packages than this are affected, the whole suite answers about as soon. */
const MAX_EARLY = 5;

const contains = (folder: string, path: string): boolean => folder === '' || path.startsWith(`${folder}/`);

/** The project's test commands, those of the packages that `changed` affects first. Runs no project code. */
export function discover(workspace: Workspace, changed: string[], env: NodeJS.ProcessEnv): ProjectCheck[] {
  const { root } = workspace;
  const files = workspace.files();
  const folderAt = (path: string): Folder => ({
    ...{ root, env, path: join(root, path) },
    get files() {
      return files.filter((file) => contains(path, file)).map((file) => (path ? file.slice(path.length + 1) : file));
    },
  });
  const units = ECOSYSTEMS.flatMap((ecosystem) => unitsOf(ecosystem, files, folderAt));
  const tested = units.filter(({ command }) => command);
  const affected = affectedBy(changed, units);

  const top = tested.filter(({ path }) => path === '').map(commandOf);
  const make = top.length === 0 && makeTarget(folderAt(''));
  if (make) top.push({ command: make, kind: 'test', source: 'Makefile' });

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
  return loose ? [{ command: loose, kind: 'test', source: '.' }] : found;
}

function unitsOf(ecosystem: Ecosystem, files: string[], folderAt: (path: string) => Folder): Unit[] {
  const paths = files
    .filter((file) => ecosystem.manifests.test(posix.basename(file)))
    .filter((file) => !NOT_A_MEMBER.test(file) && file.split('/').length <= MAX_DEPTH)
    .map((file) => file.slice(0, Math.max(file.lastIndexOf('/'), 0)))
    .filter((path) => path === '' || quoted(path));
  return [...new Set(paths)].sort().map((path) => {
    const folder = folderAt(path);
    return { path, folder, ecosystem, command: ecosystem.command(folder), links: ecosystem.links?.(folder) };
  });
}

const commandOf = ({ path, command = '' }: Unit): ProjectCheck => ({
  command: path ? `cd ${quoted(path)} && ${command}` : command,
  kind: 'test',
  source: path || '.',
});

const uses = (user: Unit, { links }: Unit): boolean =>
  typeof links?.name === 'string' && !!user.links?.uses.includes(links.name);

/** The packages that hold a changed file, and those that depend on them. */
function affectedBy(changed: string[], units: Unit[]): Set<Unit> {
  const affected = new Set(units.filter(({ path }) => path && changed.some((file) => contains(path, file))));
  for (const unit of affected) for (const other of units) if (uses(other, unit)) affected.add(other);
  return affected;
}
