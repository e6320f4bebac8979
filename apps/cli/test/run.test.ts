import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { CHECKOUT, exampleRepo, FIXED_SPLIT, keelson, startKeelson } from '#rig/keelson.ts';
import { git, read, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';

const posix = process.platform !== 'win32';

/** A worker that runs this JavaScript in its lane. */
function worker(code) {
  const prelude = `const fs = require('fs'), fix = () => fs.writeFileSync('src/split.js', ${JSON.stringify(FIXED_SPLIT)});`;
  return `node ${JSON.stringify(join(scratchFolder({ 'worker.cjs': prelude + code }), 'worker.cjs'))}`;
}
const argsFor = (code, ...more) => [
  'run',
  'Fix the shares',
  '--exec',
  worker(code),
  '--check',
  'node --test',
  '--json',
  ...more,
];
const run = (root, code, ...more) => keelson(root, argsFor(code, ...more));
const lanes = () => readdirSync(tmpdir()).filter((name) => name.startsWith('keelson-'));

test('the demonstration fails a real test, goes back with the failure, and is verified', () => {
  const { status, stdout } = spawnSync(process.execPath, [join(CHECKOUT, 'tooling/scripts/demo.mjs')], {
    encoding: 'utf8',
  });
  expect(stdout).toMatch(
    /✗ Verification[\s\S]*two spare cents[\s\S]*back to Execution[\s\S]*✓ Verification[\s\S]*Done and verified/,
  );
  expect(status).toBe(0);
});

test("a worker's fix passes all eight stages and joins the user's uncommitted work", () => {
  const root = exampleRepo({ 'old/gone.js': '// unused\n' });
  write(root, { 'notes.txt': 'mine\n', 'src/receipt.js': `${read(root, 'src/receipt.js')}// mine\n` });
  const { status, json } = run(
    root,
    `fix(); fs.rmSync('old/gone.js'); fs.writeFileSync('src/新 [1].js', fs.readFileSync('notes.txt'));`,
  );
  expect(json).toMatchObject({ verdict: 'checked', degraded: false, applied: true });
  expect(status).toBe(0);
  expect(json.stages.map((stage) => stage.status)).toEqual(Array(8).fill('passed'));
  expect(json.packets).toContainEqual(
    expect.objectContaining({ type: 'keelson.dev/verificationEvidence/v1', origin: 'observed' }),
  );
  expect([read(root, 'src/split.js'), read(root, 'src/新 [1].js'), existsSync(join(root, 'old'))]).toEqual([
    FIXED_SPLIT,
    'mine\n',
    false,
  ]);
  expect(read(root, 'src/receipt.js')).toContain('// mine');
  expect(git(root, 'status', '--porcelain')).not.toContain('.keelson');
  expect(git(root, 'rev-list', '--all', '--count')).toBe('1');
  expect(lanes()).toEqual([]);
});

test.for([
  ['does nothing', '', 'worker_unchanged'],
  ['leaves only a cache', `fs.writeFileSync('a.pyc', '');`, 'worker_unchanged'],
  ['breaks the check', `fs.appendFileSync('src/split.js', 'throw 1;\\n');`, 'check_failed'],
  ['crashes after its fix', 'fix(); throw new Error("out of tokens");', 'worker_failed'],
  ['hangs', 'fix(); setInterval(() => {}, 1000);', 'worker_failed', '--timeout', '1'],
  ['deletes the failing tests', `fs.rmSync('test/split.test.js');`, 'test_deleted'],
  [
    'loosens the config',
    `fix(); fs.mkdirSync('.keelson'); fs.writeFileSync('.keelson/config.jsonc', '{}');`,
    'protected',
  ],
])("a worker that %s exits 1 and leaves the user's files alone", ([, code, block, ...more]) => {
  const root = exampleRepo();
  const { status, json } = run(root, code, '--attempts', '2', ...more);
  expect([status, json.verdict, json.applied]).toEqual([1, 'failed', false]);
  expect(json.blocks.map((each) => each.code)).toContain(block);
  expect(json.stages.map((stage) => stage.status)).not.toContain('pending');
  expect(git(root, 'status', '--porcelain')).toBe('');
  expect(lanes()).toEqual([]);
});

test('a file that the user changes meanwhile is not overwritten, and the patch is kept', () => {
  const root = exampleRepo();
  const { status, json } = run(
    root,
    `fix(); fs.appendFileSync(${JSON.stringify(join(root, 'src/split.js'))}, '// mine\\n');`,
  );
  expect([status, json.verdict]).toEqual([1, 'blocked']);
  expect(read(root, 'src/split.js')).toContain('// mine');
  git(root, 'checkout', '.');
  git(root, 'apply', json.patch);
  expect(read(root, 'src/split.js')).toBe(FIXED_SPLIT);
});

test("an ignored file is not applied, which is said, and never overwrites the user's", () => {
  const root = exampleRepo({ '.gitignore': 'made/\n.env\n' });
  write(root, { '.env': 'mine' });
  const clobbering = run(root, `fix(); fs.writeFileSync('.gitignore', ''); fs.writeFileSync('.env', 'theirs');`).json;
  expect([clobbering.verdict, read(root, '.env')]).toEqual(['blocked', 'mine']);
  const { json } = run(root, `fix(); fs.mkdirSync('made'); fs.writeFileSync('made/x.js', '');`);
  expect(json.findings).toMatchObject([{ code: 'ignored_not_applied', file: 'made/' }]);
  expect(readdirSync(join(root, '.keelson/state/default/runs', json.run, 'not-applied/made'))).toEqual(['x.js.kept']);
});

test.for([
  ['a new ignored file', `fs.writeFileSync('local.js', 'ready');`, {}],
  ['an edit of an ignored file', `fs.writeFileSync('local.js', 'ready');`, { 'local.js': 'mine' }],
] as const)('the checks do not pass thanks to %s', ([, code, files]) => {
  const root = exampleRepo({ '.gitignore': 'local.js\n' });
  write(root, files);
  const check = `node -e "process.exitCode = Number(require('fs').readFileSync('local.js', 'utf8') !== 'ready')"`;
  const { json } = run(root, `fix(); ${code}`, '--check', check);
  expect(json.verdict).not.toMatch(/^(verified|checked)$/);
});

test('work in a submodule and in large files is applied, and rolled back', () => {
  const root = exampleRepo();
  git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', scratchRepo({ 'lib.txt': 'old' }), 'lib');
  git(root, 'commit', '-qm', 'Add lib');
  write(root, { 'mine.bin': Buffer.alloc(5 * 2 ** 20, 1) });
  const large = `fs.writeFileSync('new.bin', Buffer.alloc(21 * 2 ** 20)); fs.appendFileSync('mine.bin', '!');`;
  const { json } = run(root, `fix(); fs.writeFileSync('lib/lib.txt', 'new'); ${large}`);
  const state = () => [
    read(root, 'lib/lib.txt'),
    ...['new.bin', 'mine.bin'].map((name) => statSync(join(root, name), { throwIfNoEntry: false })?.size),
  ];
  expect([json.applied, ...state()]).toEqual([true, 'new', 21 * 2 ** 20, 5 * 2 ** 20 + 1]);
  expect(keelson(root, ['rollback']).status).toBe(0);
  expect(state()).toEqual(['old', undefined, 5 * 2 ** 20]);
});

test.runIf(posix)("a link to the project's own folder leads into the copy", () => {
  const root = exampleRepo();
  symlinkSync(join(root, 'src'), join(root, 'alias'));
  run(root, `fs.writeFileSync('alias/split.js', ''); throw 1;`);
  expect(git(root, 'status', '--porcelain')).toBe('?? alias');
});

test.runIf(posix)('modes and links arrive, and what a check leaves behind does not', () => {
  const root = exampleRepo();
  const code = `if (process.env.KEELSON_ATTEMPT === '1') { fs.writeFileSync('go.sh', '', { mode: 0o755 }); fs.symlinkSync('go.sh', 'link'); } else fix();`;
  expect(run(root, code, '--check', 'touch report.out').json.verdict).toBe('verified');
  expect([statSync(join(root, 'go.sh')).mode & 0o100, readlinkSync(join(root, 'link'))]).toEqual([0o100, 'go.sh']);
  expect(existsSync(join(root, 'report.out'))).toBe(false);
});

test("a plan's tasks run in the order of their dependencies, in a folder without git", () => {
  const root = scratchFolder({ 'log.js': '' });
  const tasks =
    'tasks:\r\n- { id: b, subject: Second, files: [log.js], dependsOn: [a] }\r\n- { id: a, subject: First, files: [log.js] }';
  const plan = join(
    scratchFolder({
      'plan.yml': `\uFEFF# mine\r\noutcome: Logged\r\ncriteria: [{ text: ok }]\r\nfiles: []\r\n${tasks}`,
    }),
    'plan.yml',
  );
  const exec = worker(
    `fs.appendFileSync('log.js', '// ' + process.env.KEELSON_TASK + fs.readFileSync(0, 'utf8').match(/Your part: (.*)/)[1] + '\\n');`,
  );
  const { json } = keelson(root, ['run', 'Log', '--plan', plan, '--exec', exec, '--check', 'node log.js', '--json']);
  // The workers add only comments, which prove no change.
  expect(json.verdict).toBe('checked');
  expect(read(root, 'log.js')).toBe('// aFirst\n// bSecond\n');
});

test.runIf(posix)('Ctrl-C ends the worker, removes the lane and closes the run', async () => {
  const root = exampleRepo();
  const marks = scratchFolder();
  const code = `fix(); fs.writeFileSync(${JSON.stringify(join(marks, 'pid'))}, String(process.pid)); setInterval(() => {}, 1000);`;
  const { child, ended } = startKeelson(root, argsFor(code));
  await vi.waitUntil(() => existsSync(join(marks, 'pid')) && read(marks, 'pid'), 60_000);
  child.kill('SIGINT');
  expect((await ended).status).toBe(130);
  await vi.waitFor(() => expect(existsSync(`/proc/${read(marks, 'pid')}/cwd`)).toBe(false));
  expect(keelson(root, ['status', '--json']).json.verdict).toBe('blocked');
  expect([git(root, 'status', '--porcelain'), lanes()]).toEqual(['', []]);
});

test.for([
  [['run', 'Fix it'], /--exec/],
  [['run', ' ', '--exec', 'true'], /task: it is empty/],
  [['run', 'Fix it', '--exec', 'true', '--attempts', 'many'], /must be a number/],
  [['run', 'Fix it', '--exec', 'true', '--plan', 'none.yml'], /none\.yml cannot be read/],
  [['-C', 'nowhere', 'status'], /nowhere is not a folder/],
  [['stauts'], /Did you mean one of stats, status/],
  [['status', 'xyz'], /No run here has the id "xyz"/],
  [['plan'], /needs JSON or YAML/],
  [['plan', '{ "outcome": "x",\n "criteria" [] }'], /:2: not valid JSON/],
  [['plan', '{ "outcome": "x", "criteria": [{ "text": "…" }], "files": [] }'], /to fill in/],
  [
    ['plan', '{ "outcome": "x", "criteria": [{ "text": "y" }], "files": [{ "path": "../z", "why": "w" }] }'],
    /outside the project/,
  ],
])('%j is bad usage, said once and without a stack', ([args, message]) => {
  const { status, stderr, json } = keelson(scratchFolder(), [...args, '--json']);
  expect([status, json.error.message]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('with no hook and no plan, `finish` judges the changes since the last commit', () => {
  const root = exampleRepo();
  write(root, { 'src/split.js': FIXED_SPLIT });
  expect(keelson(join(root, 'src'), ['finish', '--json']).json).toMatchObject({ verdict: 'verified', closed: true });
  write(root, { 'src/split.js': 'export const split = () => [];\n' });
  const failed = keelson(root, ['finish', '--json']);
  expect([failed.status, failed.json.verdict, failed.json.closed]).toEqual([1, 'failed', false]);
  expect(keelson(root, ['finish', '--json', '--partial']).json.verdict).toBe('partial');
  expect(keelson(root, ['finish', '--partial', 'one test left', '--json']).json).toMatchObject({
    verdict: 'partial',
    reason: 'one test left',
  });
});
