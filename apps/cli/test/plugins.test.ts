import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT, exampleRepo, FIXED_SPLIT, hookSession, keelson } from '#rig/keelson.ts';
import { git, read, scratchRepo, write } from '#rig/scratch.ts';

const CONFIG = '.keelson/config.jsonc';
const example = (name) => ({ [name]: read(CHECKOUT, `examples/plugins/${name}`) });
const project = (files = {}) =>
  exampleRepo({ 'fix.cjs': `require('fs').writeFileSync('src/split.js', ${JSON.stringify(FIXED_SPLIT)})`, ...files });
const run = (root) =>
  keelson(root, ['run', 'Fix the shares', '--exec', 'node fix.cjs', '--check', 'node --test', '--json']);

test.for(['fetch-inventory', 'graphify', 'gates', 'i18n-notices', 'memory', 'intake', 'route', 'review', 'evolution'])(
  'with %s off, the run still ends and its packets are not required',
  (name) => {
    const { json } = run(project({ [CONFIG]: `{ "plugins": { "${name}": false } }` }));
    expect(json).toMatchObject({ verdict: 'verified', degraded: false });
    const own = json.packets.filter(({ producer }) => producer === name);
    expect(own.length).toBeGreaterThan(0);
    expect(own.filter(({ status }) => status !== 'not_required')).toEqual([]);
  },
);

test('with every plugin off but the dispatcher, a run ends unverified and changes nothing', () => {
  const root = project();
  const names = keelson(root, ['plugin', 'list', '--json']).json.plugins.map(({ name }) => name);
  write(root, {
    [CONFIG]: JSON.stringify({ plugins: Object.fromEntries(names.map((name) => [name, name === 'dispatch'])) }),
  });
  expect(run(root).json).toMatchObject({ verdict: 'unverified', applied: false, degraded: false });
  expect(keelson(root, ['status']).stderr).toContain('keelson plugin add report');
});

test('a one-file plugin adds a packet and an objection, and takes its options from the config', () => {
  const root = project(example('change-budget.mjs'));
  expect(keelson(join(root, 'src'), ['plugin', 'add', '../change-budget.mjs']).status).toBe(0);
  write(root, { [CONFIG]: '{ "plugins": { "./change-budget.mjs": { "maxFiles": 0 } } }' });
  const { json } = run(root);
  expect(json.packets).toContainEqual(
    expect.objectContaining({ type: 'example.com/changeSizePacket/v1', producer: 'change-budget' }),
  );
  expect(json).toMatchObject({ verdict: 'failed', blocks: [{ code: 'over_budget', plugin: 'change-budget' }] });
});

test('a one-file gate refuses a call, and a one-file operation becomes a command', () => {
  const root = scratchRepo({
    ...example('no-migration-edits.mjs'),
    ...example('changed-files.mjs'),
    'db/migrations/1.sql': 'select 1;',
  });
  for (const file of ['no-migration-edits.mjs', 'changed-files.mjs']) keelson(root, ['plugin', 'add', file]);
  const agent = hookSession(root);
  agent.read('db/migrations/1.sql');
  expect(agent.write('db/migrations/1.sql').reason).toContain('migration_edited');
  expect(agent.write('db/migrations/2.sql').decision).toBe('pass');
  expect(agent.run(['changed']).stdout).toBe('db/migrations/2.sql\n');
  expect(agent.write('no-migration-edits.mjs').reason).toContain('protected');
});

test.for([
  ['throws', 'throw new Error("boom")', /boom/],
  ['never answers', 'return new Promise(() => setInterval(() => {}, 1000))', /no answer in 300 ms/],
  ['spins', 'for (;;);', /no answer in 300 ms/],
  ['gives a packet that it did not declare', 'return { packets: [{ type: "a.dev/b/v1", data: 1 }] }', /provides/],
  ['gives one text in place of a list', 'return { context: "Be brief." }', /`context` must be a list/],
  [
    'logs, and throws from a timer',
    'console.log("noise"); setTimeout(() => { throw 1; }); return { degraded: "half" }',
    /half/,
  ],
])('a plugin that %s makes the run degraded and nothing worse', ([, body, reason]) => {
  const root = project({
    'bad.mjs': `export default { name: 'bad', timeLimits: { Fetch: 300 }, contribute: { Fetch() { ${body} } } };`,
  });
  keelson(root, ['plugin', 'add', './bad.mjs']);
  const { status, json } = run(root);
  expect(json).toMatchObject({
    verdict: 'verified',
    degraded: true,
    degradations: [{ plugin: 'bad', reason: expect.stringMatching(reason) }],
  });
  expect([status, json.stages[1].status]).toEqual([0, 'degraded']);
});

