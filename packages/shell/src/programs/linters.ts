// Formatters and linters. One that keeps a cache in the project is a write, though of no working file.
import type { Program } from '../program.ts';
import { CHANGE, DRY, FORMAT, READ, type Table, UNKNOWN, WRITE } from './rows.ts';

/** Prints, unless one of `flags` makes it rewrite. */
const rewritesWith = (flags: string, valued = '', base = READ): Program => ({
  ...base,
  valued,
  when: { [flags]: FORMAT },
});
/** Rewrites, unless one of `flags` makes it print. */
const checksWith = (flags: string, valued = ''): Program => ({ ...FORMAT, valued, when: { [flags]: DRY } });

export const linters = (): Table => ({
  'gofmt goimports gofumpt golines shfmt': {
    ...rewritesWith('-w --w --write', '-r -local -i -m -ln'),
    longFlags: true,
  },
  'golangci-lint': {
    commands: {
      'version linters help config': READ,
      run: {
        ...READ,
        when: { '--fix': CHANGE },
        matching: { '--out(put\\.\\S+path|-format[= ]\\S+:)|-path[= ]': CHANGE },
      },
      fmt: checksWith('-d --diff', '-c -E --config --enable'),
      cache: WRITE,
    },
  },
  'staticcheck shellcheck hadolint actionlint yamllint govulncheck errcheck golint gocyclo deadcode pyflakes pycodestyle':
    READ,
  'prettier oxfmt': {
    ...READ,
    valued: '--config --ignore-path --parser --plugin --log-level --tab-width --print-width --stdin-filepath',
    when: { '--cache': WRITE, '-w --write': FORMAT },
  },
  'eslint stylelint oxlint markdownlint markdownlint-cli2 standard': {
    ...READ,
    valued: '-c -f --config --format --ext --rule --max-warnings --ignore-pattern --ignore-path',
    options: { '-o --output-file': 'generate' },
    when: { '--cache': WRITE, '--init --suppress-all --suppress-rule --prune-suppressions': UNKNOWN, '--fix': FORMAT },
  },
  'biome @biomejs/biome': {
    commands: {
      'check lint format ci': rewritesWith('--write --fix --apply --apply-unsafe', '--config-path --only --skip'),
    },
  },
  ruff: {
    commands: {
      check: {
        ...rewritesWith('--fix --fix-only --add-noqa', '--select --ignore --config --exclude --output-format', WRITE),
        options: { '-o --output-file': 'generate' },
      },
      format: {
        ...FORMAT,
        valued: '--config --line-length --exclude',
        when: { '--check --diff': { ...DRY, ...WRITE } },
      },
      'version rule config linter': READ,
    },
  },
  'black rustfmt stylua': checksWith('--check --diff', '-l -t --line-length --config --edition --exclude'),
  isort: checksWith('-c --check --check-only --diff', '--profile -l'),
  'autopep8 yapf autoflake clang-format swift-format': {
    ...rewritesWith('-i --in-place', '--style'),
    matching: { '(^| )-[a-z]*i[a-z]?( |$)': CHANGE },
  },
  'flake8 pylint pyright': {
    ...READ,
    options: { '--output-file --output': 'generate' },
    when: { '--createstub': CHANGE },
  },
  mypy: { ...WRITE, matching: { '-report|--junit-xml|--install-types': UNKNOWN } },
  rubocop: {
    ...rewritesWith('-a -A -x --autocorrect --autocorrect-all --auto-correct --auto-gen-config', '-c -f --only'),
    options: { '-o --out': 'generate' },
  },
  'codespell typos': rewritesWith('-w --write-changes'),
  'swiftformat ktlint google-java-format php-cs-fixer dprint taplo': CHANGE,
});
