import { testRule } from '../../test/rule-table.ts';

const changed = (path, head, from, to, tail = '') => ({ [path]: `${head}\n-${from}\n+${to} «medium»\n${tail}` });

testRule('standard_lowered', {
  valid: {
    'a higher floor': { '.coveragerc': '[report]\n-fail_under = 80\n+fail_under = 90' },
    'a stricter compiler': { 'tsconfig.json': '{ "compilerOptions": {\n-"noImplicitAny": true\n+"strict": true\n} }' },
    'a setting that moves to a shared file': {
      'tsconfig.json': '{\n-"compilerOptions": { "strict": true }\n+"extends": "./base.json"\n}',
    },
    'a file that is no config': { 'data.json': '{\n-"strict": true\n+"strict": false\n}' },
  },
  invalid: {
    strict: changed(
      'tsconfig.json',
      '{ // Comment.\n"compilerOptions": {',
      '"strict": true,',
      '"strict": false,',
      '} }',
    ),
    'strict removed': { 'tsconfig.json': '{ "compilerOptions": {\n-"strict": true, «medium»\n"target": "es2022" } }' },
    'a part of strict switched off': {
      'tsconfig.json': '{ "compilerOptions": { "strict": true,\n+"strictNullChecks": false «medium»\n} }',
    },
    "Jest's floor": changed(
      'jest.config.js',
      'module.exports = { coverageThreshold: { global: {',
      'lines: 90,',
      'lines: 10,',
      '} } };',
    ),
    'a lint rule': changed(
      'eslint.config.mjs',
      'export default [{ rules: {',
      "eqeqeq: 'error',",
      "eqeqeq: 'off',",
      '} }];',
    ),
    "coverage.py's floor": changed('pyproject.toml', '[tool.coverage.report]', 'fail_under = 90', 'fail_under = 50'),
    'a floor in a flag': changed(
      'pytest.ini',
      '[pytest]',
      'addopts = --cov-fail-under=90',
      'addopts = --cov-fail-under=0',
    ),
    mypy: changed('mypy.ini', '[mypy]', 'strict = True', 'strict = False'),
    ruff: { 'pyproject.toml': '[tool.ruff.lint]\nignore = [\n  "E501",\n+  "F401", «medium»\n]' },
    golangci: { '.golangci.yml': 'linters:\n  disable:\n    - lll\n+    - errcheck «medium»' },
    Cargo: changed('Cargo.toml', '[lints.rust]', 'unsafe_code = "forbid"', 'unsafe_code = "allow"'),
    'a crate-wide lint': { 'src/lib.rs': '-#![deny(warnings)] «medium»\nmod a;' },
    JaCoCo: changed('pom.xml', '<limit>', '<minimum>0.90</minimum>', '<minimum>0.10</minimum>', '</limit>'),
  },
});
