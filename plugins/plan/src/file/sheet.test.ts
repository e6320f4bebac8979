import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { itemOf } from '../model.ts';
import { withEntry, withFields, withoutEntry } from './edit.ts';
import { parseSheet } from './sheet.ts';

const sheetOf = (text) => parseSheet(text, 'prd.yml');
const itemsOf = (text) => sheetOf(text).entries.map(itemOf);
const textOf = ({ lines }) => lines.join('');

describe('reading', () => {
  test.for([
    ['a colon', 'Keep order: first in, first out', 'Keep order: first in, first out'],
    ['a last colon', 'Covers these:', 'Covers these:'],
    ['a backtick', '`split` adds up', '`split` adds up'],
    ['an at sign', '@scope/name loads', '@scope/name loads'],
    ['a star', '*.js files load', '*.js files load'],
    ['one starred word', '*.js', '*.js'],
    ['text after a quotation', '"Save" is enabled', '"Save" is enabled'],
    ['two quotations', '"a" or "b"', '"a" or "b"'],
    ['quotes in quotes', '"say "hi" twice"', 'say "hi" twice'],
    ['an apostrophe in quotes', "'the user's name'", "the user's name"],
    ['an open quote', '"never closed', '"never closed'],
    ['a Windows path', '"C:\\dev\\shop"', 'C:\\dev\\shop'],
    ['brackets', '[WIP] totals', '[WIP] totals'],
    ['braces', '{ ok: true } comes back', '{ ok: true } comes back'],
    ['a second line', 'Two steps:\n    first: read', 'Two steps: first: read'],
  ])('a value with %s', ([, written, meant]) => {
    const sheet = sheetOf(`- id: a\n  subject: ${written}\n  status: done\n- id: b\n`);
    expect(sheet.entries.map(itemOf)).toMatchObject([{ subject: meant, status: 'completed' }, { id: 'b' }]);
    expect(sheet.lenient).toEqual([2]);
  });

  test('a repair leaves block text, lists and numbers as they are', () => {
    const text =
      '- id: a\n  description: |\n    k: v: w\n  load: 0.9\n  blockedBy: [\n    b\n  ]\n  acceptance:\n    - `x` works\n    - retries: two\n';
    expect(itemsOf(text)).toMatchObject([
      { load: 0.9, blockedBy: ['b'], acceptance: ['`x` works', 'retries: two'], fields: { description: 'k: v: w\n' } },
    ]);
  });

  test.for([
    ['at the margin', '- id: a\nsubject: A: b\nnotes: |\n  status: x\nacceptance:\n- works\nstatus: done\n- id: b\n'],
    ['now here, now there', '- id: a\nsubject: A: b\n  status: done\nacceptance:\n  - works\n- id: b\n'],
    [
      'too far in',
      'items:\n  - id: a\n      subject: A: b\n      acceptance:\n        - works\n     status: done\n  - id: b\nnote: x\n',
    ],
  ])('fields %s belong to their entry', ([, text]) => {
    const first = { id: 'a', subject: 'A: b', status: 'completed', acceptance: ['works'] };
    expect(itemsOf(text)).toMatchObject([first, { id: 'b' }]);
    expect(textOf(withFields(sheetOf(text), 0, { status: 'pending' }))).toBe(text.replace('done', 'pending'));
  });

  const SHAPES = {
    'a wrapping key': 'title: Shop\ntags: [x]\nitems:\n  - id: a\n  - id: b\nnote: end\n',
    'another wrapping key': 'work:\n- id: a\n- id: b\n',
    'two wrapping keys': 'prd:\n  now:\n    - id: a\n  later:\n    - id: b\n',
    phases: '- phase: one\n  items:\n    - id: a\n    - id: b\n',
    'ids as keys': 'a:\n  status: pending\nb:\n  status: pending\n',
    JSON: '[\n  {"id": "a"},\n  {"id": "b"}\n]\n',
    'an entry a line': '- {id: a}\n- {id: b}\n',
    'bare sentences': '- A\n- B\n',
    'several documents': '---\n- id: a\n---\n- id: b\n',
    'a code fence': '```yaml\n- id: a\n- id: b\n```\n',
    'no-break spaces': '- id:\u00a0a\n\u00a0 load:\u00a00.5\n- id:\u00a0b\n',
    tabs: '- id: a\n\tstatus: pending\n- id: b\n',
    'no last line end': '- id: a\n- id: b',
    'old Mac line ends': '- id: a\r- id: b\r',
    'an empty field at the margin': '- id: a\n- id: b\n\nblockedBy: []\n',
  };
  test.for(Object.entries(SHAPES))('%s can be read and edited', ([, text]) => {
    const ids = (sheet) => sheet.entries.map(({ id }) => id);
    const added = withEntry(sheetOf(text), { id: 'c', subject: 'C: d' });
    expect(ids(added)).toEqual(['a', 'b', 'c']);
    expect(itemsOf(textOf(withFields(added, 1, { status: 'in_progress' })))[1].status).toBe('in_progress');
    expect(ids(sheetOf(textOf(withoutEntry(added, 0))))).toEqual(['b', 'c']);
  });

  test.for(['', '# later\n', '[]\n', '{}\n', 'title: Shop\nitems: []\n', 'items:\n'])('%j is empty', (text) => {
    expect(itemsOf(text)).toEqual([]);
    expect(itemsOf(textOf(withEntry(sheetOf(text), { id: 'a' })))).toMatchObject([{ id: 'a' }]);
  });

  test.for([
    ['prose', '# Done\n\nAll eight tasks are complete.\n', /prd.yml:3 is not a list/],
    ['a mapping with no entries', 'title: Shop\nowner: me\n', /prd.yml:1 is not a list/],
    ['a missing dash', '- id: a\n  status: pending\n  id: b\n', /prd.yml:1 gives `id`/],
    ['two statuses', '- id: a\n  status: unknown\n  status: witnessed\n', /prd.yml:2 gives `status`/],
    [
      'a second status that is indented too far',
      '- id: a\n  status: pending\n     status: done\n',
      /prd.yml:2 .* Line the fields/,
    ],
    ['a merge conflict', '- id: a\n<<<<<<< HEAD\n- id: b\n=======\n>>>>>>> x\n', /prd.yml:2 has a merge conflict/],
  ])('%s is never taken for empty', ([, text, error]) => {
    expect(() => sheetOf(text)).toThrow(error);
  });

  test('other spellings mean the same, and an unknown status is open', () => {
    const text =
      '- id: 007\n  Status: In Progress\n  blocked_by: a, b\n  title: T\n  load: "0,8"\n- id: b\n  status: nearly done\n';
    expect(itemsOf(text)).toMatchObject([
      { id: '007', status: 'in_progress', blockedBy: ['a', 'b'], subject: 'T', load: 0.8 },
      { status: 'pending' },
    ]);
  });
});

