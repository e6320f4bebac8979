import { TaskClassification } from '@keelson/contracts/intake';
import { definePlugin, packet } from '@keelson/plugin-kit';
import { Harness } from '@keelson/plugin-kit/testing';
import { describe, expect, test } from 'vitest';
import { MUTABLES, mutable, PRD, project } from '../../test/project.ts';
import plan from '../index.ts';

const prompt = { prompt: 'Fix split' };
const write = { edit: 'src/new.js' };
const stop = { stop: 'Done.' };
const held = () => project({ [MUTABLES]: mutable() });

test('a project without the files never hears the plugin', async () => {
  let heard = 0;
  const spy = definePlugin({ name: 'spy', onlyWith: plan.onlyWith, observe: { 'tool.before': () => heard++ } });
  const harness = new Harness([spy]);
  await harness.play([prompt, write]);
  expect(heard).toBe(0);
  await harness.play([{ outside: { '.gm/prd.yml': '' } }, write]);
  expect(heard).toBe(1);
  harness.dispose();
});

describe('an unknown mutable', () => {
  test('holds writes, commits, pushes and stops, and nothing else', async () => {
    const { play } = project({ [MUTABLES]: mutable(), '.gitignore': 'tmp/\n' });
    const outcomes = async (steps) => {
      const all = [];
      for (const step of steps) all.push((await play(prompt, step)).outcome);
      return all;
    };
    const refused = ['sed -i s/a/b/ src/split.js', 'git add . && git -c a=b commit -m x', 'sh -c "git push"'];
    expect(await outcomes([write, ...refused.map((shell) => ({ shell })), stop])).toEqual(Array(5).fill('deny'));
    const free = [
      'npm test > tmp/log',
      'echo "git commit" > /tmp/note',
      'git log --grep commit',
      'git -C /tmp/x commit',
    ];
    const steps = [
      ...free.map((shell) => ({ shell })),
      { read: 'src/split.js' },
      { edit: '.keelson/exec-spool/in/bash/1.sh' },
    ];
    expect(await outcomes(steps)).toEqual(Array(6).fill('pass'));
  });

  test.for([
    ['', /no evidence/],
    ['I checked, and it is so', /nothing that Keelson can check/],
    ['listens on localhost:3000 since 12:30', /nothing that Keelson can check/],
    ['src/money.js:3', /no file src\/money.js/],
    ['src/split.js:40', /no line 40/],
    ['src/split.js:2', /is blank/],
    ['src/split.js:4', /has no word/],
    ['package.json:2', /too few words in common/],
    ['search: module', /too few words in common/],
    ['user: "they are cents"', /No prompt of this run says/],
    ['src/split.js:3 `return dollars`', /does not say/],
    ['src/split.js:1 and src/money.js:9', /no file/],
    [`${MUTABLES}:2`, /cannot witness itself/],
    ['search: Amounts are cents', /No file of the project holds/],
    ['$ npm test', /no record of `npm test`/],
    ['$ true', /no record/],
    ['spool:7', /no record of a job 7/],
  ])('is not cleared by the evidence %j, written by hand', async ([evidence, why]) => {
    const { play } = held();
    const flip = { edit: MUTABLES, content: mutable('witnessed', evidence) };
    expect((await play(prompt, { shell: 'true' }, flip)).context.join()).toMatch(why);
    expect(await play(write)).toMatchObject({ outcome: 'deny', reason: expect.stringMatching(why) });
  });

  test.for([
    'src/split.js:3',
    'see (split.js:1-3), which takes cents',
    'src\\split.js line 3: "return cents"',
    'search: function split(cents)',
    'Ran `node  cents.js`, which printed 100',
  ])('is cleared by %j, also once the code has changed', async (evidence) => {
    const { play } = held();
    await play(prompt, { shell: 'node cents.js' }, { edit: MUTABLES, content: mutable('witnessed', evidence) });
    expect((await play({ edit: 'src/split.js', content: '' })).outcome).toBe('pass');
    await play({ outside: { [MUTABLES]: `# note\n${mutable('witnessed', evidence)}` } });
    expect((await play(prompt, write)).outcome).toBe('pass');
  });

  test('is not cleared by a command that failed, until that passes', async () => {
    const { play, harness } = held();
    const call = { id: 'x', tool: 'shell', kind: 'shell', paths: [], command: 'npm test cents' };
    const where = { host: 'test', session: 'session', cwd: harness.project.root, call };
    await play(prompt, { edit: MUTABLES, content: mutable('witnessed', '$ npm test cents') });
    await harness.handle({ ...where, type: 'tool.before' });
    await harness.handle({ ...where, type: 'tool.after', outcome: 'failed' });
    expect((await play(write)).outcome).toBe('deny');
    expect((await play({ shell: 'npm test cents' }, write)).outcome).toBe('pass');
  });

  test('stays when the agent deletes it, and comes back with its witness', async () => {
    const { play, call, text } = held();
    await play(prompt, { shell: `rm ${MUTABLES}`, changes: { [MUTABLES]: null } });
    expect((await play(prompt, write)).reason).toMatch(/taken out .* with no witness/);
    await expect(call('mutable drop', { all: true }, 'session')).rejects.toThrow(/user/);
    await call('mutable witness', { id: 'cents', evidence: 'src/split.js:1' }, 'session');
    expect(text(MUTABLES)).toMatch(/claim: Amounts are cents.*status: witnessed/s);
    expect((await play(write)).outcome).toBe('pass');
  });

  test('goes when a person deletes it, or with its branch', async () => {
    expect((await held().play(prompt, { outside: { [MUTABLES]: null } }, write)).outcome).toBe('pass');
    expect(
      (await held().play(prompt, { shell: 'git switch other', changes: { [MUTABLES]: null } }, write)).outcome,
    ).toBe('pass');
  });

  test('is noticed when a person adds it in mid-turn', async () => {
    expect((await project().play(prompt, write, { outside: { '.gm/mutables.yml': mutable() } }, write)).outcome).toBe(
      'deny',
    );
  });

  test('lets a pause through, for that turn', async () => {
    const { play, call } = held();
    await play(prompt);
    await call('prd pause', { question: 'Cents or dollars?' }, 'session');
    expect(await play(stop)).toMatchObject({
      outcome: 'pass',
      notices: [expect.stringContaining('Cents or dollars?')],
    });
    expect((await play(prompt, stop)).outcome).toBe('deny');
  });

  test("does not hold up the answer to today's question", async () => {
    const question = { ...TaskClassification, schema: undefined };
    const { play } = project({ [MUTABLES]: mutable() }, { packets: [packet(question, { path: 'fast_path' })] });
    expect((await play({ prompt: 'What does split do?' }, stop)).outcome).toBe('pass');
  });

  test('is only reported in observe mode', async () => {
    const { play } = project({ [MUTABLES]: mutable() }, { project: { mode: 'observe' } });
    expect(await play(prompt, write)).toMatchObject({ outcome: 'pass', notices: [expect.stringContaining('cents')] });
  });
});

