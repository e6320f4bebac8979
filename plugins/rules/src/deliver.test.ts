import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { guidanceFor } from '@keelson/plugin-kit';
import { tokensIn } from '@keelson/search';
import { expect, test } from 'vitest';
import { projectWith, rule } from '../test/project.ts';

const API = rule('paths: src/api/**', 'Validate every body.');
const files = { 'src/api/users.js': '', 'src/api/orders.js': '', 'src/cart.js': '' };
const prompt = { prompt: 'Tidy up' };

test('a rule comes when one of its files is first touched, once in a session, and again after a compaction', async () => {
  const project = projectWith({ 'coding/api.md': API }, { files });
  const users = { read: 'src/api/users.js' };
  const told = await project.told([
    prompt,
    { read: 'src/cart.js' },
    users,
    { edit: 'src/api/orders.js' },
    { stop: '' },
    prompt,
    users,
  ]);
  expect(told.map((text) => text.includes('Validate every body.'))).toEqual([
    false,
    false,
    true,
    false,
    false,
    false,
    false,
  ]);
  await project.compact();
  expect(await project.told([users])).toEqual([expect.stringContaining('Validate')]);
  expect(await project.told([prompt, { shell: "sed -n '1,9p' src/api/users.js" }], 'other')).toEqual([
    '',
    expect.stringContaining('Validate'),
  ]);
  expect(await project.told([{ prompt: 'Fix @src/api/users.js:12.' }], 'third')).toEqual([
    expect.stringContaining('Validate'),
  ]);
});

test('a changed rule is sent again, and a subagent gets its own copy', async () => {
  const project = projectWith({ 'coding/api.md': API, 'tools/pnpm.md': 'Always use pnpm' }, { files });
  expect((await project.told([prompt, { read: 'src/api/users.js' }]))[1]).not.toContain('pnpm');
  const { root: cwd } = project.project;
  const call = { id: 'sub', tool: 'Read', kind: 'read', paths: [join(cwd, 'src/api/users.js')] };
  const { context } = await project.handle({
    host: 'test',
    session: 'session',
    cwd,
    subagent: 'a',
    type: 'tool.before',
    call,
  });
  expect(context.join()).toContain('Validate');
  expect(context.join()).toContain('Always use pnpm');
  project.write({ '.keelson/rules/coding/api.md': API.replace('body', 'query') });
  expect((await project.told([prompt, { read: 'src/api/users.js' }]))[1]).toContain('every query');
});

test('PIN.md comes first, then rules, then META_PROMPT.md', async () => {
  const project = projectWith({
    'META_PROMPT.md': 'Third.',
    'a/standing.md': rule('always: true', 'Second.'),
    'pin.md': 'First.',
    'db/migrations.md': rule('description: Writing database migrations', 'Never drop a column.'),
  });
  const [start, , fitting] = await project.told([
    prompt,
    { stop: '' },
    { prompt: 'Add a database migration for users' },
  ]);
  expect(start).toMatch(/First\.[\s\S]*Second\.[\s\S]*Third\.[\s\S]*1 more rule/);
  expect([start.includes('column'), fitting.includes('column'), fitting.includes('First.')]).toEqual([
    false,
    true,
    false,
  ]);
  expect((await project.compact()).context.join()).toMatch(/First\.[\s\S]*Second\./);
  const { items } = await project.ask('load', { ids: ['META_PROMPT.md', 'a/standing', 'PIN.md'] });
  expect(items.map(({ id }) => id)).toEqual(['PIN.md', 'a/standing.md', 'META_PROMPT.md']);
});

test('a long rule is cut to the budget, and does not crowd out a short one', async () => {
  const library = {
    'a/long.md': rule('always: true', 'Word. '.repeat(2_000)),
    'b/short.md': rule('always: true', 'Short.'),
  };
  const [told] = await projectWith(library, { options: { rules: { budgetTokens: 200 } } }).told([prompt]);
  expect(told).toMatch(/Word\.[\s\S]*keelson rules load a\/long\.md[\s\S]*Short\./);
  expect(tokensIn(told)).toBeLessThan(240);
});

test('with only rules on request, a tool call does not reach the plugin', async () => {
  let calls = 0;
  const watcher = {
    name: 'watcher',
    idleWithout: { 'tool.before': 'awake' },
    observe: { 'tool.before': () => calls++ },
  };
  const project = projectWith({ 'db/a.md': rule('description: Migrations', 'Never drop.') }, { files }, [watcher]);
  await project.play([prompt, { read: 'src/cart.js' }]);
  expect([calls, (await project.run()).state.records.rules.watched]).toEqual([0, undefined]);
});

