import { expect, test } from 'vitest';
import { delegationOf, readSteps, testStepsIn, toolKind } from './index.ts';

const only = (text: string) => readSteps({ text }).at(-1);

test.each([
  ['uv run --group dev --python 3.12 pytest -q', 'test'],
  ['npx -p typescript@5 tsc --noEmit', 'types'],
  ['tsc -p .', 'build'],
  ['node --experimental-vm-modules node_modules/jest/bin/jest.js', 'test'],
  ['coverage run --source app -m pytest', 'test'],
  ['cargo +nightly fmt --all -- --check', 'format'],
  ['cargo test --no-run', 'build'],
  ['git ls-files | xargs -n 1 shellcheck', 'lint'],
  ['GO=go; $GO vet ./...', 'lint'],
  ['eslint --version', undefined],
  ['pip install pytest', undefined],
])('`%s` is a check of the kind %s', (text, kind) => expect(toolKind(only(text)?.words ?? [])).toBe(kind));

test('a step knows its folder, its environment and the variables before it', () => {
  const step = only('cd /app/web; export TZ=UTC; files="src test"; A="b c" cross-env D=e eslint $files "$unknown"');
  expect(step?.folder.replace(/^\w:/, '').replaceAll('\\', '/')).toBe('/app/web');
  expect(step?.env).toEqual({ TZ: 'UTC', A: '"b c"', D: 'e' });
  expect(step?.words).toEqual(['eslint', 'src', 'test', '$unknown']);
});

test.each([
  ['node --test; date', '; date'],
  ['npm run test:unit | tail', '| tail'],
  ['if [ -d test ]; then mocha || true; fi', '|| true'],
  ['make test && echo ok', undefined],
])('the tests in `%s` are hidden by %s', (text, by) =>
  expect(testStepsIn(text).map(({ hiddenBy }) => hiddenBy)).toEqual([by]),
);

test.each(['echo jest', 'npm install jest', 'rm -rf test'])('`%s` starts no tests', (text) =>
  expect(testStepsIn(text)).toEqual([]),
);

test("a project's shell script is followed, and the one that pnpm installs for a tool is not", () => {
  const callOf = (program) =>
    delegationOf(
      { words: [program, 'run'], folder: '/project', variables: {} },
      () => '#!/bin/sh\nexec node x.mjs "$@"\n',
    );
  expect([callOf('bin/vitest')?.name, callOf('../node_modules/.bin/vitest')]).toEqual(['bin/vitest', undefined]);
});
