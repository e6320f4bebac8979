import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { exactText, listOf, nestedIn, quotedText, splitFrontmatter } from './frontmatter.ts';

test.each([
  ['an unquoted colon', '---\ndescription: Use when: tests fail\n---\n', 'Use when: tests fail'],
  ['CRLF', '---\r\ndescription: Reviews code\r\n---\r\nBody', 'Reviews code'],
  ['a blank line first', '\n--- \nDescription: Reviews code\n---', 'Reviews code'],
  ['quotes that do not pair', '---\ndescription: "Fast" and "safe" edits\n---\n', '"Fast" and "safe" edits'],
  ['a no-break space', '---\ndescription:\u00a0Reviews code\n---\n', 'Reviews code'],
  ['a comment', '---\n# note\ndescription: Fixes #12 # why\n---\n', 'Fixes #12'],
  ['a nested field of the same name', '---\nmeta:\n  description: inner\ndescription: outer\n---\n', 'outer'],
])('reads a description with %s', (_, text, description) => {
  expect(splitFrontmatter(text).fields.get('description')).toBe(description);
});

test('agrees with a YAML parser on every style of text', () => {
  const words = fc.array(fc.stringMatching(/^[!-~é中]{1,12}$/), { minLength: 1, maxLength: 30 });
  const style = fc.constantFrom('PLAIN', 'QUOTE_DOUBLE', 'QUOTE_SINGLE', 'BLOCK_FOLDED', 'BLOCK_LITERAL');
  fc.assert(
    fc.property(words, style, (parts, defaultStringType) => {
      const description = parts.join(' ');
      const yaml = stringify({ description, model: 'x' }, { defaultStringType, defaultKeyType: 'PLAIN' });
      expect(splitFrontmatter(`---\n${yaml}---\n`).fields.get('description')).toBe(description);
    }),
    { numRuns: 500 },
  );
});

const field = (value) => splitFrontmatter(`---\nfield:${value}\n---\n`).written.get('field');

test.each([
  ' **/*.{ts,tsx}, docs/**',
  ' "**/*.{ts,tsx},docs/**"',
  ' "**/*.{ts,tsx}", "docs/**"',
  ` ['**/*.{ts,tsx}', "docs/**"] # both`,
  '\n  [\n    "**/*.{ts,tsx}",\n    docs/**,\n  ]',
  '\n  - "**/*.{ts,tsx}" # code\n  # and\n  - docs/**',
  '\n- **/*.{ts,tsx}\n- docs/**',
  ' |\n  **/*.{ts,tsx}\n  docs/**',
])('reads the list %j', (value) => {
  expect(listOf(field(value))).toEqual(['**/*.{ts,tsx}', 'docs/**']);
});

test.each(['', ' []', ' ""', ' null'])('reads %j as an empty list', (value) => {
  expect(listOf(field(value))).toEqual([]);
});

test.each(['\n  pattern: \\bvar\\b, x\n  maxLines: 5', ' { "pattern": "\\bvar\\b, x", maxLines: 5 }'])(
  'reads the fields within %j',
  (value) => {
    const fields = [...nestedIn(field(value))].map(([name, lines]) => [name, exactText(lines)]);
    expect(Object.fromEntries(fields)).toEqual({ pattern: '\\bvar\\b, x', maxlines: '5' });
  },
);

test('a quoted text comes back exactly, here and in a YAML parser', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[ -~é中\n]{0,30}$/), (text) => {
      expect(exactText(field(` ${quotedText(text)}`))).toBe(text);
      expect(parse(quotedText(text), { schema: 'failsafe' })).toBe(text);
    }),
    { numRuns: 500 },
  );
});