const IN_PLACE = {
  ...files,
  'AGENTS.md': 'From agents.\n\n<!-- keelson:begin v1 0 -->\nManaged.\n<!-- keelson:end -->\n',
  'CLAUDE.md': 'From claude.',
  'src/api/AGENTS.md': 'From nested.',
  '.claude/rules/api.md': '\uFEFF---\r\npaths:\r\n  - "src/api/**"\r\n---\r\nFrom paths.\r\n',
  '.cursor/rules/js.mdc': '---\ndescription: \nglobs: *.ts,*.js\nalwaysApply: false\n---\nFrom globs.',
  '.cursor/rules/manual.mdc': '---\ndescription: Use when: asked\nglobs:\nalwaysApply: false\n---\nFrom manual.',
};

async function heardBy(host, project) {
  const { root: cwd } = project.project;
  const where = { host, session: host, cwd };
  const call = { id: '1', tool: 'Read', kind: 'read', paths: [join(cwd, 'src/api/users.js')] };
  const decisions = [];
  for (const action of [
    { type: 'prompt', text: 'Tidy up' },
    { type: 'tool.before', call },
    { type: 'tool.after', call, outcome: 'ok' },
  ]) {
    decisions.push(await project.handle({ ...where, ...action }));
  }
  return decisions.flatMap(({ context }) => context.join().match(/(?<=From )\w+|Managed/g) ?? []).sort();
}

test('a host hears of the files for other hosts, and not of its own', async () => {
  const project = projectWith({}, { files: IN_PLACE });
  expect(await heardBy('claude', project)).toEqual(['agents', 'globs', 'nested']);
  expect(await heardBy('codex', project)).toEqual(['claude', 'globs', 'nested', 'paths']);
  expect(await heardBy('cursor', project)).toEqual(['paths']);
  const { items } = await project.ask('discover', { group: 'cursor' });
  expect(items).toMatchObject([{ id: '.cursor/rules/js.mdc', paths: ['*.ts', '*.js'] }, { applies: 'request' }]);
});

test.each([
  ['imports', '@AGENTS.md\n'],
  ['repeats', 'From agents.\r\n'],
])('neither host hears twice what CLAUDE.md %s', async (_, text) => {
  const project = projectWith({}, { files: { ...files, 'AGENTS.md': 'From agents.', 'CLAUDE.md': text } });
  expect([await heardBy('claude', project), await heardBy('codex', project)]).toEqual([[], []]);
});

test('Claude Code reads AGENTS.md by itself where there is no CLAUDE.md', async () => {
  const project = projectWith(
    {},
    { files: { ...files, 'AGENTS.md': 'From agents.', 'src/AGENTS.md': 'From nested.' } },
  );
  expect(await heardBy('claude', project)).toEqual([]);
});

test('a new session finds an AGENTS.md that was just made in a subfolder', async () => {
  const project = projectWith({}, { files });
  await project.play([prompt], 'earlier');
  project.write({ 'src/api/AGENTS.md': 'From nested.' });
  expect((await project.told([prompt, { read: 'src/api/users.js' }]))[1]).toContain('From nested.');
});

test('a file that is too large, or a link to a secret, is one warning', async () => {
  const project = projectWith({ 'a/huge.md': 'x'.repeat(300_000), 'PIN.md': 'First.' });
  const { root, userHome } = project.project;
  writeFileSync(join(userHome, 'key'), 'private');
  symlinkSync(join(userHome, 'key'), join(root, 'AGENTS.md'));
  const [{ context, notices }] = await project.play([prompt]);
  expect(notices).toEqual([expect.stringContaining('a/huge.md is over'), expect.stringContaining('AGENTS.md links')]);
  expect(context.join()).toMatch(/First\.$/);
});

test("a worker's brief gets the rules for its files and folders", async () => {
  const asker = {
    name: 'asker',
    operations: [{ name: 'brief', summary: '', run: (work, context) => guidanceFor(context, work) }],
  };
  const project = projectWith({ 'coding/api.md': API }, { files }, [asker]);
  expect((await project.call('brief', { task: 'Tidy src/api/users.js', files: [] })).output).toContain('Validate');
  const briefFor = async (path) => (await project.call('brief', { task: 'Tidy up', files: [path] })).output;
  expect([await briefFor('src'), await briefFor('src/cart.js')]).toEqual(['[coding/api.md]\nValidate every body.', '']);
});

test('strict: a turn ends only once it is submitted', async () => {
  const project = projectWith({ 'a/b.md': 'Rule.' }, { project: { mode: 'strict' } });
  const stop = async () => (await project.play([{ stop: 'Done.' }]))[0].outcome;
  await project.play([prompt]);
  expect(await stop()).toBe('deny');
  await project.ask('submit', { summary: 'Tidied' }, 'session');
  expect(await stop()).toBe('pass');
  await project.play([prompt]);
  expect(await stop()).toBe('deny');
  // What `finish` does.
  await (await project.run()).close();
  expect(await stop()).toBe('pass');
});
