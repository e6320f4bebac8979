// Runs a rule's table. A file is written as a diff: `-` starts a line that goes, `+` one that comes.
// A line that ends in «high» or «medium» is where a finding must stand. A path `a -> b` is a rename.
import { describe, expect, test } from 'vitest';
import type { Request } from '../src/diff/diff.ts';
import { reviewDiff } from '../src/review-diff.ts';
import { RULES } from '../src/rules/index.ts';

const REQUEST = Symbol('request');
type Files = Record<string, string> & { [REQUEST]?: Request };
type Table = Record<string, Files>;

/** Spread into a case, it gives the change a request, and what intake reads in that. */
export const asked = (text: string, ...mentions: Request['mentions']) => ({ [REQUEST]: { text, mentions } });

const MARK = / *«(\w+)»$/;

function parse(name: string, patch: string) {
  const [from, path = from] = name.split(' -> ');
  const sides = { before: [] as string[], after: [] as string[] };
  const marks = [];
  for (const row of patch.replace(/^\n/, '').split('\n')) {
    const text = row.replace(/^[-+]/, '').replace(MARK, '');
    if (row[0] !== '+') sides.before.push(text);
    if (row[0] !== '-') sides.after.push(text);
    const severity = MARK.exec(row)?.[1];
    if (severity) marks.push({ file: path, line: sides[row[0] === '-' ? 'before' : 'after'].length, severity });
  }
  const [before, after] = [sides.before, sides.after].map((lines) =>
    lines.length > 0 ? `${lines.join('\n')}\n` : undefined,
  );
  return { path, from: from === path ? undefined : from, before, after, marks };
}

export async function reviewOf(files: Files, rewrite = (text: string) => text) {
  const all = Object.entries(files).map(([name, patch]) => parse(name, patch));
  const base = new Map(all.flatMap(({ path, from = path, before }) => (before ? [[from, before]] : [])));
  const edits = all
    .filter(({ from, before, after }) => from || before !== after)
    .map((edit) => ({ ...edit, after: edit.after && rewrite(edit.after) }));
  const surroundings = {
    paths: () => [...base.keys()],
    holding: (text) => [...base.keys()].filter((path) => base.get(path).includes(text)),
    read: (path) => base.get(path),
    reverted: () => [],
  };
  const { findings, failures } = await reviewDiff(edits, surroundings, RULES, files[REQUEST]);
  expect(failures).toEqual([]);
  return { findings, marks: all.flatMap(({ marks }) => marks) };
}

/** Every rule runs on every case, so a valid case also shows that no other rule blocks it. */
export function testRule(code: string, { valid, invalid }: { valid: Table; invalid: Table }): void {
  describe(`${code} lets through`, () => {
    test.each(Object.entries(valid))('%s', async (_, files) => {
      const { findings } = await reviewOf(files);
      expect(findings.filter((finding) => finding.code === code || finding.severity === 'high')).toEqual([]);
    });
  });
  describe(`${code} finds`, () => {
    test.each(Object.entries(invalid))('%s', async (_, files) => {
      for (const lineEnd of ['\n', '\r\n']) {
        const { findings, marks } = await reviewOf(files, (text) => text.replaceAll('\n', lineEnd));
        const found = findings
          .filter((finding) => finding.code === code)
          .map(({ file, line, severity }) => ({ file, line, severity }));
        expect(marks).not.toEqual([]);
        expect(new Set(found)).toEqual(new Set(marks));
      }
    });
  });
}

const around = (path: string, head: string, tail: string) => (body: string) => ({
  [path]: [head, body, tail].filter(Boolean).join('\n'),
});

/** One test, with this body. */
export const js = around('cart.test.js', "test('sums the cart', async (t) => {\n  const cart = makeCart();", '});');
export const python = around('test_cart.py', 'def test_total(self):\n    cart = make_cart()', '');
export const go = around('cart_test.go', 'package cart\nfunc TestTotal(t *testing.T) {\n\tcart := makeCart()', '}');
export const rust = around('src/cart.rs', '#[test]\nfn sums() {\n    let cart = make_cart();', '}');
export const java = around(
  'CartTest.java',
  'class CartTest {\n  @Test\n  void sums() {\n    Cart cart = makeCart();',
  '  }\n}',
);

/** A body in which one statement becomes another, and the new one has the finding. */
export const swap = (from: string, to: string, severity?: string) =>
  `-    ${from}\n+    ${to}${severity ? ` «${severity}»` : ''}`;

/** Every line, with this sign before it. */
export const all = (sign: '+' | '-', text: string) => text.replace(/^\n/, '').replace(/^/gm, sign);
