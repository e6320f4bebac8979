// How each kind of project runs its tests.
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { readText } from '@keelson/workspace';
import { packageAt, quoted } from './manifests.ts';
import { WINDOWS } from './site.ts';

/** A folder that may be a project of its own. */
export interface Folder {
  /** Absolute, like `root`. */
  path: string;
  root: string;
  /** The files under it, relative to it. */
  files: string[];
}

export interface Ecosystem {
  /** File names that mark a project of this kind. */
  manifests: RegExp;
  /** The command that runs its tests, from its own folder. */
  command(folder: Folder): string | undefined;
  /** That command is a script of the project's own. */
  scripted?: boolean;
  /** A nested project is not tested by the command of the one around it. */
  separate?: boolean;
  /** A member needs its siblings built, so only the top project is run. */
  topOnly?: boolean;
  /** Its package's name, the names of those that it uses, and whether others use it as built rather than as written. */
  links?(folder: Folder): { name?: unknown; uses: string[]; built: boolean };
}

const has = ({ path }: Folder, name: string): boolean => existsSync(join(path, name));
const read = ({ path }: Folder, name: string): string => readText(join(path, name)) ?? '';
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

export const managerAt = (folder: string, root: string): string =>
  packageManagerAt(folder) ?? packageManagerAt(root) ?? 'npm';

const node: Ecosystem = {
  scripted: true,
  manifests: /^package\.json$/,
  command(folder) {
    const manifest = packageAt(folder.path);
    const script = manifest?.scripts?.test;
    // A manifest that does not parse still gets its command, whose failure says what is wrong with it.
    if (manifest && (typeof script !== 'string' || /no test specified/.test(script))) return undefined;
    const manager = managerAt(folder.path, folder.root);
    return manager === 'bun' ? 'bun run test' : `${manager} test`;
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

const pytest = ({ files }: Folder): string | undefined => (files.some(isPythonTest) ? 'pytest' : undefined);
const whenAny = (pattern: RegExp, command: string) => (folder: Folder) =>
  folder.files.some((file) => pattern.test(file)) ? command : undefined;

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
  {
    manifests: /^deno\.jsonc?$/,
    command: (folder) => (has(folder, 'package.json') ? undefined : whenAny(/[._]test\.[jt]sx?$/, 'deno test')(folder)),
  },
  { manifests: /^Gemfile$/, command: whenAny(/_spec\.rb$/, 'bundle exec rspec') },
  { manifests: /^phpunit(\.dist)?\.xml(\.dist)?$/, command: () => 'vendor/bin/phpunit' },
  { manifests: /\.slnx?$/, command: whenAny(/Tests?\.[cf]sproj$/, 'dotnet test'), topOnly: true },
];
/** For tests that lie in a folder with no manifest that says how to run them. */
export function looseTests(folder: Folder): string | undefined {
  const tests = folder.files.filter((path) => /(^|\/)test\/.*\.[cm]?js$|[._-]test\.[cm]?js$/.test(path));
  const usesNodeTest = tests.slice(0, 20).some((path) => quoted(path) && /['"]node:test['"]/.test(read(folder, path)));
  return usesNodeTest ? 'node --test' : pytest(folder);
}
