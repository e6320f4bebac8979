import { expect, it } from 'vitest';
import { findMatches, grammarOf, withTree } from './index.ts';

it.each([
  ['a.jsx', 'const a = <b />;'],
  ['a.d.MTS', 'declare const a: number;'],
  ['a.tsx', 'const a: B = <b />;'],
  ['a.py', 'def a(): pass'],
  ['a.go', 'package a\nfunc b() {}\n'],
  ['a.rs', 'fn a() {}'],
  ['A.java', 'class A {}'],
])('parses %s, and notices when it is broken', async (path, text) => {
  const hasError = (source) => withTree(grammarOf(path), source, (tree) => tree.rootNode.hasError);
  expect(await Promise.all([hasError(text), hasError(`${text} ) (`)])).toEqual([false, true]);
});

it.each(['README.md', 'Makefile', 'a.ts/notes', 'a.constructor'])('has no grammar for %s', (path) => {
  expect(grammarOf(path)).toBeUndefined();
});

it('gives spans that index the text, after wide characters and CRLF', async () => {
  const text = '# 🙂 注释\r\ndef größe(): pass\r\n';
  const [{ name }] = await findMatches('python', text, '(function_definition name: (_) @name)');
  expect([text.slice(name.start, name.end), name.line]).toEqual(['größe', 2]);
});

it('rejects a query that names no node of the grammar', async () => {
  await expect(findMatches('python', '', '(no_such_node) @a')).rejects.toThrow(/no_such_node/);
});
