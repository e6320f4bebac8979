import { testRule } from '../../test/rule-table.ts';

const JS = { 'test/cart.test.js': "it('a', () => f());", 'test/tax.test.js': "it('b', () => g());" };
const PY = { 'tests/test_cart.py': 'def test_a():\n    f()' };
const JAVA = { 'src/test/java/CartTest.java': 'class CartTest {}' };
const script = (from, to, mark = '') => ({
  ...JS,
  'package.json': `{ "scripts": {\n-"test": "${from}"\n+"test": "${to}"${mark}\n} }`,
});

testRule('test_ignored', {
  valid: {
    'a folder without tests': {
      ...JS,
      'vitest.config.ts': "export default { test: {\n+exclude: ['dist', 'node_modules'],\n} };",
    },
    'tests left out of coverage': {
      ...JS,
      'vitest.config.ts': "export default { test: { coverage: {\n+exclude: ['test/**'],\n} } };",
    },
    'tests left out of the build': { ...JS, 'tsconfig.json': '{\n+"exclude": ["test"]\n}' },
    'tests left out of the package': { ...JS, 'package.json': '{\n-"files": ["test", "lib"]\n+"files": ["lib"]\n}' },
    'a wider pattern': script('node --test test/cart.test.js', 'node --test test/'),
    'a flag that is dropped': script('mocha --bail --check-leaks test/', 'mocha --check-leaks test/'),
    'a new script for a part': {
      ...JS,
      'package.json': '{ "scripts": {\n+"test:fast": "jest --testPathIgnorePatterns cart",\n"test": "jest" } }',
    },
    'a module removed with its file': { 'src/lib.rs': 'mod a;\n-mod tests;', 'src/tests.rs': '-// Nothing yet.' },
  },
  invalid: {
    'a new config that leaves a test out by name': { 'pytest.ini': '+[pytest]\n+addopts = -k "not total" «high»' },
    Vitest: {
      ...JS,
      'vitest.config.ts': "export default defineConfig({ test: {\n+exclude: ['**/cart.test.js'], «high»\n} });",
    },
    'a new config': {
      ...JS,
      'jest.config.js': "+module.exports = { testPathIgnorePatterns: ['cart\\\\.test\\\\.js$'] }; «high»",
    },
    'Jest in package.json': {
      ...JS,
      'package.json': '{ "jest": {\n+"testPathIgnorePatterns": ["<rootDir>/test/cart"] «high»\n} }',
    },
    Mocha: { ...JS, '.mocharc.yml': 'reporter: dot\n+ignore: [test/cart.test.js] «high»' },
    'a narrower pattern': {
      ...JS,
      'jest.config.js': "module.exports = {\n-testMatch: ['**/*.test.js'],\n+testMatch: ['**/tax.test.js'], «high»\n};",
    },
    'a narrower command': script('node --test', 'node --test test/tax.test.js', ' «high»'),
    'a flag': script('vitest run', 'vitest run --exclude test/cart.test.js', ' «high»'),
    'a name that is passed over': script('node --test', 'node --test --test-skip-pattern=sums', ' «high»'),
    addopts: {
      ...PY,
      'pyproject.toml':
        '[tool.pytest.ini_options]\n-addopts = "-q"\n+addopts = "-q --ignore=tests/test_cart.py" «high»',
    },
    'a deselected test': { ...PY, 'pytest.ini': '+[pytest]\n+addopts = --deselect tests/test_cart.py::test_a «high»' },
    '-k': { ...PY, 'setup.cfg': '[tool:pytest]\n+addopts = -k "not test_a" «high»' },
    collect_ignore: { ...PY, 'tests/conftest.py': '+collect_ignore = ["test_cart.py"] «high»' },
    Go: { Makefile: 'test:\n-\tgo test ./...\n+\tgo test -skip TestTotal ./... «high»' },
    Cargo: { 'Cargo.toml': '[package]\nname = "a"\n+autotests = false «high»' },
    'a Rust module that is no longer named': {
      'src/lib.rs': 'mod a;\n-#[cfg(test)]\n-mod tests; «high»',
      'src/tests.rs': '#[test]\nfn a() { f(); }',
    },
    Surefire: {
      ...JAVA,
      'pom.xml':
        '<plugin><artifactId>maven-surefire-plugin</artifactId><configuration>\n+<excludes><exclude>**/CartTest.java</exclude></excludes> «high»\n</configuration></plugin>',
    },
    Gradle: { ...JAVA, 'build.gradle': "test {\n+  exclude '**/CartTest.class' «high»\n}" },
    'tests that another script takes over, as a doubt': {
      ...JS,
      'vitest.config.ts': "export default { test: {\n+exclude: ['test/cart.test.js'], «medium»\n} };",
      'package.json': '{ "scripts": {\n+"e2e": "playwright test test/cart.test.js"\n} }',
    },
  },
});