describe('editing', () => {
  const A = ['- id: a', '  subject: Order: first', '    then: second', '  status: pending   # mine', '  owner: me'];
  const B = ['- id: b', "  subject: 'B'", '  notes: |', '    two', '', '    parts'];
  const file = (...parts) => [...parts.flat(), ''].join('\r\n');
  const text = file('# top', A, '# about b', B, '# end');

  test('changes only its own lines', () => {
    const sheet = sheetOf(text);
    expect(textOf(withoutEntry(sheet, 0))).toBe(file('# top', '# about b', B, '# end'));
    expect(textOf(withoutEntry(sheet, 1))).toBe(file('# top', A, '# about b', '# end'));
    expect(textOf(withEntry(sheet, { id: 'c' }))).toBe(file('# top', A, '# about b', B, '- id: c', '# end'));
    expect(textOf(withFields(sheet, 0, { status: 'in_progress' }))).toBe(text.replace('pending', 'in_progress'));
    expect(textOf(withFields(sheet, 0, { subject: 'S' }))).toBe(text.replace(/Order.*second/s, 'S'));
  });

  test('refuses an edit that would change another entry', () => {
    expect(() => withoutEntry(sheetOf('- id: a\n  files: &f [x]\n- id: b\n  files: *f\n'), 0)).toThrow(
      /Nothing was changed/,
    );
  });

  test('any text comes back as it was given, and removing it restores the bytes', () => {
    const hostile = fc.constantFrom('\n- id: z', ': ', ' #', '"', "'", '\r', '\n', '\t', '---', 'null', '中');
    const words = fc.array(fc.oneof(fc.string(), hostile), { maxLength: 4 }).map((parts) => parts.join(''));
    fc.assert(
      fc.property(words, (subject) => {
        const added = withEntry(sheetOf(text), { id: 'c', subject, acceptance: [subject] });
        expect(added.entries[2].fields).toEqual({ id: 'c', subject, acceptance: [subject] });
        expect(textOf(withoutEntry(added, 2))).toBe(text);
      }),
      { numRuns: 40 },
    );
  });

  test('no one-line value, however it is written, loses an entry in silence', () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...'ab :"\'`[]{}*&!|>#-,@%?\\') }), (value) => {
        let ids = [];
        try {
          ids = itemsOf(`- id: a\n  subject: ${value}\n- id: b\n  subject: ${value}\n- id: c\n`).map(({ id }) => id);
        } catch (error) {
          expect(error.message).toMatch(/prd.yml:\d/);
          return;
        }
        expect(ids).toEqual(['a', 'b', 'c']);
      }),
      { numRuns: 500 },
    );
  });
});
