// A sentence that was never made a message has no entry to miss, so this looks for English in what the command prints.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hookSession, keelson } from '#rig/keelson.ts';
import { scratchRepo, write } from '#rig/scratch.ts';

const ENGLISH =
  /(?<![\w./-])(the|is|are|was|of|and|not|no|to|for|with|has|it|must|expected|never|early|key) [a-z]+|[a-z] (it|expected|key|return)\b/i;

/** Without code, and without what is typed. */
const englishIn = (said: string): string[] =>
  said.split('\n').filter((line) => ENGLISH.test(line.replace(/`[^`]*`|<code>.*?<\/code>|<[^<>]*>/g, '_')));

const TEST = "import test from 'node:test';\nimport assert from 'node:assert';\nimport { a } from './a.mjs';\n";
const FILES = {
  'package.json': '{ "scripts": { "test": "node a.test.mjs > out.log" } }\n',
  '.gitignore': 'out.log\n',
  'a.mjs': 'export const a = 1;\n',
  'a.test.mjs': `${TEST}test('a', () => {\n  assert.ok(a);\n});\n`,
};

const LOOKS = [
  ...['status', 'why', 'log', 'lanes', 'ready', 'report', 'stats', 'doctor', 'inventory', 'prune', 'decide'],
  ...['plugin list', 'graph overview', 'graph explain a.mjs', 'prd list', 'scar list', 'rollback --dry-run'],
].map((command) => command.split(' '));

const MISTAKES = [
  ['nonsense'],
  ['status', 'nonsense'],
  ['run', ''],
  ['run', 'x', '--capacity', 'many'],
  ['plan', '{'],
  ['plan', '{"outcome":1}'],
  ['plan', '{"outcome":"…","criteria":[],"files":[]}'],
  ['plugin', 'add', 'nonsense'],
  ['receipt', 'verify', 'a.mjs'],
  ['inspect', 'git -c core.hooksPath=x commit'],
];

test.each([
  ['zh-CN', '请修改 a.mjs 里的值'],
  ['ja', 'a.mjs の値を修正してください'],
  ['ko', 'a.mjs의 값을 수정해 주세요'],
])('a session, a run, their reports and bad input have no English in %s', { timeout: 300_000 }, (language, task) => {
  const root = scratchRepo(FILES);
  const said: string[] = [];
  const run = (args: string[]): void => {
    const { stdout, stderr } = keelson(root, ['--lang', language, ...args]);
    expect(stdout + stderr, args.join(' ')).not.toBe('');
    said.push(stdout, stderr);
  };

  const agent = hookSession(root);
  agent.prompt(task);
  said.push(agent.write('a.mjs').reason, agent.shell('git push --force').reason);
  agent.read('a.test.mjs');
  agent.write('a.test.mjs', `${TEST}test('a', () => {\n  return;\n  assert.ok(a);\n});\n`);
  agent.write('b.mjs', `export const b = '${['AKIA', 'Q3W5E7R9T2Y4U6I8'].join('')}';\n`);
  said.push(agent.stop().reason, agent.run(['finish']).stdout);
  for (const args of [['status'], ['why'], ['log'], ['check']]) run(args);

  write(root, { ...FILES, 'b.mjs': '' });
  run(['run', task, '--yes', '--exec', `node -e "fs.writeFileSync('a.mjs', 'export const a = 2;')"`]);
  for (const args of [...LOOKS, ...MISTAKES, ['report', '--html', 'page.html']]) run(args);
  said.push(readFileSync(join(root, 'page.html'), 'utf8').replace(/<(style|script)[\s\S]*?<\/\1>/g, ''));

  write(root, { '.keelson/config.jsonc': '{"mode":' });
  run(['status']);
  expect(englishIn(said.join('\n'))).toEqual([]);
});

test('the same eye sees English', () => {
  expect(englishIn(keelson(scratchRepo(), ['--lang', 'en', 'plan', '{']).stderr)).toHaveLength(1);
});
