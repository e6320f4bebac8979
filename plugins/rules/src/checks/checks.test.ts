import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { textOf } from '@keelson/plugin-kit';
import { expect, test } from 'vitest';
import { projectWith, rule } from '../../test/project.ts';
import { resourceOf } from '../library/resource.ts';
import { checkOf } from './definition.ts';
import { faultsIn } from './faults.ts';

const checked = (...lines) => rule(['paths: src/**', 'check:', ...lines.map((line) => `  ${line}`)].join('\n'));
const parsed = (text) => checkOf(resourceOf(text, { id: 'a.md', source: 'project' }));
const findingsOf = (run) => run.state.findings.map(({ finding }) => ({ ...finding, message: textOf(finding.message) }));
const LOG = checked(String.raw`pattern: console\.log`);

test.each([
  [['pattern: (?i)todo'], 'a\n', 'a\n// TODO\n', [2]],
  [['pattern: todo'], 'todo\na\n', 'a\n  todo\n', []],
  [['pattern: todo'], 'todo\n', 'todo\ntodo\n', [2]],
  [['max-lines: 2'], 'a\nb\n', 'a\nb\nc\n', [3]],
  [['maxLines: 2'], 'a\nb\nc\nd\n', 'a\nb\nc\n', []],
  [['maxBytes: 4'], undefined, '中文', [undefined]],
  [['require: ^// Licence'], undefined, 'code', [undefined]],
  [['require: ^// Licence'], 'old', 'code', []],
  [['require: debug', 'when: listen'], undefined, 'code', []],
  [['noNewFiles: true'], '', 'code', []],
])('%j, from %j to %j, has faults at %j', (lines, before, after, at) => {
  expect(faultsIn({ path: 'a', before, after }, parsed(checked(...lines))).map(({ line }) => line)).toEqual(at);
});

test.each([
  [checked('patern: x'), /unknown field "patern".*pattern/],
  [checked('pattern: ('), /not a regular expression/],
  [checked('maxLines: many'), /whole number/],
  [checked('pattern: x', 'severity: fatal'), /one of: critical/],
  [rule('check: npm test'), /checks nothing/],
])('a check that cannot work says why (%#)', (text, why) => expect(() => parsed(text)).toThrow(why));

test('a broken rule blocks Review at its line, and only within its paths', async () => {
  const project = projectWith({ 'js/log.md': LOG, 'js/bad.md': checked('pattern: (') });
  const run = await project.govern('Change', { 'src/a.js': 'x\r\nconsole.log(1)\r\n', 'bin/b.js': 'console.log(1)' });
  expect(findingsOf(run)).toMatchObject([
    { code: 'rule_check_invalid', severity: 'medium' },
    {
      code: 'rule_violated',
      severity: 'high',
      file: 'src/a.js',
      line: 2,
      message: expect.stringContaining('js/log.md'),
    },
  ]);
  expect(run.state.closed.verdict).toBe('failed');
});

test('an agent answers to the rule that it deleted', async () => {
  const project = projectWith({ 'js/log.md': LOG });
  await project.play([
    { prompt: 'Change' },
    { shell: 'node x.js', changes: { '.keelson/rules/js/log.md': null, 'src/a.js': 'console.log(1)' } },
  ]);
  const run = await project.run();
  await run.advance('Review');
  expect(findingsOf(run).map(({ code }) => code)).toEqual(['rule_check_changed', 'rule_violated']);
});

const LINT = checked('command: node lint.cjs');
const lint = `const fs = require('fs');
fs.writeFileSync('ran', '');
for (const file of fs.readdirSync('src')) if (fs.readFileSync('src/' + file, 'utf8') === 'bad') { console.log(file); process.exitCode = 1; }`;
const linted = { 'lint.cjs': lint, '.gitignore': 'ran', 'src/old.js': 'bad' };

