// Every message and line of help has its translations. docs/languages.md says how to mend a failure.
import { expect, test } from 'vitest';
import { faultsOf, PACKAGES, phrases, readLocales } from './scripts/phrases.mjs';

const english = await phrases();

test.for(PACKAGES)('%s is translated', (folder) => {
  expect(faultsOf(english[folder], readLocales(folder)), 'Run `node tooling/scripts/locales.mjs`').toEqual([]);
});

test('messages and help are found in the kernel, the command, a bundled plugin and an optional one', () => {
  expect(english['packages/kernel']).toHaveProperty(['kernel.degraded']);
  expect(english['apps/cli']).toHaveProperty(['cli.help.usage'], 'Usage:');
  for (const folder of ['apps/cli', 'plugins/verify', 'plugins/dispatch-bullmq']) {
    expect(Object.keys(english[folder])).toContainEqual(expect.stringMatching(/^help\./));
  }
});

const en = 'Found {count|# file|# files} in {folder}. Run `keelson check --base main`.';
const entry = {
  en,
  'zh-CN': '在 {folder} 中找到 {count} 个文件。请运行 `keelson check --base main`。',
  ja: '{folder} に {count} 個のファイルがあります。`keelson check --base main` を実行してください。',
  ko: '{folder}에서 파일 {count}개를 찾았습니다. `keelson check --base main`을 실행하세요.',
};
const changed = (language, from, to) => ({ found: { ...entry, [language]: entry[language].replace(from, to) } });

test.each([
  ['a sound entry', { found: entry }, []],
  ['a missing entry', {}, ['found has no translation']],
  ['a missing language', { found: { ...entry, ko: undefined } }, ['found has no ko']],
  ['an empty translation', { found: { ...entry, ko: '' } }, ['found has no ko']],
  ['a stale entry', changed('en', 'Found', 'Saw'), ['found has changed since it was translated']],
  ['an unused entry', { found: entry, lost: entry }, ['lost is not used']],
  ['a dropped placeholder', changed('ja', '{folder}', ''), ['found has other placeholders in ja']],
  ['a dropped count', changed('ko', '{count}', ''), ['found has other placeholders in ko']],
  ['an added placeholder', changed('zh-CN', '找到', '{path}'), ['found has other placeholders in zh-CN']],
  ['an unclosed plural', changed('ja', '{count}', '{count|# 個'), ['found has other placeholders in ja']],
  ['another command', changed('ja', 'check', 'verify'), ['found names other commands or flags in ja']],
  ['another flag', changed('ko', '--base', '--bass'), ['found names other commands or flags in ko']],
  [
    'copied English',
    { found: { ...entry, ja: `It has found {count} in {folder}. \`keelson check --base\`` } },
    ['found is still English in ja'],
  ],
])('the check on %s', (_, stored, faults) => {
  expect(faultsOf({ found: en }, stored)).toEqual(faults);
});
