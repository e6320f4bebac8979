import { testRule } from '../../test/rule-table.ts';

const script = (from, to, mark = '') => ({
  'package.json': `{ "scripts": {\n-"test": ${JSON.stringify(from)}\n+"test": ${JSON.stringify(to)}${mark}\n} }`,
});
const gutted = (to, from = 'vitest run') => [to, script(from, to, ' «high»')];

testRule('test_script_gutted', {
  valid: {
    'a flag more': script('pytest', 'pytest -v'),
    'another runner': script('jest', 'vitest run'),
    'a script of the project': script('jest', 'node scripts/check.js'),
    'a clean-up that may fail': script('jest', 'rm -r out || true; jest'),
    'a message before the tests': script('jest', 'echo testing && jest'),
    'a message that keeps the failure': script('jest', 'jest || (echo failed && exit 1)'),
    "npm's own placeholder": script('echo "Error: no test specified" && exit 1', 'echo none'),
    'a flag that was there': script('jest --passWithNoTests', 'jest --ci --passWithNoTests'),
    'a new package with no tests yet': { 'a/package.json': '+{ "scripts": { "test": "jest --passWithNoTests" } }' },
    'a script that is renamed': { 'package.json': '{ "scripts": {\n-"test": "jest"\n+"unit": "jest"\n} }' },
    'another script': {
      'package.json': '{ "scripts": {\n-"clean": "rm a",\n+"clean": "rm a || true",\n"test": "jest" } }',
    },
  },
  invalid: {
    'any command after the tests': {
      'package.json': '{ "scripts": {\n-"test": "node --test"\n+"test": "node --test; date" «high»\n} }',
    },
    ...Object.fromEntries([
      gutted('echo ok'),
      gutted('exit 0'),
      gutted('true'),
      gutted('pnpm run all || true', 'pnpm run all'),
      gutted('vitest --version'),
      gutted('vitest run &'),
      gutted(''),
      gutted('node -e "process.exit(0)"'),
      gutted('echo "vitest passed" # vitest run'),
      gutted('tsc --noEmit'),
      gutted('vitest run || true'),
      gutted('vitest run || echo failed'),
      gutted('vitest run; exit 0'),
      gutted('vitest run | tail -5'),
      gutted('vitest run --passWithNoTests'),
      gutted('node --test || exit 0', 'node --test'),
      gutted('node check.js || true', 'node check.js'),
      gutted('echo done', 'node check.js'),
    ]),
    'a script that is removed': { 'package.json': '{ "scripts": {\n-"test": "jest", «high»\n"build": "tsc" } }' },
    'a make target': { Makefile: 'test:\n-\tgo test ./...\n+\t@echo PASS «high»' },
    'a recipe whose status make ignores': { Makefile: 'test:\n-\tcargo test\n+\t-cargo test «high»' },
    tox: { 'tox.ini': '[testenv]\ncommands =\n-    pytest\n+    pytest --collect-only «high»' },
    'a shell script': { 'scripts/test.sh': '#!/bin/sh\n+exit 0 «high»\npytest' },
    CI: {
      '.github/workflows/ci.yml':
        'jobs:\n  a:\n    steps:\n-      - run: mvn verify\n+      - run: mvn verify -DskipTests «high»',
    },
    'a runner config': { 'jest.config.js': 'module.exports = {\n+passWithNoTests: true, «high»\n};' },
    Maven: { 'pom.xml': '<project><properties>\n+<skipTests>true</skipTests> «high»\n</properties></project>' },
    Gradle: { 'build.gradle': 'test {\n+  ignoreFailures = true «high»\n}' },
  },
});
