import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { editJson5, parseJson5 } from './json5.ts';
import { editJsonc, lineOfNonJson, parseJsonc } from './jsonc.ts';
import { appendSection, cutSection } from './sections.ts';
import { addTomlTable, parseToml, removeTomlTable } from './toml.ts';

const eol = fc.constantFrom('\n', '\r\n', '\r');

describe.for([
  ['JSONC', editJsonc, parseJsonc, ['"a": 1', '"b": [1, {"c": "}"}]', '"d": {\n  "e": "// no"\n}']],
  ['JSON5', editJson5, parseJson5, ['a: 0x1F', "'b': ['it\\'s', +1,]", "d: {\n  e: '/* no'\n}"]],
])('%s', ([, edit, parse, members]) => {
  const gap = fc.constantFrom('', ' ', '\n', '\n\t', '  \n\n    ', ' // note\n  ', ' /* a, b */ ', '\n  // note\n  ');
  const file = fc
    .tuple(fc.subarray(members, { minLength: 1 }), fc.array(gap, { minLength: 5, maxLength: 5 }), fc.boolean(), eol)
    .map(([chosen, gaps, trailing, eol]) => {
      const inside = chosen.map((member, at) => gaps[at] + member).join(',');
      return `${gaps[3]}{${inside}${trailing ? ',' : ''}${gaps[4]}}`.replaceAll('\n', eol);
    });

  test('in any layout, what was added is read back, and taking it out gives the same bytes', () => {
    fc.assert(
      fc.property(file, (text) => {
        const edited = edit(text, ['new', 'list', -1], { deep: ['x'] });
        expect(parse(edited, 'f')).toEqual({ ...parse(text, 'f'), new: { list: [{ deep: ['x'] }] } });
        expect(edit(edited, ['new'], undefined)).toBe(text);
      }),
      { numRuns: 400 },
    );
  });

  test('removing any member keeps the others and every comment', () => {
    fc.assert(
      fc.property(file, fc.constantFrom('a', 'b'), (text, key) => {
        const { [key]: _, ...others } = parse(text, 'f');
        const edited = edit(text, [key], undefined);
        expect([parse(edited, 'f'), edited.match(/note|a, b/g)]).toEqual([others, text.match(/note|a, b/g)]);
      }),
      { numRuns: 400 },
    );
  });

  test('of two members with one name, the one that counts is edited', () => {
    expect(parse(edit('{"a": [1], "a": [2]}', ['a', -1], 3), 'f')).toEqual({ a: [2, 3] });
  });

  test('a file with only a comment gets a value', () => {
    expect(edit('// mine', ['a'], 1)).toBe('// mine\n{\n  "a": 1\n}\n');
  });

  test('an error names the line', () => expect(() => parse('{\n"a": 1\n"b": 2}', 'x')).toThrow('x:3: not valid JSON'));
});

test('a comment or a trailing comma is not plain JSON', () => {
  expect(['{}', '{\n// a\n}', '[\n1,\n]'].map(lineOfNonJson)).toEqual([undefined, 2, 3]);
});

test('a section that was appended is cut out without a trace', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom('a', ' ', '\n')), eol, (parts, eol) => {
      const text = parts.join('').replaceAll('\n', eol);
      const longer = appendSection(text, ['<', '>']);
      expect(cutSection(longer, longer.indexOf('<'), longer.indexOf('>') + 1)).toBe(text);
    }),
  );
});

describe('TOML', () => {
  const name = ['servers', 'ours'];
  const add = (text) => addTomlTable(text, name, { command: 'sh', args: ['-c', 'echo "$a\\b"'] });

  test.for(['', 'a = 1', '# mine\r\n[servers.x]\r\nb = [\r\n  1,\r\n] # why\r\n'])('%j comes back whole', (text) => {
    expect(parseToml(add(text), 'f').servers.ours.args[1]).toBe('echo "$a\\b"');
    expect(removeTomlTable(add(text), name)).toBe(text);
  });

  test('later tables and their comments stay, and its own subtables go', () => {
    const later = `${add('a = 1\n')}\n[servers.ours.tools.plan]\nask = false\n\n# mine\n[servers.ourselves]\nb = 2\n`;
    expect(removeTomlTable(later, name)).toBe('a = 1\n\n# mine\n[servers.ourselves]\nb = 2\n');
  });

  test('it declines where the result would be invalid, or would change another value', () => {
    expect(add('servers = { x = { command = "y" } }')).toBeUndefined();
    expect(removeTomlTable('doc = """\n[servers.ours]\nx\n[end]"""\n', name)).toBeUndefined();
    expect(removeTomlTable('servers.ours.command = "sh"', name)).toBeUndefined();
  });
});
