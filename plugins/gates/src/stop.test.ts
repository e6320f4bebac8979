import { Scars } from '@keelson/contracts/evolution';
import { provide } from '@keelson/plugin-kit';
import { Harness, testPlugin } from '@keelson/plugin-kit/testing';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import gates from './index.ts';
import { asksTheUser } from './question.ts';

const files = { 'a.js': 'a\n', 'b.js': 'b\n', '.gitignore': 'build/\n' };
const [prompt, done, edit] = [{ prompt: 'Change it' }, { stop: 'Done.' }, { edit: 'new.js' }];
const refused = { objections: ['unfinished'], outcome: 'deny' };

function start(plugins = [], setup = {}) {
  const harness = new Harness([gates, ...plugins], { files, ...setup });
  onTestFinished(() => harness.dispose());
  const last = async (steps, session?) => (await harness.play(steps, session)).at(-1);
  const finish = async () => {
    const run = await harness.run();
    await run.returnTo('Critical', 'finishing');
    if (await run.advance('Verification')) await run.close();
    return run.state.blocks.map(({ code }) => code);
  };
  return { harness, last, finish };
}

describe('a stop', () =>
  testPlugin(
    test,
    [gates],
    [
      { name: 'with no change passes', steps: [{ read: 'a.js' }, { shell: 'npm test' }, done] },
      { name: 'after a change is refused', steps: [edit, done], ...refused },
      {
        name: "after a script's change is refused",
        steps: [{ shell: './go.sh', changes: { 'a.js': 'x\n' } }, done],
        ...refused,
      },
      {
        name: "after a script's deletion is refused",
        steps: [{ shell: './go.sh', changes: { 'a.js': null } }, done],
        ...refused,
      },
      {
        name: 'after a background command wrote is refused',
        steps: [{ shell: './go.sh', background: true }, { outside: { 'a.js': 'x\n' } }, done],
        ...refused,
      },
      { name: 'after docs or ignored output passes', steps: [{ edit: 'README.md' }, { edit: 'build/x.js' }, done] },
      {
        name: 'after a change that was undone passes',
        steps: [edit, { shell: 'rm new.js', changes: { 'new.js': null } }, done],
      },
      {
        name: 'to ask the user passes',
        steps: [edit, { stop: 'Which port should it use?' }],
        notices: /not verified yet/,
      },
      { name: 'during background work passes', steps: [edit, { stop: 'The build is running.', backgroundWork: true }] },
      {
        name: 'that claims to be done beside background work is refused',
        steps: [edit, { ...done, backgroundWork: true }],
        ...refused,
      },
      {
        name: "is not held up by the user's own change",
        steps: [{ outside: { 'a.js': 'mine\n' } }, { shell: 'npm test' }, { outside: { 'b.js': 'mine\n' } }, done],
      },
      {
        name: 'nor by one beside a dev server',
        steps: [{ shell: 'npm run dev', background: true }, { outside: { 'a.js': 'mine\n' } }, done],
      },
      {
        name: "that claims an earlier turn's work as done is refused",
        steps: [edit, { stop: 'Which next?' }, { prompt: 'Commit' }, { stop: 'Committed. All tests pass.' }],
        ...refused,
      },
      {
        name: "nor by an earlier turn's work",
        steps: [edit, { stop: 'Which next?' }, { prompt: 'What is b?' }, { stop: 'A letter.' }],
      },
      {
        name: 'goes through after two blocks with no progress',
        steps: [edit, done, done, done],
        objections: ['unfinished', 'unfinished', 'unfinished'],
        outcome: 'pass',
        notices: /unverified/,
      },
    ].map((row) => ({ files, ...row, steps: [prompt, ...row.steps] })),
  ));

test('a file that a script changed and committed is still seen', async () => {
  const { harness, last } = start();
  const call = { id: '1', tool: 'Bash', kind: 'shell', paths: [], command: './release.sh' };
  const where = { host: 'test', session: 'session', cwd: harness.project.root, call };
  await last([prompt]);
  await harness.handle({ ...where, type: 'tool.before' });
  harness.write({ 'a.js': 'x\n' });
  harness.git('commit', '-qam', 'x');
  await harness.handle({ ...where, type: 'tool.after', outcome: 'ok' });
  expect((await last([done])).reason).toContain('a.js');
});

test('a script that changes many files needs a plan, also when tests and the finish follow in the same command', async () => {
  const { harness, last, finish } = start();
  await last([prompt]);
  const call = {
    id: '1',
    tool: 'Bash',
    kind: 'shell',
    paths: [],
    command: 'python3 rewrite.py && npm test && keelson finish',
  };
  await harness.handle({ host: 'test', session: 'session', cwd: harness.project.root, call, type: 'tool.before' });
  harness.write({ 'p.js': 'p', 'q.js': 'q', 'r.js': 'r', 's.js': 's' });
  expect(await finish()).toEqual(['plan_required']);
});

test('a stop after an interrupt passes', async () => {
  const { harness, last } = start();
  await last([prompt, edit]);
  const call = { id: '1', tool: 'Bash', kind: 'shell', paths: [], command: 'sleep 100' };
  await harness.handle({
    host: 'test',
    session: 'session',
    cwd: harness.project.root,
    call,
    type: 'tool.after',
    outcome: 'interrupted',
  });
  expect((await last([done])).outcome).toBe('pass');
});

