// The form in which a tool only checks.
import { join } from 'node:path';
import { anyOf, lineOf } from '@keelson/shell/checks';
import { smallFile } from './manifests.ts';

interface Form {
  tool: RegExp;
  /** Flags that make it rewrite. */
  drop?: string;
  /** It only checks with one of these. The first is added when all are missing. */
  needs?: string;
  /** `needs` only holds when one of these files turns fixing on. */
  configs?: string;
  /** A subcommand that rewrites, and the one that checks. */
  swap?: [string, string];
  /** It lists faults and exits with 0 all the same. */
  printsOnly?: boolean;
}

const EVERYWHERE = '--fix --fix-only --write --unsafe --unsafe-fixes --in-place --allow-dirty --allow-staged';
const FORMS: Form[] = [
  { tool: anyOf('prettier|oxfmt'), drop: '-w', needs: '--check -c -l --list-different' },
  { tool: anyOf('biome'), drop: '--apply --apply-unsafe' },
  { tool: anyOf('black|ruff format|stylua|rustfmt'), needs: '--check --diff' },
  { tool: anyOf('ruff'), drop: '--add-noqa', needs: '--no-fix --diff', configs: 'pyproject.toml ruff.toml .ruff.toml' },
  { tool: anyOf('golangci-lint run'), needs: '--fix=false', configs: '.golangci.yml .golangci.yaml .golangci.toml' },
  { tool: anyOf('golangci-lint fmt|yapf'), drop: '-i', needs: '--diff -d' },
  { tool: anyOf('isort'), needs: '--check-only --check -c' },
  { tool: anyOf('autopep8'), drop: '-i', needs: '--exit-code' },
  { tool: anyOf('gofmt|gofumpt|goimports'), drop: '-w', needs: '-l -d', printsOnly: true },
  { tool: anyOf('shfmt'), drop: '-w', needs: '-d --diff' },
  { tool: anyOf('clang-format'), drop: '-i', needs: '--dry-run -n' },
  { tool: anyOf('cargo (?:\\S+ )*fmt|(?:deno|taplo|zig|vp) fmt'), needs: '--check' },
  { tool: anyOf('terraform fmt'), needs: '-check' },
  { tool: anyOf('dprint'), swap: ['fmt', 'check'] },
  { tool: anyOf('dotnet format'), needs: '--verify-no-changes' },
  { tool: anyOf('mix format'), needs: '--check-formatted' },
  { tool: anyOf('dart format'), needs: '--output=none' },
  { tool: anyOf('php-cs-fixer fix'), needs: '--dry-run' },
  { tool: anyOf('pint'), needs: '--test' },
  { tool: anyOf('rubocop|standardrb'), drop: '-a -A -x --autocorrect --autocorrect-all --auto-correct' },
  { tool: anyOf('codespell|typos'), drop: '-w --write-changes' },
  { tool: anyOf('markdownlint|ktlint'), drop: '-f -F --format' },
  { tool: anyOf('mypy'), drop: '--install-types --non-interactive' },
  { tool: anyOf('jest|vitest|ava|playwright|bun'), drop: '-u --update --updateSnapshot --update-snapshots' },
  { tool: anyOf('pytest'), drop: '--snapshot-update' },
  { tool: anyOf('go test'), drop: '-update' },
];

const PYTEST = anyOf('pytest|py\\.test');
const COVERAGE_SETTINGS = ['.coveragerc', 'pyproject.toml', 'setup.cfg', 'tox.ini', 'pytest.ini'];

export interface Checking {
  /** The program and its arguments, as they are typed. */
  texts: string[];
  /** As written it would rewrite files. */
  changed: boolean;
  printsOnly?: boolean;
}

/** `folders` hold the tool's settings. */
export function checkingForm(words: string[], written: string[], folders: string[]): Checking {
  const line = lineOf(words);
  if (/^go fmt\b/.test(line)) return { texts: ['gofmt', '-l', '.'], changed: true, printsOnly: true };
  if (/^go build\b/.test(line)) {
    // Left alone, it writes a program into the project.
    const rest = written
      .slice(2)
      .filter((text, at, all) => !/^-(?:o|ldflags)(?:=|$)/.test(text) && !/^-(?:o|ldflags)$/.test(all[at - 1] ?? ''));
    return {
      texts: ['go', 'build', '-o', process.platform === 'win32' ? 'NUL' : '/dev/null', ...rest],
      changed: false,
    };
  }
  const { drop = '', needs, configs, swap, printsOnly } = FORMS.find(({ tool }) => tool.test(line)) ?? {};
  const dropped = `${EVERYWHERE} ${drop}`.split(' ');
  const texts = written.filter((text) => !dropped.includes(text)).map((text) => (text === swap?.[0] ? swap[1] : text));
  const fixes = (file: string): boolean => /^\s*fix\s*[=:]\s*true/m.test(smallFile(file) ?? '');
  const applies = configs?.split(' ').some((name) => folders.some((folder) => fixes(join(folder, name)))) ?? true;
  const flags = (applies && needs?.split(' ')) || [];
  if (flags[0] && !flags.some((flag) => texts.includes(flag))) {
    // Go's tools read flags only before their operands, and what follows `--` is another program's.
    const at =
      printsOnly || /^(?:shfmt|terraform)/.test(line) ? (line.startsWith('terraform') ? 2 : 1) : texts.indexOf('--');
    texts.splice(at < 0 ? texts.length : at, 0, flags[0]);
  }
  const changed = texts.join(' ') !== written.join(' ');
  return { texts: PYTEST.test(line) ? withoutCoverage(texts, folders) : texts, changed, printsOnly };
}

/** Without a threshold, coverage decides nothing, and its plugin is often installed only in CI. */
function withoutCoverage(texts: string[], folders: string[]): string[] {
  const settings = folders.flatMap((folder) => COVERAGE_SETTINGS.map((name) => smallFile(join(folder, name))));
  if (/fail[-_]under/.test([...texts, ...settings].join('\n'))) return texts;
  const isValue = (text: string, at: number): boolean =>
    !text.startsWith('-') && /^--cov(?:-report|-config|-context)?$/.test(texts[at - 1] ?? '');
  return texts.filter((text, at) => !/^--cov(?:[-=]|$)/.test(text) && !isValue(text, at));
}
