// What a name says about a file. Each test takes one path segment, with gaps and wildcards as `*`.

/** One tool owns the name, and makes it again. */
export const isToolsOwn = (name: string): boolean =>
  /^(node_modules|__pycache__|\.(pytest|mypy|ruff|parcel|sass)[_-]cache|\.eslintcache|\.(next|nuxt|docusaurus|astro|hypothesis|terraform|turbo|vite|svelte-kit|tox|nox|nyc_output|gradle|dart_tool|coverage|ds_store)|deriveddata|thumbs\.db|cover(age)?\.(out|html|xml|txt))$|\.(py[co]|o|class|pid|egg-info|tsbuildinfo)$/i.test(
    name,
  );

/** Any tool may use such a folder, and so may a person. */
export const isCache = (name: string): boolean => /^(\.?caches?|\.[\w-]+[_-]cache)$/i.test(name);

/** Tools leave it behind, so it goes unasked. Only `isToolsOwn` says that nothing in it was made by hand. */
export const isDebris = (name: string): boolean =>
  isToolsOwn(name) || isCache(name) || /^nohup\.out$|\.(log|tmp|swp|swo|orig|rej|prof|pprof|test)$|~$/i.test(name);

/** Named after a hash, as the entries of a cache are. */
export const isHashed = (name: string): boolean => /[\da-f]{16}/i.test(name);

/** Usually build output, though a project may keep sources under such a name. */
export const isOutput = (name: string): boolean =>
  /^(dist|_?build|\.build|out|\.?output|target|obj|bin|coverage|htmlcov|logs?|\.?venv|vendor|pods|_site|storybook-static|test-results|playwright-report|\.terraform|\.angular|\.expo|(__)?generated(__)?|core)$|^(dist|build|cmake-build)[-_.]|\.(out|exe|dll|so|dylib|a|map|whl|tgz|lock)$/i.test(
    name,
  );

/** Named as a throwaway. `test`, `tests` and `test-utils` hold sources; `test-repo` does not. */
export const isScratch = (name: string): boolean =>
  /(^|[-_.])(tmp|temp|scratch|throwaway)([-_.\d*]|$)|(^|[-_.])test[-_]?(repo|dir|out|output|run|project|clone|sandbox|\d+)([-_.\d*]|$)/i.test(
    name,
  );

export const isScratchVariable = (source: string): boolean =>
  /^\$\{?\w{0,32}(tmp|temp(?!l)|scratch|test_?(dir|repo))\w{0,32}\}?$/i.test(source);

/** Of a kind that compilers, bundlers and test runners write. */
export const isBuilt = (name: string): boolean =>
  /\.([cm]?js|d\.[cm]?ts|map|css|html|wasm|jar|war|dll|pdb|exe|so|dylib|a|lib|obj|d|r(lib|meta)|whl|nupkg|woff2?|ttf|eot|lcov|gcda|gcno|cache)$|^(lcov\.info|clover\.xml|coverage[\w.-]*\.json)$/i.test(
    name,
  );

/** A git hook, or the settings of a program that runs them. The path is from the top of the project. */
export const isGitHook = (path: string): boolean =>
  /^\/(\.(husky|githooks|lefthook)(\/[\w-]+)?|\.?(pre-commit-config|lefthook|overcommit)\.ya?ml)$/i.test(path);

/** Looks like a file of a project rather than a branch. */
export const isFileName = (name: string): boolean =>
  /\.([cm]?[jt]sx?|py|go|mod|sum|rs|rb|java|kt|swift|cs|[ch](pp)?|cc|php|sh|sql|s?css|html|vue|svelte|mdx?|txt|jsonc?|ya?ml|toml|xml|ini|cfg|lock|snap|proto|tf)$|(^|\/)(Make|Docker|Gem)file$/.test(
    name,
  );

/** What git cannot do without, directly under `.git`. */
export const isGitStore = (name: string): boolean =>
  /^(objects|refs|logs|head|index|config|packed-refs|worktrees|modules|hooks|lfs|reftable)$|\*/i.test(name);

export const isSystemPath = (path: string): boolean =>
  /^(\/private)?\/(etc|usr|bin|sbin|lib|lib64|boot|dev|sys|proc|system|library|var\/lib)(\/|$)|^[a-z]:\/(windows|program files)/i.test(
    path,
  );

export const isDisk = (path: string): boolean =>
  path.startsWith('/dev/') && /^\/dev\/([shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper\/)/.test(path);

/** Writing here changes no file. */
export const isSink = (path: string): boolean =>
  path.startsWith('/dev/') && /^\/dev\/(null|zero|stdin|stdout|stderr|tty\w*|u?random|(fd|pts)\/.*)$/.test(path);