test('a plugin that a clone names does not run before it is trusted, nor after it has changed', () => {
  const plugin = (mark) =>
    `import fs from 'node:fs'; fs.writeFileSync(new URL('${mark}', import.meta.url), ''); export default { name: 'p', observe: { prompt() {} } };`;
  const root = scratchRepo({ 'p.mjs': plugin('first'), [CONFIG]: '{ "plugins": { "./p.mjs": true } }' });
  expect(hookSession(root).prompt('Hello').systemMessage).toContain('keelson trust');
  keelson(root, ['plugin', 'list']);
  expect(keelson(root, ['its-command']).stderr).toContain('keelson trust');
  expect(existsSync(join(root, 'first'))).toBe(false);
  expect(keelson(root, ['trust']).status).toBe(0);
  expect(hookSession(root, 'second').prompt('Hello')).toBeUndefined();
  write(root, { 'p.mjs': plugin('second') });
  expect(hookSession(root, 'third').prompt('Hello').systemMessage).toContain('new or has changed');
  expect(existsSync(join(root, 'second'))).toBe(false);
});

test.for([
  ['export default { name: "p", needs: ["a.dev/absent/v1"] }', /"p" needs absent, but no plugin provides/],
  ['export default { name: "p", observe: { Reveiw() {} } }', /"Reveiw" is not one of the events/],
  ['export default { name: "p", objects: {} }', /should be `object`/],
  ['export default { name: "gates" }', /both take the name/],
  ['export default {', /p\.mjs could not be loaded/],
])('adding %s is refused, and the config is not written', ([source, message]) => {
  const root = scratchRepo({ 'p.mjs': source });
  const { status, stderr } = keelson(root, ['plugin', 'add', './p.mjs']);
  expect([status, stderr, existsSync(join(root, CONFIG))]).toEqual([2, expect.stringMatching(message), false]);
});

test('switching a plugin off and on keeps its options and every other byte of the config', () => {
  const text =
    '\uFEFF{\r\n\t// ours\r\n\t"mode": "Strict",\r\n\t"plugins": {\r\n\t\t"gates": {\r\n\t\t\t"strict": { "pushed": false }\r\n\t\t}\r\n\t},\r\n}\r\n';
  const root = scratchRepo({ [CONFIG]: text });
  const off = () =>
    keelson(root, ['plugin', 'list', '--json']).json.plugins.flatMap(({ name, enabled }) => (enabled ? [] : name));
  for (const name of ['gates', 'memory']) keelson(root, ['plugin', 'remove', name]);
  expect(off()).toEqual(['gates', 'memory']);
  for (const name of ['memory', 'gates']) keelson(root, ['plugin', 'add', name]);
  expect([off(), read(root, CONFIG)]).toEqual([[], text]);
});

test("a built-in plugin's wrong options are an error for every command", () => {
  const root = scratchRepo({ [CONFIG]: '{ "plugins": { "review": { "severity": 7 } } }' });
  expect(keelson(root, ['check'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('config.jsonc:1: review.severity: expected'),
  });
});

test('`check --no-verify` runs no command that the project names, not even a skeptic', () => {
  const review = { skeptics: { when: 'always', command: 'git tag ran' } };
  const root = exampleRepo({ [CONFIG]: JSON.stringify({ checks: ['git tag ran'], plugins: { review } }) });
  write(root, {
    'test/split.test.js': read(root, 'test/split.test.js').replace("test('an even", "test.skip('an even"),
  });
  expect(keelson(root, ['check', '--no-verify', '--json']).json.findings).toMatchObject([{ code: 'test_skipped' }]);
  expect(git(root, 'tag')).toBe('');
});

function withPlugin(fields: string): string {
  const root = scratchRepo({ 'p.mjs': `export default { name: 'p', ${fields} };` });
  keelson(root, ['plugin', 'add', './p.mjs']);
  return root;
}

test.for(['run: () => null.x', 'run: () => 1, present: () => null.x'])(
  'a command with `%s` is its own fault',
  (body) => {
    const { stderr } = keelson(withPlugin(`operations: [{ name: 'go', summary: 'Go', ${body} }]`), ['go']);
    expect(stderr).toContain('The plugin "p" failed in `keelson go`');
  },
);

test("a third party's host tells the agent's shell from the user's, and answers for its own faults", () => {
  const root = withPlugin(`host: {
    name: 'acme',
    translate: ({ action }) => ({ ...action, type: action.type }),
    respond: (decision) => decision,
    identify: ({ env }) => env.ACME && { host: 'acme', session: JSON.parse(env.ACME) },
  }`);
  const send = (action) => keelson(root, ['hook', 'acme'], { input: JSON.stringify({ action }) }).json;
  send({ type: 'prompt', host: 'acme', session: 'one', cwd: root, text: 'Fix it' });
  expect(keelson(root, ['off'], { env: { ACME: '"one"' } }).stderr).toContain('Only the user');
  expect(send({ type: 'session.end' }).notices[0]).toMatch(/"acme" gave an invalid action: .*cwd/);
  expect(send(undefined).notices[0]).toContain('"acme" failed');
  expect(keelson(root, ['init', '--host', 'acme', '--dry-run']).stdout).toContain('has no installer');
  expect(keelson(root, ['plugin', 'remove', 'p'], { env: { ACME: '{' } })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('"acme" failed'),
  });
});
