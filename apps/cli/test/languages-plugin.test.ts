// A language that a third party's plugin adds, with more plural forms than English has.
import { expect, test } from 'vitest';
import { hookSession, keelson } from '#rig/keelson.ts';
import { scratchRepo, write } from '#rig/scratch.ts';

const pl = {
  'cli.help.usage': 'Użycie:',
  'print one JSON value and nothing else': 'wypisz tylko jedną wartość JSON',
  'gates.settingHooksPath': 'Ustawienie core.hooksPath',
  'gates.skipsGitHooks': '{how} pomija haki gita.',
  'rules.packAdded': 'Dodano {count|# regułę|# reguły|# reguł|# reguły}.',
};
const locales = { pl, ja: { 'cli.help.usage': '用法:' } };

function project(): string {
  const root = scratchRepo({ 'polish.mjs': `export default ${JSON.stringify({ name: 'polish', locales })};\n` });
  expect(keelson(root, ['plugin', 'add', './polish.mjs']).status).toBe(0);
  return root;
}

test('it is spoken in help and in plurals, with English for the rest, until the plugin is removed', () => {
  const root = project();
  const polish = { env: { LC_ALL: 'pl_PL.UTF-8', LANGUAGE: '' } };
  expect(keelson(root, ['--help'], polish).stdout).toMatch(/^Użycie: [\s\S]*Options:[\s\S]*wypisz tylko/);
  expect(keelson(root, ['--lang', 'pl', 'rules', 'pack', 'gm'])).toMatchObject({
    stdout: expect.stringContaining('Dodano 8 reguł.'),
    stderr: '',
  });
  expect(keelson(root, ['--lang', 'ja', '--help']).stdout).toMatch(/^用法: [\s\S]*オプション:/);
  keelson(root, ['plugin', 'remove', 'polish']);
  expect(keelson(root, ['--help'], polish).stdout).toMatch(/^Usage: /);
});

test("it is spoken in a hook's block when the config asks for it", () => {
  const root = project();
  write(root, { '.keelson/config.jsonc': JSON.stringify({ language: 'pl', plugins: { './polish.mjs': true } }) });
  keelson(root, ['trust']);
  const agent = hookSession(root);
  agent.prompt('Fix the typo in the readme');
  const { reason } = agent.shell('git -c core.hooksPath=none commit -m x');
  expect(reason).toContain('Ustawienie core.hooksPath pomija haki gita.');
});
