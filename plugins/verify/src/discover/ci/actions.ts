// Published actions that run a check, each with the command that it comes down to.

type Inputs = Record<string, string | undefined>;

const ACTIONS: Record<string, (inputs: Inputs) => string | undefined> = {
  'golangci/golangci-lint-action': ({ args = '', 'install-only': only }) =>
    only ? undefined : `golangci-lint run ${args}`,
  'dominikh/staticcheck-action': () => 'staticcheck ./...',
  'pre-commit/action': ({ extra_args = '' }) => `pre-commit run ${extra_args}`,
  'j178/prek-action': () => 'pre-commit run',
  'astral-sh/ruff-action': ({ args = 'check', src = '.' }) => `ruff ${args} ${src}`,
  'chartboost/ruff-action': ({ args = 'check', src = '.' }) => `ruff ${args} ${src}`,
  'psf/black': ({ options = '--check', src = '.' }) => `black ${options} ${src}`,
  'jakebailey/pyright-action': () => 'pyright',
  'actions-rs/cargo': ({ command, args = '' }) => `cargo ${command} ${args}`,
  'actions-rs/clippy-check': ({ args = '' }) => `cargo clippy ${args}`,
  'actions-rust-lang/rustfmt': () => 'cargo fmt --all --check',
  'gradle/gradle-build-action': ({ arguments: tasks }) => tasks && `./gradlew ${tasks}`,
  'crate-ci/typos': () => 'typos',
  'codespell-project/actions-codespell': () => 'codespell',
  'hadolint/hadolint-action': ({ dockerfile = 'Dockerfile' }) => `hadolint ${dockerfile}`,
  'davidanson/markdownlint-cli2-action': ({ globs = '*.md' }) =>
    `markdownlint-cli2 "${globs.trim().split(/\s+/).join('" "')}"`,
  'nick-fields/retry': ({ command }) => command,
  'nick-invision/retry': ({ command }) => command,
  'coactions/setup-xvfb': ({ run }) => run,
};

export function commandOfAction(uses: string, inputs: Inputs): string | undefined {
  const name = uses.replace(/@.*/, '').toLowerCase();
  return Object.hasOwn(ACTIONS, name) ? ACTIONS[name]?.(inputs) : undefined;
}
