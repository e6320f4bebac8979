import { describe, expect, test } from 'vitest';
import type { Files } from '#rig/scratch.ts';
import { listed, scripts } from '../../../test/discovered.ts';

const run = (...texts: string[]) => texts.map((text) => ({ run: text }));
const workflow = (jobs: object, on: unknown = 'pull_request', name = 'ci'): Files => ({
  [`.github/workflows/${name}.yml`]: JSON.stringify({ on, jobs }),
});
const steps = (...all: object[]) => workflow({ main: { steps: all } });

describe.skipIf(process.platform === 'win32')('the checks of CI', () => {
  test.each<[string, Files, string[]]>([
    [
      'only its checks are taken, with their flags',
      steps(
        ...run(
          'npm ci',
          'sudo apt-get install jq\ngo vet ./...',
          'go test -tags=db -race ./...',
          './deploy.sh',
          'npm publish',
        ),
      ),
      ['lint: go vet ./...', 'test: go test -tags=db -race ./...'],
    ],
    [
      'a kind that it leaves out is left out, but for the tests',
      { ...steps(...run('npm run lint')), ...scripts({ lint: 'eslint .', build: 'tsc', test: 'jest' }) },
      ['lint: npm run lint', 'test: npm test'],
    ],
    [
      'a matrix runs each check once, and whole',
      workflow({
        main: {
          'runs-on': '${{ matrix.os }}',
          strategy: { matrix: { os: ['windows-latest', 'ubuntu-latest'], shard: [1, 2], dir: ['a', 'b'] } },
          steps: [{ run: 'jest --shard=${{ matrix.shard }}/2', 'working-directory': '${{ matrix.dir }}' }],
        },
      }),
      ['test: cd a && jest', 'test: cd b && jest'],
    ],
    [
      "pytest's coverage goes, unless it can fail",
      steps(...run('pytest unit --cov=a --cov-report term -q', 'pytest other --cov a --cov-fail-under=90')),
      ['test: python3 -m pytest unit -q', 'test: python3 -m pytest other --cov a --cov-fail-under=90'],
    ],
    [
      'a wider run covers a narrower',
      steps(...run('vitest run --project web', 'vitest --coverage')),
      ['test: vitest --coverage'],
    ],
    [
      'steps that may fail, or are for other events, are no checks',
      steps(
        { run: 'mypy .', 'continue-on-error': true },
        { run: 'eslint . || true' },
        { run: 'black --check .', if: "github.event_name == 'schedule'" },
        { run: 'ruff check .', if: "${{ !cancelled() && runner.os == 'Linux' }}" },
      ),
      ['lint: ruff check .'],
    ],
    [
      'a release is not read',
      { ...steps(...run('jest')), ...workflow({ ship: { steps: run('tsc') } }, { push: { tags: ['v*'] } }, 'tag') },
      ['test: jest'],
    ],
    [
      'a formatter that CI lets write runs in its checking form',
      steps(...run('go fmt ./... && git diff --exit-code', 'cargo fmt --all', 'go build -o app ./cmd')),
      ['format: ! gofmt -l . | grep .', 'format: cargo fmt --all --check', 'build: go build -o /dev/null ./cmd'],
    ],
    [
      "its settings come along, but not its machines' addresses",
      steps({
        run: 'go test ./...',
        env: { CGO_ENABLED: 0, DATABASE_URL: 'postgres://localhost/app', DB_NAME: 'app' },
      }),
      ['test: CGO_ENABLED=0 go test ./...'],
    ],
    [
      'tests that need services are named, and the plain suite runs',
      {
        ...workflow({ main: { services: { db: {} }, steps: run('jest -c db.config.js') } }),
        ...scripts({ test: 'jest' }),
      },
      ['test: jest -c db.config.js # CI starts services for it', 'test: npm test'],
    ],
    [
      'published actions, local actions and called workflows are followed',
      {
        ...workflow({ call: { uses: './.github/workflows/shared.yml', with: { tags: 'db' } } }),
        ...workflow(
          {
            main: {
              steps: [
                { uses: 'golangci/golangci-lint-action@v8' },
                { uses: './ci', with: { tags: '${{ inputs.tags }}' } },
              ],
            },
          },
          'workflow_call',
          'shared',
        ),
        'ci/action.yml': JSON.stringify({ runs: { steps: run('go test -tags ${{ inputs.tags }} ./...') } }),
      },
      ['lint: golangci-lint run', 'test: go test -tags db ./...'],
    ],
    [
      'in a monorepo, types that CI checks after the build wait for it',
      {
        ...steps(...run('npm run build', 'tsc --noEmit', 'jest')),
        ...scripts({ build: 'tsc -b' }, { workspaces: [] }),
      },
      ['build: npm run build', 'types: tsc --noEmit', 'test: jest'],
    ],
    [
      'a project that is checked out into a folder',
      workflow({
        main: {
          defaults: { run: { 'working-directory': 'go/src/app' } },
          steps: [{ uses: 'actions/checkout@v4', with: { path: 'go/src/app' } }, ...run('go test -race ./...')],
        },
      }),
      ['test: go test -race ./...'],
    ],
    [
      'one step may run a tool with two configs',
      steps(...run('tsc --noEmit && tsc --noEmit -p a/tsconfig.json')),
      ['types: tsc --noEmit', 'types: tsc --noEmit -p a/tsconfig.json'],
    ],
    [
      "pnpm's patterns of scripts",
      {
        ...steps(...run('pnpm test')),
        ...scripts({ test: 'pnpm run /^test:/', 'test:a': 'eslint .', 'test:b': 'jest' }),
      },
      ['lint: pnpm run test:a', 'test: pnpm run test:b'],
    ],
    [
      "tox's factors and generated names",
      {
        ...steps(...run('tox run -f typing', 'tox -epy39-unit')),
        'tox.ini': `[tox]\nenv_list = py{39,310}-unit, typing-{a,b}\n[testenv]\ncommands =\n  {py39,py310}-unit: pytest -q
[testenv:typing-{a,b}]\ncommands =\n  a: mypy a\n  b: mypy b\n`,
      },
      ['types: mypy a', 'types: mypy b', 'test: python3 -m pytest -q'],
    ],
    [
      'a script that deletes sources or installed packages runs without that',
      { ...steps(...run('npm test')), ...scripts({ test: 'rm -rf node_modules && rm -r a && jest' }) },
      ['test: jest'],
    ],
    [
      'a script that only tidies up is no check',
      {
        ...steps(...run('jest', 'npm run test:size')),
        ...scripts({ clean: 'rm -rf out', 'test:size': 'npm run clean && npm i x' }),
      },
      ['test: jest', 'test: npm run test:size # it also runs `npm i x`, which installs, publishes or rewrites files'],
    ],
    [
      'tests after an action that signs in',
      steps({ uses: 'cloud/auth@v1', with: { key: `$\{{ secrets.KEY }}` } }, ...run('jest')),
      ['test: jest # CI gives it secrets'],
    ],
    [
      'GitLab, with templates, anchors and references',
      {
        '.gitlab-ci.yml': `include: [{local: /ci/lint.yml}]
.python: &python
  before_script: [pip install ., cd api]
.suite: {script: [pytest -q]}
unit:
  <<: *python
  script: [!reference [.suite, script]]
types: {extends: .python, script: mypy .}
maybe: {script: black --check ., allow_failure: true}
ship: {script: [tsc], environment: production}`,
        'ci/lint.yml': 'lint:\r\n  script:\r\n    - ruff check .\r\n',
      },
      ['lint: ruff check .', 'types: cd api && mypy .', 'test: cd api && python3 -m pytest -q'],
    ],
  ])('%s', (_, files, expected) => expect(listed({ 'a/x': '', 'b/x': '', 'api/x': '', ...files })).toEqual(expected));

  describe('what CI does not run is no check', () => {
    const hooks = (head = '') => ({
      '.pre-commit-config.yaml': `${head}repos: [{repo: x, hooks: [{id: black}, {id: ruff}]}]`,
      'a.py': '',
    });

    test('hooks count only when pre-commit.ci runs them', () => {
      expect(listed({ ...steps(...run('jest')), ...hooks() })).toEqual(['test: jest']);
      expect(listed({ ...steps(...run('jest')), ...hooks('ci: {skip: [ruff]}\n') })).toEqual([
        'format: black . --check',
        'test: jest',
      ]);
    });

    test('only the same tool stands in for a step that cannot run', () => {
      expect(listed({ ...steps(...run('staticcheck ./...', 'go test ./...')), 'go.mod': '' })).toEqual([
        'lint: staticcheck ./... # staticcheck is not installed',
        'test: go test ./...',
      ]);
      const files = { ...steps(...run(`eslint $\{{ steps.changed.outputs.all }}`)), ...scripts({ lint: 'eslint .' }) };
      expect(listed(files)).toContain('lint: npm run lint');
    });
  });

  test('a workflow for some paths runs when one of them changes', () => {
    const files = {
      ...steps(...run('jest')),
      ...workflow({ main: { steps: run('mypy .') } }, { pull_request: { paths: ['**.py'] } }, 'py'),
    };
    expect(listed(files, ['a.js'])).toEqual(['test: jest']);
    expect(listed(files, ['src/a.py'])).toEqual(['types: mypy .', 'test: jest']);
  });

  test('a workflow that does not parse is named, and the scripts stand in', () => {
    const [lint, broken] = listed({ '.github/workflows/ci.yml': 'on: [push\n', ...scripts({ lint: 'eslint .' }) });
    expect(lint).toBe('lint: npm run lint');
    expect(broken).toMatch(/ci\.yml # the file does not parse: .*line/);
  });
});
