import { expect, onTestFinished, test, vi } from 'vitest';
import { defineMessages, fill, textIn, textSchema } from './message.ts';

test.each([
  ['en', '{n|# file|# files}', { 0: '0 files', 1: '1 file', 2: '2 files' }],
  ['zh-CN', '{n} 个文件', { 1: '1 个文件', 2: '2 个文件' }],
  ['ja', '{n|unused|# 件}', { 1: '1 件', 2: '2 件' }],
  ['fr', '{n|# fichier|# fichiers}', { 0: '0 fichier', 1: '1 fichier', 2: '2 fichiers' }],
  ['ru', '{n|# файл|# файла|# файлов}', { 1: '1 файл', 3: '3 файла', 11: '11 файлов', 21: '21 файл' }],
  ['ar', '{n|zero|one|two|few|many|other}', { 0: 'zero', 1: 'one', 2: 'two', 5: 'few', 11: 'many', 100: 'other' }],
])('%s picks the plural form by its own rules', (language, template, expected) => {
  for (const [n, text] of Object.entries(expected)) expect(fill(template, { n: Number(n) }, language)).toBe(text);
});

test('a value is never read as a template', () => {
  expect(fill('{a} {n|# file|# files}', { a: '{n} # $&', n: 2 })).toBe('{n} # $& 2 files');
});

test('a stored message inside another is read in any language', () => {
  const words = defineMessages('t', { inner: '{n|# file|# files}', outer: 'Changed: {what}' });
  const made = words.outer({ what: words.outer({ what: words.inner({ n: 2 }) }) });
  const stored = textSchema().parse(JSON.parse(JSON.stringify(made)));
  vi.stubGlobal(Symbol.for('keelson.speech'), {
    catalogue: () => ({ 't.inner': '{n} 件', 't.outer': '変更: {what}' }),
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(textIn('ja', stored)).toBe('変更: 変更: 2 件');
  expect(textIn('en', stored)).toBe('Changed: Changed: 2 files');
  expect(made.values).toEqual({ what: 'Changed: 2 files' });
});

test('a translated message is shown inside one that has no translation, unless its place is in doubt', () => {
  const words = defineMessages('t', { inner: 'none', outer: 'Run {id}: {latest}.' });
  vi.stubGlobal(Symbol.for('keelson.speech'), { catalogue: () => ({ 't.inner': 'aucun $&' }) });
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(textIn('fr', words.outer({ id: 7, latest: words.inner() }))).toBe('Run 7: aucun $&.');
  expect(textIn('fr', words.outer({ id: 'none', latest: words.inner() }))).toBe('Run none: none.');
});
