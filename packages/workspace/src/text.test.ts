import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseDocumentText } from './document.ts';
import { checksum, decodeText, editJsonc, fileKind, parseJsonc, sensitivity } from './index.ts';
import { shortSha256 } from './sha256.ts';

test("the short SHA-256 agrees with Node's, at every length around a block's end", () => {
  const agrees = (bytes) => void expect(shortSha256(bytes)).toBe(createHash('sha256').update(bytes).digest('hex'));
  for (let length = 0; length < 200; length++) agrees(new Uint8Array(length).fill(0xff));
  fc.assert(fc.property(fc.uint8Array({ maxLength: 20_000, size: 'max' }), agrees), { numRuns: 30 });
});

test('a checksum changes with any one character', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1, maxLength: 600, size: 'max' }), fc.nat(), (text, place) => {
      const at = place % text.length;
      const other = text.slice(0, at) + (text[at] === 'x' ? 'y' : 'x') + text.slice(at + 1);
      expect(checksum(other)).not.toBe(checksum(text));
    }),
  );
});

test('text reads the same with a byte-order mark, and as PowerShell saves it', () => {
  for (const bytes of [Buffer.from('\uFEFF文 a'), Buffer.from('\uFEFF文 a', 'utf16le')])
    expect(decodeText(bytes)).toBe('文 a');
});

describe('editing JSON with comments', () => {
  const key = fc.stringMatching(/^[a-z]{1,4}$/);
  const value = fc.oneof(
    fc.integer(),
    fc.string(),
    fc.array(fc.boolean()),
    fc.dictionary(key, fc.nat(), { noNullPrototype: true }),
  );
  const file = fc
    .record({
      data: fc.dictionary(key, value, { noNullPrototype: true }),
      step: fc.constantFrom('  ', '\t', ''),
      eol: fc.constantFrom('\n', '\r\n'),
    })
    .map(({ data, step, eol }) => {
      const text = JSON.stringify(data, null, step).replaceAll('\n', (_, at) => ` // note ${at}${eol}`);
      return { data, text: `/* top */${eol}${text}${eol}` };
    });
  const notesIn = (text) => text.match(/\/\/ note \d+|\/\* top/g);

  test('adding a member changes only that, keeps every comment, and can be taken back', () => {
    fc.assert(
      fc.property(file, value, ({ data, text }, added) => {
        const edited = editJsonc(text, ['NEW', 'list', -1], added);
        expect(parseJsonc(edited, 'f')).toEqual({ ...data, NEW: { list: [added] } });
        const restored = editJsonc(edited, ['NEW'], undefined);
        expect([parseJsonc(restored, 'f'), notesIn(edited), notesIn(restored)]).toEqual([
          data,
          notesIn(text),
          notesIn(text),
        ]);
      }),
    );
  });

  test('an error names the file and the line', () => {
    expect(() => parseJsonc('{\n"a": 1\n"b": 2}', 'x.json')).toThrow('x.json:3: not valid JSON (comma expected)');
  });
});

test('a document may be JSON with comments, or YAML', () => {
  for (const text of ['// mine\n{ "a": [1,], }', 'a:\r\n  - 1 # mine', '{ a: [1] }', '```yaml\ra:\r- 1\r```\r'])
    expect(parseDocumentText(text, 'f')).toEqual({ a: [1] });
  expect(() => parseDocumentText('a: 1\nb: c: d', 'plan.yml')).toThrow('plan.yml:2: not valid YAML');
});

test.for([
  ['src/author.ts', 'code', undefined],
  ['src/hooks/use-key.ts', 'code', undefined],
  ['src/Latest.java', 'code', undefined],
  ['src/auth/login.ts', 'code', 'auth'],
  ['src/auth/login.test.ts', 'test', undefined],
  ['.env.example', 'code', undefined],
  ['.env.local', 'code', 'secrets'],
  ['docs/SECURITY.MD', 'docs', undefined],
  ['Cargo.lock', 'lockfile', undefined],
])('%s is %s', ([path, kind, sensitive]) => expect([fileKind(path), sensitivity(path)]).toEqual([kind, sensitive]));
