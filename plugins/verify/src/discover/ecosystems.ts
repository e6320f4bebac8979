// How each kind of project runs its tests.
import { existsSync } from 'node:fs';
import { delimiter, join, posix } from 'node:path';
import { readMakefile } from '@keelson/shell/checks';
import { readText } from '@keelson/workspace';
import { packageAt, quoted, smallFile } from './manifests.ts';

/** A folder that may be a project of its own. */
export interface Folder {
  /** Absolute, like `root`. */
  path: string;
  root: string;
  /** The files under it, relative to it. */
  files: string[];
  env: NodeJS.ProcessEnv;
}

export interface Ecosystem {
  /** File names that mark a project of this kind. */
  manifests: RegExp;
  /** The command that runs its tests, from its own folder. */
  command(folder: Folder): string | undefined;
  /** A nested project is not tested by the command of the one around it. */
  separate?: boolean;
  /** A member needs its siblings built, so only the top project is run. */
  topOnly?: boolean;
  /** Its package's name, the names of those that it uses, and whether others use it as built rather than as written. */
  links?(folder: Folder): { name?: unknown; uses: string[]; built: boolean };
}

const WINDOWS = process.platform === 'win32';

const has = ({ path }: Folder, name: string): boolean => existsSync(join(path, name));
const read = ({ path }: Folder, name: string): string => readText(join(path, name)) ?? '';
const onPath = ({ env }: Folder, program: string): boolean =>
  (env.PATH ?? env.Path ?? '')
    .split(delimiter)
    .some((folder) => folder && existsSync(join(folder, WINDOWS ? `${program}.exe` : program)));
const wrapper = (folder: Folder, script: string, program: string): string =>
  has(folder, script) ? (WINDOWS ? script : `./${script}`) : program;

const LOCKFILES: [file: string, manager: string][] = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['pnpm-workspace.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['bun.lockb', 'bun'],
  ['package-lock.json', 'npm'],
];

function packageManagerAt(path: string): string | undefined {
  const declared = /^(npm|pnpm|yarn|bun)@/.exec(String(packageAt(path)?.packageManager))?.[1];
  return declared ?? LOCKFILES.find(([file]) => existsSync(join(path, file)))?.[1];
}

const node: Ecosystem = {
  manifests: /^package\.json$/,
  command(folder) {
    const manifest = packageAt(folder.path);
    const script = manifest?.scripts?.test;
    // A manifest that does not parse still gets its command, whose failure says what is wrong with it.
    if (manifest && (typeof script !== 'string' || /no test specified/.test(script))) return undefined;
    const manager = packageManagerAt(folder.path) ?? packageManagerAt(folder.root) ?? 'npm';
    if (manager === 'bun') return 'bun run test';
    const installed = onPath(folder, manager) || WINDOWS || has(folder, '.pnp.cjs');
    // Any manager can run a script once the dependencies are in node_modules.
    return `${installed ? manager : 'npm'} test`;
  },
  links({ path }) {
    const { name, scripts, dependencies, devDependencies, peerDependencies } = packageAt(path) ?? {};
    return {
      name,
      uses: Object.keys({ ...dependencies, ...devDependencies, ...peerDependencies }),
      built: !!scripts?.build,
    };
  },
};

const isPythonTest = (path: string): boolean => /^(test_.*|.*_test)\.py$/.test(posix.basename(path));

function pytest(folder: Folder): string | undefined {
  if (!folder.files.some(isPythonTest)) return undefined;
  const interpreter = WINDOWS ? 'Scripts\\python.exe' : 'bin/python';
  const own = ['.venv', 'venv'].map((name) => join(name, interpreter)).find((path) => has(folder, path));
  if (own) return `${own} -m pytest`;
  if (has(folder, 'uv.lock') && onPath(folder, 'uv')) return 'uv run pytest';
  if (has(folder, 'poetry.lock') && onPath(folder, 'poetry')) return 'poetry run pytest';
  // Through the interpreter, the project's own folder is importable.
  return `${WINDOWS || !onPath(folder, 'python3') ? 'python' : 'python3'} -m pytest`;
}

export const ECOSYSTEMS: Ecosystem[] = [
  node,
  { manifests: /^(pyproject\.toml|setup\.py|setup\.cfg|pytest\.ini|tox\.ini|requirements\.txt)$/, command: pytest },
  // Only -v prints each test, and so which were skipped.
  { manifests: /^go\.mod$/, command: () => 'go test -v ./...', separate: true },
  {
    manifests: /^Cargo\.toml$/,
    // Without --no-fail-fast, a failure that the base already had would hide the new ones behind it.
    command: (folder) =>
      `cargo test${/^\s*\[workspace\]/m.test(read(folder, 'Cargo.toml')) ? ' --workspace' : ''} --no-fail-fast`,
  },
  { manifests: /^pom\.xml$/, command: (folder) => `${wrapper(folder, 'mvnw', 'mvn')} -B test`, topOnly: true },
  {
    manifests: /^(build|settings)\.gradle(\.kts)?$/,
    // Gradle skips a test task that is up to date, and then reports nothing.
    command: (folder) => `${wrapper(folder, 'gradlew', 'gradle')} cleanTest test --console=plain`,
    topOnly: true,
  },
];

export function makeTarget({ path }: Folder): string | undefined {
  const { rules } = readMakefile(smallFile, path);
  const target = ['test', 'tests', 'check'].find((name) => rules.has(name));
  return target && `make ${target}`;
}

/** For tests that lie in a folder with no manifest that says how to run them. */
export function looseTests(folder: Folder): string | undefined {
  const tests = folder.files.filter((path) => /(^|\/)test\/.*\.[cm]?js$|[._-]test\.[cm]?js$/.test(path));
  const usesNodeTest = tests.slice(0, 20).some((path) => quoted(path) && /['"]node:test['"]/.test(read(folder, path)));
  return usesNodeTest ? 'node --test' : pytest(folder);
}
