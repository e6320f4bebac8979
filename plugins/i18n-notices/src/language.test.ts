import { Harness, testPlugin } from '@keelson/plugin-kit/testing';
import { languageNamed, OutputLanguagePacket } from '@keelson/protocol';
import { expect, it, onTestFinished } from 'vitest';
import { withTranslations } from '#rig/languages.ts';
import { detectLanguage } from './detect.ts';
import notices from './index.ts';

withTranslations();

it.each([
  ['Fix the rounding of the cart total', 'en'],
  ['修复 parseHeader 在 src/http.ts 里的问题', 'zh-CN'],
  ['ログイン画面のバグを直してください', 'ja'],
  ['로그인 버그를 고쳐 주세요', 'ko'],
  ['为什么报错？\nError: the module that it needs is not found in any of the folders', 'zh-CN'],
  ['Change the label to "保存并继续下一步操作"', 'en'],
  ['Why does this fail?\n```\nprint("你好世界你好世界你好世界")\n```', 'en'],
  ['ok', undefined],
  ['npm test', undefined],
  ['', undefined],
])('takes %j for %s', (text, tag) => expect(detectLanguage(text)).toBe(tag));

it.each([
  ['zh_CN.UTF-8', 'zh-CN'],
  ['zh-Hans', 'zh-CN'],
  [' Japanese ', 'ja'],
  ['한국어', 'ko'],
  ['EN-gb', 'en'],
  ['fr', undefined],
])('reads the name %j as %s', (name, tag) => expect(languageNamed(name)).toBe(tag));

const locale = (LC_ALL) => ({ LC_ALL, LANGUAGE: '' });
const chosen = (name, prompt, setup, outputLanguagePacket) => ({
  name,
  steps: [{ prompt }],
  env: locale('C'),
  provided: { outputLanguagePacket },
  ...setup,
});

testPlugin(
  it,
  [notices],
  [
    chosen('the config wins', '修复登录问题', { project: { language: 'ko' } }, { language: 'ko', source: 'config' }),
    chosen('the prompt wins over the locale', '修复登录问题', { env: locale('en_US.UTF-8') }, { language: 'zh-CN' }),
    chosen('the locale comes next', 'ok', { env: locale('ja_JP.UTF-8') }, { language: 'ja', source: 'environment' }),
    chosen('English is the last resort', 'ok', {}, { language: 'en', source: 'default' }),
    chosen('a language without a catalogue is named', 'ok', { project: { language: 'fr' } }, { unsupported: 'fr' }),
    chosen('the plugin can be switched off', 'ok', { off: ['i18n-notices'] }, 'not_required'),
  ],
);

it('keeps the language through short replies', async () => {
  const harness = new Harness([notices], { env: locale('C') });
  onTestFinished(() => harness.dispose());
  const turn = (prompt) => [{ prompt }, { stop: '' }];
  await harness.play([...turn('このバグを直して'), ...turn('ok'), ...turn('続行')]);
  expect((await harness.run()).packet(OutputLanguagePacket)).toEqual({ language: 'ja', source: 'input' });
});