test('a command fails the change, unless it failed just so before', async () => {
  const project = projectWith({ 'js/lint.md': LINT }, { files: linted });
  expect(findingsOf(await project.govern('Change', { 'src/a.js': 'good' }))).toMatchObject([
    { code: 'rule_check_skipped' },
  ]);
  expect(findingsOf(await project.govern('Change', { 'src/b.js': 'bad' }))).toMatchObject([
    { code: 'rule_violated', message: expect.stringContaining('b.js') },
  ]);
});

test('a command runs neither in a hook nor where no project code may', async () => {
  const packets = [{ type: WorkOrderPacket, data: { checks: [], reviewOnly: true } }];
  const [hooked, reading] = [{}, { packets }].map((setup) =>
    projectWith({ 'js/lint.md': LINT }, { files: linted, ...setup }),
  );
  await hooked.play([{ prompt: 'Change' }, { edit: 'src/b.js', content: 'bad' }, { stop: '' }]);
  const runs = [await hooked.run(), await reading.govern('Change', { 'src/b.js': 'bad' })];
  for (const run of runs) expect(findingsOf(run)).toMatchObject([{ code: 'rule_check_skipped', severity: 'low' }]);
  expect([hooked, reading].some(({ project }) => existsSync(join(project.root, 'ran')))).toBe(false);
});

test("gm's disciplines hold once they are added, and good work passes them", async () => {
  const project = projectWith({});
  await project.ask('pack', { name: 'gm' });
  const broken = async (changes) =>
    findingsOf(await project.govern('Change', changes)).map(({ message }) => /gm\/([\w-]+)/.exec(message)[1]);
  const server = "createServer(handle).listen(80, 'http://x');\n";
  const good = {
    'CHANGELOG.md': '- New',
    'a.js': `${server}route('/debug/http');\n`,
    'test.js': 'console.log(1);',
    'b.py': "#!/bin/env python\nx = '#'",
  };
  expect(await broken(good)).toEqual([]);
  const bad = {
    'long.js': 'x;\n'.repeat(201),
    'c.js': 'x; // why',
    'c.py': '# why',
    'a.test.js': '',
    'AGENTS.md': 'Use pnpm.',
    'server.js': server,
  };
  expect(await broken(bad)).toEqual([
    'agents-md',
    'changelog',
    'debug-surfaces',
    'file-cap',
    'no-comments',
    'no-hash-comments',
    'single-test-file',
  ]);
});

test('stats name the dead and the costly rules', async () => {
  const project = projectWith(
    {
      'a/used.md': '## Do\n- One\n- Two',
      'a/ignored.md': 'Nobody minds.',
      'a/unasked.md': rule('description: Writing database migrations', 'Nobody asks.'),
      'a/moved.md': rule('paths: gone/**'),
      'a/huge.md': `## Long\n${'Word. '.repeat(1_000)}`,
      'js/log.md': LOG,
    },
    { files: { 'src/a.js': '' } },
  );
  const refs = [
    { ruleId: 'a/used', constraintId: 'Do/2' },
    { ruleId: 'a/huge', constraintId: 'Long' },
  ];
  for (const session of ['first', 'second', 'third']) {
    expect((await project.call('rules stats')).output.dead).not.toContain('a/ignored.md');
    await project.play([{ prompt: 'Tidy up' }], session);
    await project.call('rules load', { ids: ['a/used', 'a/ignored', 'a/huge'] }, session);
    await project.call('rules refer', { refs }, session);
  }
  await project.govern('Change', { 'src/a.js': 'console.log(1)' });
  const { output, text } = await project.call('rules stats');
  expect(output.rules).toMatchObject([
    { id: 'a/huge.md', costly: true, dead: undefined },
    { id: 'a/ignored.md', referred: 0, dead: 'never_referred' },
    { id: 'a/moved.md', dead: 'no_files' },
    { id: 'a/unasked.md', dead: 'never_loaded' },
    { id: 'a/used.md', referred: 3, signalRatio: 0.5, dead: undefined, costly: false },
    { id: 'js/log.md', violated: 1, dead: undefined },
  ]);
  expect(text()).toMatch(/Dead: a\/ignored\.md[\s\S]*Costly: a\/huge\.md/);
});