describe('a witness that arrives in a commit', () => {
  const outcome = async (evidence, setup) =>
    (await project({ [MUTABLES]: mutable('resolved', evidence) }, setup).play(prompt, write)).outcome;

  test('stands, unless it is empty, was false, or the mode is strict', async () => {
    expect(await outcome('$ npm test')).toBe('pass');
    expect(await outcome('')).toBe('deny');
    expect(await outcome('src/money.js:3')).toBe('deny');
    expect(await outcome('$ npm test', { project: { mode: 'strict' } })).toBe('deny');
  });

  test('stands after the cited code has moved on', async () => {
    const { play } = project({ [MUTABLES]: mutable('witnessed', 'src/split.js:3') });
    expect((await play({ outside: { 'src/split.js': null } }, prompt, write)).outcome).toBe('pass');
  });
});

test('a mutables.yml that cannot be read holds writes, but not its own repair', async () => {
  const { play } = project({ [MUTABLES]: 'All of these are fine.\n' });
  expect((await play(prompt)).notices.join()).toMatch(/mutables.yml:1/);
  expect((await play(write)).reason).toMatch(/mutables.yml:1 is not a list/);
  expect((await play({ edit: MUTABLES, content: '[]\n' }, write)).outcome).toBe('pass');
});

test('a heavy item is witnessed before it is written', async () => {
  const item = (more = '') => `- id: core\n  subject: Split by cents\n  status: in_progress\n  load: 0.9\n${more}`;
  const { play, call } = project({ [PRD]: item() });
  expect((await play(prompt, write)).reason).toMatch(/prd witness core/);
  await play({ edit: PRD, content: item('  authorization: witnessed\n') });
  expect((await play(prompt, write)).reason).toMatch(/no evidence/);
  await call('prd witness', { id: 'core', evidence: 'src/split.js:1' });
  expect((await play(write)).outcome).toBe('pass');
});

test('only strict mode refuses a stop with open items, and not for those that wait outside', async () => {
  const files = { [PRD]: '- id: a\n- id: b\n  blockedBy: external\n- id: c\n  blockedBy: [b]\n' };
  expect((await project(files).play(prompt, stop)).outcome).toBe('pass');
  const { play, call } = project(files, { options: { plan: { strict: { emptyPrd: true } } } });
  expect((await play(prompt, stop)).reason).toMatch(/1 open item, such as a/);
  await call('prd done', { id: 'a' });
  expect((await play(stop)).outcome).toBe('pass');
});

test('writing the whole file does not lose what another agent added', async () => {
  const { play, call } = project({ [PRD]: '- id: a\n' });
  await play(prompt, { read: PRD });
  await call('prd add', { subject: 'Other', id: 'other' });
  const rewrite = { edit: PRD, content: '- id: a\n- id: mine\n' };
  expect((await play(rewrite)).reason).toMatch(/would remove other/);
  expect((await play({ shell: `cat > ${PRD} <<END\n- id: a\nEND` })).reason).toMatch(/would remove other/);
  expect((await play({ shell: `echo '- id: mine' >> ${PRD}` })).outcome).toBe('pass');
  expect((await play({ read: PRD }, rewrite)).outcome).toBe('pass');
});

test('a journal may grow and be refined, and a reset goes to the user', async () => {
  const notes = 'Monday: the parser drops the last line.\nTuesday: the cause is a missing flush in the reader.\n';
  const { play } = project({ 'findings.md': notes });
  for (const [step, outcome] of [
    [{ edit: 'findings.md', content: '# Findings\n' }, 'ask'],
    [{ shell: 'echo new > findings.md' }, 'ask'],
    [{ shell: 'rm findings.md' }, 'ask'],
    [{ shell: 'echo more >> findings.md' }, 'pass'],
    [{ shell: 'sed -i s/Monday/Mon/ findings.md' }, 'pass'],
    [{ edit: 'findings.md', content: `Superseded:\n${notes.replace('flush', 'close')}` }, 'pass'],
  ]) {
    expect([step, (await play(prompt, step)).outcome]).toEqual([step, outcome]);
  }
});
