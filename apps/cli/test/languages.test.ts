// The command in Chinese, Japanese and Korean.
import { displayWidth } from '@keelson/plugin-kit/text';
import { expect, test } from 'vitest';
import { hookSession, keelson } from '#rig/keelson.ts';
import { scratchRepo } from '#rig/scratch.ts';

const locale = (LANG) => ({ env: { LANG, LC_ALL: '', LC_MESSAGES: '', LANGUAGE: '' } });

test.each([
  ['zh-CN', '用法：', '只输出一个 JSON 值'],
  ['ja', '使い方:', 'JSON の値を 1 つだけ出力する'],
  ['ko', '사용법:', 'JSON 값 하나만 출력'],
])('help is in %s, with no English sentence left', (language, heading, option) => {
  const help = (...command) => keelson(scratchRepo(), ['--lang', language, ...command, '--help']).stdout;
  const [ofAll, ofRun] = [help(), help('run')];
  expect(ofAll).toContain(option);
  expect(ofRun).toContain(heading);
  expect(ofRun).not.toMatch(/\b(the|and|of) [a-z]+/);
});

test('a usage error follows LANG, and --lang overrides it', () => {
  const root = scratchRepo();
  const inJapanese = keelson(root, ['status', '--nonsense'], locale('ja_JP.UTF-8'));
  const inEnglish = keelson(root, ['--lang', 'en', 'status', '--nonsense'], locale('ja_JP.UTF-8'));
  expect(inJapanese.stderr).toContain("不明なオプション '--nonsense'");
  expect(inEnglish.stderr).toContain("unknown option '--nonsense'");
  expect(inJapanese.status).toBe(inEnglish.status);
});

test("a hook's block is in the prompt's language, with its code and field names as they are", () => {
  const agent = hookSession(scratchRepo({ 'a.js': 'export const a = 1;\n' }), 'one', locale('en_US.UTF-8').env);
  agent.prompt('请修复 a.js 里的错误，让它返回正确的值');
  const { decision, reason } = agent.write('a.js');
  expect(decision).toBe('deny');
  expect(reason).toContain('你在本会话中尚未读取 a.js');
  expect(reason).toMatch(/^Keelson \([a-z_]+\): .*\nrepairAction: .*$/);
});

test('columns line up beside wide characters', () => {
  const { stdout } = keelson(scratchRepo(), ['--lang', 'ja', 'inspect', 'touch a.txt']);
  const labels = stdout.match(/^\S+ +/gm) ?? [];
  expect(labels.map((label) => label.trim())).toEqual(['効果', '書き込み', '判定']);
  expect(labels.map((label) => displayWidth(label))).toEqual([10, 10, 10]);
});

test('--json is the same whatever LANG says', () => {
  const root = scratchRepo();
  const inspect = (LANG) => keelson(root, ['inspect', 'git push --force', '--json'], locale(LANG)).json;
  expect(inspect('C').reasons).not.toEqual([]);
  expect(inspect('ko_KR.UTF-8')).toEqual(inspect('C'));
});

test.each(['zh-CN', 'ja', 'ko'])('help in %s keeps to 80 columns, and starts no line with a stop', (language) => {
  const lines = keelson(scratchRepo(), ['--lang', language, '--help']).stdout.split('\n');
  expect(lines.length).toBeGreaterThan(40);
  expect(lines.filter((line) => displayWidth(line) > 80 || /^ *[、。，）]/.test(line))).toEqual([]);
});

test('an unknown --lang names the languages, and the command goes on', () => {
  const { status, stdout, stderr } = keelson(scratchRepo(), ['--lang', 'xx', 'inspect', 'ls'], locale('C'));
  expect(stderr).toBe('keelson: There is no translation for "xx". The languages are: en, zh-CN, ja, ko.\n');
  expect([status, stdout]).toEqual([0, expect.stringContaining('pass')]);
});
