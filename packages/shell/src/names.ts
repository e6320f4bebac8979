// What a name says about a file. Each test takes one path segment, with gaps and wildcards as `*`.

/** Made by tools and never by hand, wherever it lies and whatever git says. */
export const isDebris = (name: string): boolean =>
  /^(node_modules|__pycache__|\.?caches?|\.[\w-]+[_-]cache|\.eslintcache|\.(next|nuxt|turbo|vite|svelte-kit|tox|nox|nyc_output|gradle|dart_tool|coverage|ds_store)|deriveddata|thumbs\.db|nohup\.out|cover(age)?\.(out|html|xml|txt))$|\.(py[co]|o|class|log|tmp|swp|swo|orig|rej|pid|prof|pprof|egg-info|tsbuildinfo|test)$|~$/i.test(
    name,
  );

/** Usually build output, though a project may keep sources under such a name. */
export const isOutput = (name: string): boolean =>
  /^(dist|_?build|\.build|out|\.?output|target|obj|bin|coverage|htmlcov|logs?|\.?venv|vendor|pods|_site|storybook-static|test-results|playwright-report|\.terraform|\.angular|\.expo|(__)?generated(__)?|core)$|^(dist|build|cmake-build)[-_.]|\.(bak|old|out|exe|dll|so|dylib|a|map|whl|tgz|lock)$/i.test(
    name,
  );

/** Named as a throwaway. `test`, `tests` and `test-utils` hold sources; `test-repo` does not. */
export const isScratch = (name: string): boolean =>
  /(^|[-_.])(tmp|temp|scratch|throwaway)([-_.\d*]|$)|(^|[-_.])test[-_]?(repo|dir|out|output|run|project|clone|sandbox|\d+)([-_.\d*]|$)/i.test(
    name,
  );

export const isScratchVariable = (source: string): boolean =>
  /^\$\{?\w{0,32}(tmp|temp(?!l)|scratch|test_?(dir|repo))\w{0,32}\}?$/i.test(source);

/** Kept out of git because it is secret or live, not because it can be made again. */
export const isPrecious = (name: string): boolean =>
  !/\.(example|sample|template|dist)$|(^|[-_.])(test|tmp|temp)[-_.]/i.test(name) &&
  /^\.env(rc)?([.*]|$)|\.(env|pem|key|p12|pfx|jks|keystore|kdbx|gpg|db|sqlite3?|duckdb|rdb|tfstate|tfvars)$|^id_(rsa|dsa|ecdsa|ed25519)|^\.?(secrets?|credentials?)(\.(json|ya?ml|toml))?$|^\.(npmrc|netrc|pypirc|ssh|gnupg|aws|kube)$/i.test(
    name,
  );

/** An ignored file or folder that people or running programs fill. */
export const isKeptByHand = (name: string): boolean =>
  /^\.?((pg|db[-_]?|user[-_]?)?data(sets?|base)?|db|uploads?|media|storage|backups?|notes?|private|local|certs?|keys|volumes?|worktrees?|claude|codex|cursor|keelson|idea|vscode)$|\.local(\.|$)|\.(md|docx?|xlsx?|ipynb|sql|dump)$/i.test(
    name,
  );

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
