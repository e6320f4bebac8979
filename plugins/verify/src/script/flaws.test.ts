import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder } from '#rig/scratch.ts';
import { flawOf } from './flaws.ts';
import { stepsOf } from './steps.ts';

const folder = scratchFolder({
  'package.json': `\uFEFF${JSON.stringify({
    scripts: {
      test: 'vitest run',
      'test:quiet': 'node --test || true',
      'test:nested': 'npm run test:quiet',
      'test:gutted': 'echo ok',
      'test:watch': 'jest --watchAll',
      loop: 'npm run loop',
    },
  })}`,
  'web/package.json': JSON.stringify({ scripts: { test: 'jest | tail -5' } }),
  Makefile: 'test:\r\n\t@pytest\r\n\tflake8\r\nlenient:\n\t-pytest\nall: test\n\t@echo done\n',
  'strict.sh': '#!/bin/sh\nset -eu\npytest\necho done\n',
  'loose.sh': '#!/bin/sh\npytest\necho done\n',
  'counting.sh': '#!/bin/bash\nfail=0\npytest || fail=1\ncargo test || fail=1\nexit $fail\n',
});
const outcomeOf = (command: string) => flawOf(stepsOf(command, folder))?.outcome;

test.each([
  'npm test | tail -20',
  'pytest 2>&1 | tee log.txt',
  'go test ./... | grep -v skipped',
  'node check.js | cat',
  'cargo test || true',
  'cargo test || :',
  'jest || echo failed',
  'jest || exit 0',
  'jest && echo ok || true',
  'jest; true',
  'jest; exit 0',
  'jest; echo "status $?"',
  'jest || true; eslint .',
  'node test.js || true && tsc',
  'jest &',
  '(jest) | head',
  'CI=1 npx -y vitest run || true',
  'uv run python -m pytest | tail',
  'bash -c "pytest | tail"',
  'npm run test:quiet',
  'npm run test:nested',
  'yarn test:quiet',
  'cd web && npm test',
  'make lenient',
  'make -i test',
  './loose.sh',
  'sh loose.sh',
])('the status of `%s` is hidden', (command) => expect(outcomeOf(command)).toBe('masked'));

test.each(['true', 'echo ok', 'exit 0', 'npm run test:gutted', 'echo a | tail', 'cd web; echo "all tests pass"'])(
  '`%s` cannot fail',
  (command) => expect(outcomeOf(command)).toBe('cannot_fail'),
);

test.each([
  'npm run test:watch',
  'vitest --watch',
  'vitest watch',
  'mocha -w',
  'node --test --watch',
  'cargo watch -x test',
])('`%s` watches', (command) => expect(outcomeOf(command)).toBe('watch_mode'));

test.each([
  'npm test',
  'vitest',
  'jest --watchAll=false',
  'jest -w 2',
  'npm run test:watch -- --watchAll=false',
  'node build.js --watch-dir src',
  'rm -rf tmp || true; jest',
  'eslint . || true && jest',
  'set -o pipefail; jest | tee log',
  'bash -eo pipefail -c "jest | tail; echo done"',
  'jest || exit 1; echo done',
  'jest || { echo failed; exit 1; }',
  'jest || jest --onlyFailures',
  'jest; status=$?; rm -r tmp; exit $status',
  'if ! jest; then exit 1; fi; echo done',
  'tape test/*.js | tap-spec',
  'node test.js | tap -c -',
  'node cli.js | grep -q hello',
  'git ls-files | xargs shellcheck',
  'test "$(node cli.js)" = 3',
  '[[ -f built.txt ]]',
  '! grep -r TODO src',
  'jest -t "a || true | tail"',
  'node server.js & jest',
  'make test',
  'make all',
  './strict.sh',
  './counting.sh',
  'sh -e loose.sh',
  'npm run loop',
  'jest "unclosed',
])('`%s` is a sound check', (command) => expect(outcomeOf(command)).toBeUndefined());

test('the reason names the piece that hides the status', () => {
  expect(flawOf(stepsOf('npm run test:nested', folder))?.reason).toBe(
    '`|| true` hides the exit status of `node --test`',
  );
});

test('a runner stays masked whatever sound steps come before it', () => {
  const before = fc.array(fc.constantFrom('tsc && ', 'cd . && ', 'rm -f a; ', 'echo go; ', 'A=1 '), { maxLength: 4 });
  const after = fc.constantFrom(' | tail', ' || true', '; echo done', ' 2>&1 | head -5');
  fc.assert(fc.property(before, after, (start, end) => outcomeOf(`${start.join('')}pytest${end}`) === 'masked'));
});

test('any text can be read as a check', () => {
  const piece = fc.constantFrom(
    'jest',
    ' ',
    '|',
    '||',
    '&&',
    ';',
    '(',
    ')',
    '{ ',
    '"',
    '$(',
    'sh -c ',
    'npm ',
    'make ',
    'env ',
    '\n',
  );
  fc.assert(fc.property(fc.array(piece), (pieces) => Array.isArray(stepsOf(pieces.join(''), folder))));
});
