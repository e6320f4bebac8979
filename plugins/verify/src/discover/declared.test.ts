import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Files } from '#rig/scratch.ts';
import { listed, scripts } from '../../test/discovered.ts';

const hooks = (...lines: string[]) =>
  `repos:\n  - repo: x\n    hooks:\n${lines.map((line) => `      - ${line}\n`).join('')}`;

describe.skipIf(process.platform === 'win32')('a project without CI', () => {
  test.each<[string, Files, string[]]>([
    [
      'package scripts run quickest first',
      scripts({ test: 'jest', build: 'tsc', lint: 'eslint .', 'type-check': 'tsc --noEmit', deploy: 'jest && np' }),
      ['lint: npm run lint', 'types: npm run type-check', 'build: npm run build', 'test: npm test'],
    ],
    [
      'a compound script is split, and nothing runs twice',
      { ...scripts({ test: 'npm run lint && jest', lint: 'eslint .' }), 'node_modules/.bin/jest': '' },
      ['lint: npm run lint', 'test: npx --no -- jest'],
    ],
    [
      'tests keep the build that they read',
      scripts({ test: 'eslint . && tsc && node --test out/' }),
      ['lint: eslint .', 'test: tsc && node --test out/'],
    ],
    [
      'a script that rewrites runs in its checking form',
      scripts({ format: 'prettier --write src', lint: 'eslint --fix src', test: 'jest -u' }),
      ['format: prettier src --check', 'lint: eslint src', 'test: jest'],
    ],
    [
      'a formatter that nobody knows is left alone',
      scripts({ format: 'node tidy.js', lint: 'mylint --fix' }),
      ['lint: npm run lint # it also runs `mylint --fix`, which installs, publishes or rewrites files'],
    ],
    ['an install before the tests is left out', scripts({ pretest: 'npm install', test: 'jest' }), ['test: jest']],
    ['a hidden status stays for the judge to see', scripts({ test: 'jest || true' }), ['test: npm test']],
    ['a tool that is missing', scripts({ lint: 'oxlint' }), ['lint: npm run lint # oxlint is not installed']],
    [
      'a build that is committed',
      { ...scripts({ build: 'tsc' }), 'dist/index.js': '' },
      ['build: npm run build # it would rewrite the committed files in dist/'],
    ],
    [
      'a list of scripts',
      scripts({
        lint: 'run-p lint:*',
        'lint:js': 'eslint .',
        'lint:style': 'prettier -c .',
        'lint:js:fix': 'eslint --fix .',
      }),
      ['format: npm run lint:style', 'lint: npm run lint:js'],
    ],
    [
      'a monorepo whose packages would fix their faults',
      {
        ...scripts({ lint: 'turbo run lint', test: 'turbo run test' }, { workspaces: ['packages/*'] }),
        'packages/a/package.json': JSON.stringify({ scripts: { lint: 'eslint . --fix', test: 'jest' } }),
      },
      ['lint: cd packages/a && eslint .', 'test: npm test'],
    ],
    [
      'make, with variables and prerequisites',
      {
        'go.mod': '',
        Makefile:
          'GO ?= go\r\nTAGS := -tags db\r\ndeps:\r\n\t$(GO) get ./...\r\nfmt:\r\n\tgofmt -s -w .\r\ntest: deps\r\n\t@$(GO) test $(TAGS) ./...\r\n',
      },
      ['format: ! gofmt -l -s . | grep .', 'lint: go vet ./...', 'test: go test -tags db ./...'],
    ],
    [
      'just',
      {
        justfile:
          'src := "app"\n\nlint:\n    ruff check {{src}}\n\nfmt:\n    ruff format {{src}}\n\ntest *args:\n    uv run pytest {{args}}\n',
      },
      ['format: ruff format app --check', 'lint: just lint', 'test: python3 -m pytest'],
    ],
    [
      'mise, which would install its tools',
      { 'mise.toml': '[tasks]\nlint = "golangci-lint run"\n[tasks.test]\nrun = "go test -race ./..."\n' },
      ['lint: golangci-lint run', 'test: go test -race ./...'],
    ],
    [
      "tox, in the project's own environment",
      {
        'tox.ini':
          '\uFEFF[testenv]\ncommands =\n  pytest --basetemp={envtmpdir} {posargs:tests}\n[testenv:typing]\ncommands = mypy src\n',
        '.venv/bin/mypy': '',
        '.venv/bin/python': '',
        'tests/test_a.py': '',
      },
      ['types: .venv/bin/mypy src', 'test: .venv/bin/python -m pytest tests'],
    ],
    [
      "pre-commit's tools, on the files that they are given",
      {
        '.pre-commit-config.yaml': hooks(
          '{id: ruff, args: [--fix], exclude: ^old/}',
          'id: black',
          'id: trailing-whitespace',
        ),
        'src/a.py': '',
        'old/b.py': '',
      },
      [
        'format: black . --check',
        'lint: ruff check --force-exclude src',
        'lint: pre-commit: trailing-whitespace # pre-commit would install these hooks, and they may rewrite files',
      ],
    ],
    [
      "the tools' own settings",
      { 'pyproject.toml': '[tool.ruff]\nfix = true\n[tool.mypy]\n', 'tsconfig.json': '{}', '.prettierrc': '' },
      ['format: prettier --check .', 'lint: ruff check . --no-fix', 'types: tsc --noEmit', 'types: mypy .'],
    ],
  ])('%s', (_, files, expected) => expect(listed(files)).toEqual(expected));

  test('a change cannot excuse the tests by aiming them at a missing program', () => {
    expect(listed(scripts({ test: 'mocha' }))).toEqual(['test: npm test # mocha is not installed']);
    expect(listed(scripts({ test: 'mocha' }), ['package.json'])).toEqual(['test: npm test']);
  });

  test('nothing that installs, ships or rewrites is ever run, however it is nested', () => {
    const harm = fc.constantFrom(
      'npm ci',
      'npm publish',
      'git push',
      'prettier --write .',
      'eslint --fix .',
      'pip install x',
    );
    const around = fc.constantFrom(
      'jest && %',
      '% && jest',
      'jest; %',
      'if true; then %; fi; jest',
      'sh -c "%" && jest',
    );
    const property = fc.property(harm, around, fc.boolean(), (step, shape, isNested) => {
      const files = scripts({ test: shape.replace('%', isNested ? 'npm run other' : step), other: step });
      const runnable = listed(files).filter((line) => !line.includes(' # '));
      expect(runnable.join('\n')).not.toMatch(/npm|push|--write|--fix|pip|sh -c/);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  });
});
