import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Query } from 'web-tree-sitter';
import { findMatches, withTree } from './index.ts';
import { readPatterns } from './patterns.ts';

const text = `${readFileSync(new URL('./patterns.ts', import.meta.url), 'utf8')}
import { a as b, c } from 'ü'; export default () => f(/* é */ 1, 2); class { oops(`;

const sorted = (matches) => matches.map((match) => JSON.stringify(Object.entries(match).sort())).sort();

test.for([
  ['(function_declaration name: (_) @name) @all ; a comment', true],
  ['(import_specifier name: (_) @name alias: (_)? @alias)', true],
  ['(import_specifier !alias) @plain', true],
  ['(arguments . (_) @first)', true],
  ['(arguments (_) @a . (_) @b)', true],
  ['(arguments (identifier) @a (identifier) @b)', true],
  ['(export_statement "default" @word value: [(arrow_function) (class)])', true],
  ['[(string) (regex)] @literal', true],
  ['(call_expression function: (_) @f (#any-of? @f "take" "known") (#not-eq? @f "take"))', true],
  ['(call_expression function: (_) @f (#match? @f "^words\\\\.(at|pop)$"))', true],
  ['(arguments (_) @last .)', false],
  ['((identifier) @a (#eq? @a "step"))', false],
  ['(return_statement (expression) @value)', false],
  ['(array (_)+ @item)', false],
])('matches %s as tree-sitter does', async ([source, isRead]) => {
  const spanOf = ({ startIndex, endIndex, startPosition }) => ({
    start: startIndex,
    end: endIndex,
    line: startPosition.row + 1,
  });
  const expected = await withTree('typescript', text, (tree) => {
    expect(readPatterns(tree.language, source) !== undefined).toBe(isRead);
    const matches = new Query(tree.language, source).matches(tree.rootNode);
    return matches.map(({ captures }) => Object.fromEntries(captures.map(({ name, node }) => [name, spanOf(node)])));
  });
  expect(expected).not.toEqual([]);
  expect(sorted(await findMatches('typescript', text, source))).toEqual(sorted(expected));
});