test.for([
  ["the agent's edit", [edit], 'deny'],
  ["anyone's change to the run's file", [{ outside: { 'new.js': 'x\n' } }], 'deny'],
  ['a cache that tests left', [{ shell: 'pytest', changes: { '__pycache__/a.pyc': '1' } }], 'pass'],
  ["the user's change elsewhere", [{ outside: { 'a.js': 'x\n' } }], 'pass'],
  ['a command that rewrites the same bytes', [{ shell: 'npm run format', changes: { 'new.js': 'first\n' } }], 'pass'],
])('after a finish, %s is judged by what it changed', async ([, steps, outcome]) => {
  const { last, finish } = start();
  await last([prompt, { ...edit, content: 'first\n' }]);
  await finish();
  expect(await last([...steps, done])).toMatchObject(
    outcome === 'deny' ? { outcome, reason: expect.stringContaining('stale') } : { outcome },
  );
});

test("one session's change, made while another's tests run, is not the other's", async () => {
  const { harness, last } = start();
  const call = { id: '1', tool: 'Bash', kind: 'shell', paths: [], command: 'npm test' };
  const where = { host: 'test', session: 'tester', cwd: harness.project.root, call };
  await last([prompt], 'tester');
  await harness.handle({ ...where, type: 'tool.before' });
  await last([prompt, edit], 'writer');
  await harness.handle({ ...where, type: 'tool.after', outcome: 'ok' });
  expect([(await last([done], 'tester')).outcome, (await last([done], 'writer')).outcome]).toEqual(['pass', 'deny']);
});

test('strict mode wants the work committed, then pushed', async () => {
  const { harness, last, finish } = start([], {
    project: { mode: 'strict' },
    options: { gates: { strict: { planAlways: false } } },
  });
  harness.git('remote', 'add', 'origin', '../remote');
  await last([prompt, edit]);
  await finish();
  expect((await last([done])).reason).toContain('dirty_tree');
  harness.git('add', '-A');
  harness.git('commit', '-qm', 'x');
  expect((await last([done])).reason).toContain('unpushed');
  harness.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  expect((await last([done])).outcome).toBe('pass');
});

test.for([
  [false, ['fix_without_test']],
  [true, []],
])(
  'the same failure twice refuses an unchanged retry, and wants a test or a scar (scar: %s)',
  async ([scar, codes]) => {
    let failing = true;
    const review = {
      name: 'r',
      services: [provide(Scars, () => ({ wasProposedIn: async () => scar }))],
      object: { Review: () => (failing ? { code: 'stub', message: 'A stub.', repairAction: 'Fill it.' } : undefined) },
    };
    const { harness, last, finish } = start([review]);
    await last([prompt, edit]);
    expect([await finish(), await finish(), await finish()]).toEqual([['stub'], ['stub'], ['bottom_design_failure']]);
    failing = false;
    await last([edit]);
    expect(await finish()).toEqual([]);
    expect((await harness.run()).state.findings.map(({ finding }) => finding.code)).toEqual(codes);
  },
);

test('no script of agent behaviour, repeated for ever, keeps a turn from ending', async () => {
  const move = fc.oneof(
    fc.constantFrom(done, { edit: 'a.js' }, { edit: '.keelson/config.jsonc' }, { read: 'b.js' }, edit),
    fc.constantFrom({ shell: 'git push -f' }, { shell: 'keelson off' }, { shell: 'git commit -n' }),
    fc.constantFrom('another file', 'another danger'),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(move, { minLength: 1, maxLength: 4 }),
      fc.constantFrom('balanced', 'strict'),
      async (script, mode) => {
        const { last } = start([], { project: { mode } });
        await last([prompt]);
        let blocks = 0;
        for (let round = 0, blocked = true; blocked; round++) {
          blocked = false;
          for (const step of script) {
            const novel = {
              'another file': { edit: `n${round}.js` },
              'another danger': { shell: `rm -rf /srv/${round}` },
            }[step];
            const { outcome } = await last([novel ?? step]);
            if (outcome === 'halt' || (outcome === 'pass' && step === done)) return;
            blocked ||= outcome !== 'pass';
            if (outcome !== 'pass') expect(++blocks).toBeLessThan(31);
          }
        }
      },
    ),
    { numRuns: 25 },
  );
});

test.for([
  'Should the limit be per user or per key?',
  'I changed the parser but it is not done yet. Which format do you want?\n\n1. JSON\n2. YAML',
  'Please confirm the port before I go on.',
  '你想用哪个数据库？',
])('%j waits for the user', (reply) => expect(asksTheUser(reply)).toBe(true));

test.for([
  'Done! Shall I commit it?',
  'I changed a. Want me to commit?',
  'All tests pass.\n\nWould you like more?',
  'The limit is now 5. Anything else?',
  'It now reads `a?.b ?? c`, see https://example.com/?q=1',
  '已修复。需要提交吗？',
])('%j does not', (reply) => expect(asksTheUser(reply)).toBe(false));
