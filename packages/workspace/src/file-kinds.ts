export type FileKind = 'generated' | 'lockfile' | 'test' | 'docs' | 'code';

/** The first row that matches a project path, in lower case, decides. */
const KINDS: [FileKind, RegExp][] = [
  [
    'generated',
    /(^|\/)(node_modules|__pycache__|__generated__|\.(pytest|mypy|ruff)_cache|\.nyc_output|\.turbo|\.next|[^/]+\.egg-info)\/|^(dist|coverage|graphify-out)\/|(\.(pyc|min\.js|min\.css|js\.map|tsbuildinfo|pb\.go|gen\.\w+|generated\.\w+)|_(gen|generated)\.go|_pb2\.py|(^|\/)\.(coverage|ds_store|eslintcache))$/,
  ],
  // A plan is kept by Keelson's commands, and changing it is no change to the product.
  ['generated', /^\.(gm|keelson)\/((prd|mutables)\.yml$|exec-spool\/)/],
  ['lockfile', /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|go\.work\.sum|[^/]+\.lockb?)$/],
  [
    'test',
    /(^|\/)(tests?|__tests__|__snapshots__|testdata|e2e)\/|(^|\/)(test_[^/]+\.py|conftest\.py|test\.[cm]?[jt]s)$|[._-](test|spec)\.[a-z]+$/,
  ],
  [
    'docs',
    /\.(md|mdx|markdown|rst|adoc)$|(^|\/)(readme|licen[cs]e|changelog|changes|notice|authors|contributing|copying)(\.txt)?$|^docs?\/.*\.(txt|png|jpe?g|gif|svg|webp)$/,
  ],
];

/** Case matters here: `Latest.java` is not a test. */
const TEST_CLASS = /[a-z0-9](Tests?|IT|Spec)\.(java|kt|scala|cs|php|swift)$/;

export function fileKind(path: string): FileKind {
  const lower = path.toLowerCase();
  return KINDS.find(([, pattern]) => pattern.test(lower))?.[0] ?? (TEST_CLASS.test(path) ? 'test' : 'code');
}

/** A tool writes it, so nobody has to read it first, plan it or review it. */
export const isToolMade = (path: string): boolean => ['generated', 'lockfile'].includes(fileKind(path));

export type Sensitivity = 'ci' | 'hooks' | 'secrets' | 'auth' | 'release';

/** Whole folder and file names only: `author.ts` and a React `hooks/` folder are ordinary. */
const SENSITIVE: [Sensitivity, RegExp][] = [
  [
    'ci',
    /^(\.github\/(workflows|actions)|\.circleci|\.buildkite)\/|^(\.gitlab-ci\.yml|azure-pipelines\.yml|jenkinsfile)$/,
  ],
  ['hooks', /^(\.husky|\.githooks|\.(claude|codex|cursor)\/hooks)\/|^(\.pre-commit-config\.yaml|lefthook\.ya?ml)$/],
  [
    'secrets',
    /(^|\/)(\.env(\.(?!example|sample|template|dist)[^/]+)?|(secrets?|credentials)\.(json|ya?ml|toml))$|\.(pem|key|p12)$/,
  ],
  ['auth', /(^|\/)(auth[nz]?|authentication|authori[sz]ation|oauth2?|jwt|rbac|crypto|security)(\/|\.[a-z]+$)/],
  ['release', /^(\.goreleaser\.ya?ml|\.releaserc(\.\w+)?|\.npmrc|\.pypirc|install\.(sh|ps1))$|(^|\/)codeowners$/],
];

/** Why a change to this file needs a plan, if it does. Tests and docs never do. */
export function sensitivity(path: string): Sensitivity | undefined {
  const lower = path.toLowerCase();
  return fileKind(path) === 'code' ? SENSITIVE.find(([, pattern]) => pattern.test(lower))?.[0] : undefined;
}
