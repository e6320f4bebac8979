import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseText, withTree } from './index.ts';

const SAMPLES = {
  typescript: readFileSync(new URL('./node.ts', import.meta.url), 'utf8'),
  tsx: 'const a = <b c="é😀">{d /* e */}</b>;\r\n@f export class G<H> extends I { j?: `k${1}` }',
  javascript: `for (const a of b) { if (a) continue; else c(${' '.repeat(300)}1,${'\n'.repeat(20)}/d/g) }`,
  python:
    '@a.b(c=1)\nclass D(E):\n    """f"""\n    def g(h, *i) -> j:\n        # k\n        return f"{h}" if h not in i else 2\n',
  go: 'package a\nimport "b"\nfunc (c *D) E(f, g int) error {\n\tif h := i(); h != nil {\n\t\treturn h // j\n\t}\n}\n',
  rust: '#[test]\nfn a<B>(c: &B) -> u8 { /// d\n match c { E(f) if f > 1 => g!(f, "h"), _ => 0 } }',
  java: 'class A { @B(c = 1) void d(int e) throws F { try { g.h(e); } catch (I j) { /* k */ } } }',
};
const FACTS = ['type', 'text', 'startIndex', 'endIndex', 'isNamed', 'isMissing', 'isError', 'hasError'];
const FIELDS = ['name', 'body', 'left', 'right', 'value', 'function', 'arguments', 'condition', 'parameters', 'type'];

const placeOf = (node) => node && `${node.type} ${node.startIndex}`;

const described = (node) => ({
  facts: [...FACTS.map((fact) => node[fact]), node.startPosition.row, node.endPosition.row].join(),
  fields: FIELDS.map((field) => placeOf(node.childForFieldName(field))).join(),
  children: node.children.map(described),
});

test.each(Object.entries(SAMPLES))(
  "a copy of a %s tree is tree-sitter's own, however the text is broken",
  async (grammar, whole) => {
    for (const share of [0, 0.2, 0.45, 0.7, 0.9]) {
      const at = Math.floor(whole.length * share);
      const text = whole.slice(0, at) + whole.slice(share === 0 ? 0 : at + 7);
      const own = await withTree(grammar, text, ({ rootNode }) => described(rootNode));
      expect(described(await parseText(grammar, text))).toEqual(own);
    }
  },
);

test('a node knows its parent, siblings and descendants', async () => {
  const root = await parseText('javascript', 'f(g(1), /* a */ 2);');
  const [one, two] = root.descendantsOfType('number');
  expect([two.previousSibling.text, two.nextSibling.text, two.nextNamedSibling]).toEqual(['/* a */', ')', null]);
  expect(two.previousNamedSibling.previousNamedSibling).toBe(one.parent.parent);
  expect([one.previousNamedSibling, root.parent, root.previousSibling, root.nextSibling]).toEqual([
    null,
    null,
    null,
    null,
  ]);
  expect(root.descendantsOfType('number', 5, 30)).toEqual([two]);
  expect(root.descendantForIndex(4)).toBe(one);
});

test('a tree of any depth is copied', async () => {
  const root = await parseText('javascript', `a${'.b'.repeat(20_000)}`);
  expect(root.descendantsOfType('member_expression')).toHaveLength(20_000);
});
