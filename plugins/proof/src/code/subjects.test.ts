import { Workspace } from '@keelson/workspace';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchRepo, write } from '#rig/scratch.ts';
import { outlineOf } from './outline.ts';
import { subjectsOf } from './subjects.ts';

async function toProve(before, after) {
  const workspace = new Workspace(scratchRepo(before));
  const base = workspace.snapshot();
  write(workspace.root, after);
  const subjects = await subjectsOf({ workspace, changes: workspace.changes(base, workspace.snapshot()) });
  return subjects.flatMap(({ path, units, rewired }) => (rewired ? [] : units.map(({ fn }) => fn?.name ?? path)));
}

test('comments, types, layout, config and moved functions need no proof', async () => {
  const before = {
    'a.ts': "export function f(a, b) { return a + 'x' }\nexport const g = (n) => n * 2;\n",
    'b.py': 'def f(a, b=1):\n    return a + b\n',
    'c.go': 'package c\nfunc F() int { return 1 }\n',
    'vite.config.js': 'export default {};\n',
  };
  const after = {
    'a.ts':
      '// Adds.\ninterface I { n: number }\nexport function f(a: string, b?: I): string {\n  return (a as string) + "x";\n}\n',
    'g.ts': 'export const g = (n: number) => n * 2;\n',
    'b.py': 'def f(a: int, b: int = 1) -> int:\n    """Adds."""\n    return (a + b)  # both\n',
    'c.go': 'package c\n\n// F is one.\nfunc F() int {\n\treturn 1\n}\n',
    'vite.config.js': 'export default { base: "/" };\n',
  };
  expect(await toProve(before, after)).toEqual([]);
});

test('the smallest change of behaviour is found, in its function or at the top of its file', async () => {
  const before = {
    'a.js':
      'export const LIMIT = 1;\nexport class A {\n  kept() { return 1; }\n  m(a, b, c) { return a + b * c; }\n}\n',
    'b.py': 'def tail(x):\n    return x[1:]\ndef loop(x):\n    for i in x:\n        a()\n    b()\n',
    'c.go': 'package c\nfunc F() string { return "a b" }\n',
    'd.rb': 'def f\n  1\nend\n',
  };
  const after = {
    'a.js':
      'export const LIMIT = 2;\nexport class A {\n  kept() { return 1; }\n  m(a, b, c) { return (a + b) * c; }\n}\n',
    'b.py': 'def tail(x):\n    return x[:1]\ndef loop(x):\n    for i in x:\n        a()\n        b()\n',
    'c.go': 'package c\nfunc F() string { return "a  b" }\n',
    'd.rb': 'def f\n  2\nend\n',
  };
  expect(await toProve(before, after)).toEqual(['m', 'a.js', 'tail', 'loop', 'F', 'd.rb']);
});

test('two expressions that compute differently never have the same essence', async () => {
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom('1', '2', '3'),
      fc.tuple(tie('expression'), fc.constantFrom('-', '*'), tie('expression')).map((parts) => parts.join(' ')),
      tie('expression').map((inner) => `(${inner})`),
    ),
  }));
  const seen = new Map();
  for (const text of fc.sample(expression, 300)) {
    const { essence } = (await outlineOf('javascript', `function f() { return ${text}; }`)).functions[0];
    const value = new Function(`return ${text}`)();
    expect(seen.get(essence) ?? value, text).toBe(value);
    seen.set(essence, value);
  }
});
