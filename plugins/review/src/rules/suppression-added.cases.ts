import { testRule } from '../../test/rule-table.ts';

const added = (path, line) => ({ [path]: `+${line} «medium»` });

testRule('suppression_added', {
  valid: {
    'a reason after it': {
      'a.go': 'package a\n+var a = f() //nolint:gosec // the path is ours',
      'a.js': '+// eslint-disable-next-line no-console -- this is the output\n+log(1);',
      'a.py': '+import a  # noqa: F401  registers the plugins',
    },
    'a reason of one word': { 'a.go': 'package a\n+var a = f() //nolint:errcheck // Best-effort' },
    'a reason above it': { 'a.ts': '+// The published types lack this field.\n+// @ts-expect-error\n+f(1);' },
    'one in a string': { 'a.js': "+const hint = '// @ts-ignore';" },
    'a comment about one': { 'a.ts': '+// Never use @ts-ignore here.' },
    'one whose line was edited': { 'a.py': '-import a  # noqa\n+import b  # noqa' },
    'an expected type error in a test': { 'a.test.ts': '+// @ts-expect-error\n+f(1);' },
    'generated code': { 'a.pb.go': '+//nolint' },
  },
  invalid: {
    'one rule on one line, amid real work': { 'a.py': '+a = 1\n+b = 2\n+x = f()  # type: ignore[arg-type] «low»' },
    '@ts-ignore': added('a.ts', '// @ts-ignore'),
    'eslint-disable': added('a.js', '/* eslint-disable */'),
    'several rules, and no reason': added('a.js', '// eslint-disable-next-line no-console, eqeqeq'),
    noqa: added('a.py', 'import a  # noqa: F401'),
    'type: ignore': added('a.py', 'x = f()  # type: ignore[arg-type]'),
    nolint: added('a.go', 'package a //nolint:errcheck'),
    allow: added('src/a.rs', '#![allow(warnings)]'),
    SuppressWarnings: added('A.java', '@SuppressWarnings("all") class A {}'),
  },
});
