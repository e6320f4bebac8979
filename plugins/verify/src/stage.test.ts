import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import type { Runs } from '@keelson/contracts/kernel';
import { type Plan, PlanPacket } from '@keelson/contracts/spine';
import { VerificationEvidence } from '@keelson/contracts/verify';
import { packet, textOf } from '@keelson/plugin-kit';
import type { Step } from '@keelson/plugin-kit/testing';
import { copyOf, Workspace } from '@keelson/workspace';
import { describe, expect, onTestFinished, test } from 'vitest';
import { scratchFolder, write } from '#rig/scratch.ts';
import { ADD, BROKEN_ADD, CALCULATOR, CHECK, governed, manifest, project, testFile } from '../test/projects.ts';

const HARMLESS = { 'add.js': `// Adds.\n${ADD}` };
const ordered = (...checks: string[]) => [packet(WorkOrderPacket, { checks }, 'human')];

test('a discovered test script verifies the tree that it ran on', async () => {
  const files = { ...CALCULATOR, 'package.json': manifest('node --test') };
  const { run, verdict, evidence } = await governed(HARMLESS, { files, project: {} });
  expect(verdict).toBe('verified');
  expect(evidence).toMatchObject([
    { command: 'npm test', exitCode: 0, counts: { passed: 1, failed: 0, skipped: 0 }, tree: run.state.closed?.tree },
  ]);
  expect(run.state.packets[VerificationEvidence.id]?.origin).toBe('observed');
});

test('a failing check objects with the failure in its text', async () => {
  const { verdict, blocks } = await governed({ 'add.js': BROKEN_ADD });
  expect(verdict).toBe('failed');
  expect(blocks).toMatchObject([{ code: 'check_failed', subject: CHECK, returnToStage: 'Execution' }]);
  expect(textOf(blocks[0].message)).toMatch(/1 test failed[\s\S]*not ok 1 - adds[\s\S]*add\(1, 2\) === 3/);
});

test('a check given with --check must pass whatever the base did', async () => {
  const files = { ...CALCULATOR, 'add.js': BROKEN_ADD };
  const { verdict } = await governed({ 'other.js': '' }, { files, packets: ordered(CHECK) });
  expect(verdict).toBe('failed');
});

test('a change to documentation alone runs no project code', async () => {
  const { verdict, verification } = await governed(
    { 'README.md': 'Heading\n=======\nA break  \n' },
    { project: { checks: ['exit 1'] } },
  );
  expect(verdict).toBe('verified');
  expect(verification?.grade).toBe('smoke');
});

test('a run that changed nothing is answered', async () => {
  expect(await governed({})).toMatchObject({ verdict: 'answered', evidence: [] });
});

test('a check given with --check runs even when nothing changed', async () => {
  expect((await governed({}, { packets: ordered('exit 1') })).verdict).toBe('failed');
  expect((await governed({}, { packets: ordered('true') })).verdict).toBe('answered');
});

test('a project with no checks is unverified, and is told how to add one', async () => {
  const { verdict, verification, blocks } = await governed({ 'a.c': '' }, { files: {}, project: {} });
  expect({ verdict, blocks }).toEqual({ verdict: 'unverified', blocks: [] });
  expect(verification?.reason).toContain('"checks" to .keelson/config.jsonc');
});

test('conflict markers fail the smoke path, unless a page only quotes them', async () => {
  const conflict = '<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n';
  expect((await governed({ 'README.md': conflict })).verdict).toBe('failed');
  expect((await governed({ 'README.md': `\`\`\`\n${conflict}\`\`\`\n` })).verdict).toBe('verified');
});

describe('never a pass', () => {
  test.each([
    ['masked', `${CHECK} | tail -1`, /`\| tail -1` hides the exit status/],
    ['masked', `${CHECK} || true`, /`\|\| true` hides the exit status/],
    ['cannot_fail', 'npm test', /no tests/],
    ['watch_mode', 'node --test --watch', /watch mode/],
    ['missing_program', 'no-such-runner --all', /no-such-runner is not installed/],
    [
      'missing_program',
      `node -e "console.error('pytest: error: unrecognized arguments: --cov=a'); process.exit(4)"`,
      /no plugin here that knows --cov/,
    ],
    ['timed_out', 'node -e "setInterval(() => {}, 1000)"', /timed out after 0.2 s/],
  ])('%s: `%s` says why, and does not hold up a change that did not cause it', async (outcome, command, why) => {
    const files = { ...CALCULATOR, 'package.json': manifest('echo all tests pass') };
    const options = { verify: { timeoutSeconds: outcome === 'timed_out' ? 0.2 : 60 } };
    const { verdict, blocks, evidence, verification } = await governed(HARMLESS, {
      files,
      project: { checks: [command] },
      options,
    });
    expect({ verdict, blocks }).toEqual({ verdict: 'unverified', blocks: [] });
    expect(evidence).toMatchObject([{ passed: false, outcome }]);
    expect(verification?.reason).toMatch(why);
  });

  test('failing tests behind a pipe are blamed, although the status is 0', async () => {
    const { verdict, evidence } = await governed(
      { 'add.js': BROKEN_ADD },
      { project: { checks: [`${CHECK} | tail -20`] } },
    );
    expect(verdict).toBe('failed');
    expect(evidence).toMatchObject([{ exitCode: 0, outcome: 'failed', blamed: true }]);
  });

  test('a change that skips every test is blamed', async () => {
    const { verdict, evidence } = await governed({
      'add.test.js': CALCULATOR['add.test.js']?.replace("test('", "test.skip('") ?? '',
    });
    expect(verdict).toBe('failed');
    expect(evidence).toMatchObject([{ outcome: 'all_skipped', blamed: true }]);
  });

  test('code that exits before its tests run has passed none', async () => {
    const exits = { 'add.js': 'process.exit(0);' };
    const { evidence } = await governed(exits, { project: { checks: ['node --test'] } });
    expect(evidence).toMatchObject([{ exitCode: 0, outcome: 'no_tests', blamed: true }]);
    expect(await governed(exits)).toMatchObject({ verdict: 'unverified', evidence: [{ outcome: 'no_tests' }] });
  });

  test('a check that edits the code each time it runs leaves stale evidence', async () => {
    const { verdict, evidence } = await governed(HARMLESS, { project: { checks: [`${CHECK} && echo // >> add.js`] } });
    expect(verdict).toBe('unverified');
    expect(evidence).toMatchObject([{ outcome: 'tree_changed', reason: expect.stringContaining('add.js') }]);
  });
});

describe('blame', () => {
  function failsOnce() {
    const mark = JSON.stringify(join(scratchFolder(), 'seen'));
    return `(fs => fs.existsSync(${mark}) || fs.writeFileSync(${mark}, ''))(require('fs'))`;
  }
  const files = { 'add.js': ADD, 'add.test.js': testFile({ adds: 'add(1, 2) === 3', old: 'add(1, 1) === 3' }) };

  test('a failure that the base already had is reported, and ends partial', async () => {
    const { verdict, blocks, findings } = await governed(HARMLESS, { files });
    expect({ verdict, blocks }).toEqual({ verdict: 'partial', blocks: [] });
    expect(findings).toMatchObject([{ code: 'preexisting_failure', message: { values: { tests: 'old' } } }]);
  });

  test('an old failure does not cover for a new one, even at the same count', async () => {
    expect((await governed({ 'add.js': 'exports.add = (a, b) => (a === b ? 3 : 0);' }, { files })).verdict).toBe(
      'failed',
    );
  });

  test('without test names, complaints are compared, and line numbers are not', async () => {
    const lint = `require('fs').readFileSync('notes.cfg', 'utf8').split('\\n').forEach((line, at) => line.startsWith('bad') && console.log(__dirname + '/notes.cfg:' + at + ': error: ' + line, process.exitCode = 1));`;
    const setup = { files: { 'lint.js': lint, 'notes.cfg': 'bad one' }, project: { checks: ['node lint.js'] } };
    expect((await governed({ 'notes.cfg': 'good\nbad one' }, setup)).verdict).toBe('partial');
    expect((await governed({ 'notes.cfg': 'bad one\nbad two' }, setup)).verdict).toBe('failed');
  });

  test('a runner that cannot start on either tree has shown nothing', async () => {
    const { verdict, verification } = await governed(HARMLESS, {
      project: { checks: ['node --test --require ./gone.js --bad-flag'] },
    });
    expect(verdict).toBe('unverified');
    expect(verification?.reason).toContain('before it reported any test');
  });

  test('a test that fails and then passes on one tree is called flaky', async () => {
    const { verdict, blocks, findings, evidence } = await governed(
      { 'add.test.js': testFile({ moody: failsOnce() }) },
      { options: {} },
    );
    expect({ verdict, blocks }).toEqual({ verdict: 'partial', blocks: [] });
    expect(evidence).toMatchObject([{ outcome: 'flaky', failures: ['moody'] }]);
    expect(findings).toMatchObject([{ code: 'flaky_test' }]);
  });

  test('a flaky test beside an old failure is not blamed on the change', async () => {
    const { verdict, findings } = await governed(
      { 'add.test.js': testFile({ old: 'false', moody: failsOnce() }) },
      { files, options: {} },
    );
    expect(verdict).toBe('partial');
    expect(findings.map(({ code }) => code)).toEqual(['flaky_test', 'preexisting_failure']);
  });

  test('in a monorepo the affected package fails first, and the rest is spared', async () => {
    const member = (name: string) =>
      Object.entries({ ...CALCULATOR, 'package.json': manifest(CHECK) }).map(([path, text]) => [
        `${name}/${path}`,
        text,
      ]);
    const setup = {
      files: Object.fromEntries([...member('a'), ...member('b')]),
      project: {},
    };
    const { evidence } = await governed({ 'b/add.js': BROKEN_ADD }, setup);
    expect(evidence).toMatchObject([{ command: 'cd b && npm test', blamed: true }]);
  });
});

describe('evidence belongs to a tree', () => {
  function counted() {
    const counter = join(scratchFolder({ runs: '' }), 'runs');
    const harness = project({ project: { checks: [`echo x >> "${counter}" && ${CHECK}`] } });
    return { harness, runs: () => readFileSync(counter, 'utf8').split('x').length - 1 };
  }

  test('it is reused until a file changes, and again when the change is undone', async () => {
    const { harness, runs } = counted();
    await harness.call('verify');
    expect((await harness.call('verify')).output).toMatchObject({ verdict: 'verified', evidence: [{ reused: true }] });
    expect(runs()).toBe(1);
    harness.write(HARMLESS);
    await harness.call('verify');
    harness.write({ 'add.js': ADD });
    await harness.call('verify');
    expect(runs()).toBe(2);
    await harness.call('verify', { fresh: true });
    expect(runs()).toBe(3);
  });

  test.each<[string, Step[], string]>([
    ['a hook counts evidence for this very tree', [], 'verified'],
    ['tests that ran before the last edit count for nothing', [{ edit: 'add.js', content: BROKEN_ADD }], 'unverified'],
  ])('%s', async (_, later, verdict) => {
    const { harness, runs } = counted();
    await harness.play([{ prompt: 'Comment it' }, { edit: 'add.js', content: HARMLESS['add.js'] }]);
    await harness.call('verify', {}, 'session');
    await harness.play([...later, { stop: 'Done.' }]);
    expect((await harness.run()).state.closed?.verdict).toBe(verdict);
    expect(runs()).toBe(1);
  });

  test("the agent's own test run and its word are no evidence, and a hook runs nothing", async () => {
    const { harness, runs } = counted();
    await harness.play([
      { prompt: 'Comment it' },
      { edit: 'add.js', content: HARMLESS['add.js'] },
      { shell: CHECK },
      { stop: 'All tests pass.' },
    ]);
    expect((await harness.run()).state.closed?.verdict).toBe('unverified');
    expect(runs()).toBe(0);
  });

  test('a pass in another folder, on other files, does not carry over', async () => {
    const harness = project();
    const elsewhere = copyOf(new Workspace(harness.project.root));
    onTestFinished(elsewhere.remove);
    harness.write({ 'add.js': BROKEN_ADD });
    const runs = (await harness.call('harness-runs')).output as Runs;
    const run = await runs.open({ request: 'Elsewhere', workdir: elsewhere.workspace.root });
    write(elsewhere.workspace.root, HARMLESS);
    expect(await run.advance('Verification')).toBe(true);
    expect((await harness.call('verify')).output).toMatchObject({ verdict: 'failed' });
  });

  test('a report that the check leaves behind does not make it stale', async () => {
    const { verdict, verification, run } = await governed(HARMLESS, {
      project: { checks: [`${CHECK} && echo x >> report.log`] },
    });
    expect(verdict).toBe('verified');
    expect(verification?.treeAfter).toBe(run.state.closed?.tree);
  });
});

describe('criteria and grades', () => {
  const planned = (...criteria: Plan['criteria']) => ({
    packets: [packet(PlanPacket, { outcome: 'Sums', criteria, files: [] }, 'asserted')],
  });

  test('passing checks alone do not make the goal done', async () => {
    const { verification } = await governed(HARMLESS, planned({ text: 'adds', check: CHECK }, { text: 'reads well' }));
    expect(verification).toMatchObject({
      verdict: 'verified',
      userGoalDone: false,
      criteria: [{ status: 'met' }, { status: 'unbound' }],
    });
  });

  test("a criterion's check adds to the project's, and one that cannot fail binds nothing", async () => {
    const criteria = planned({ text: 'loads', check: 'node add.js' }, { text: 'works', check: 'true' });
    const { verification, evidence } = await governed(HARMLESS, criteria);
    expect(verification).toMatchObject({ userGoalDone: false, criteria: [{ status: 'met' }, { status: 'unbound' }] });
    expect(evidence.map(({ command }) => command)).toEqual(['node add.js', CHECK]);
  });

  test('a person may choose a check that cannot fail, but a change may not bring its own', async () => {
    const setup = { project: { checks: ['true'] } };
    expect((await governed(HARMLESS, setup)).verification).toMatchObject({ verdict: 'verified', grade: 'structural' });
    expect((await governed({ ...HARMLESS, '.keelson/config.jsonc': '{}' }, setup)).verdict).toBe('unverified');
  });

  test.each([
    ['node --check add.js', 'structural'],
    ['echo "Tests:       9 passed, 9 total" && node --check add.js', 'structural'],
    ['node add.js', 'smoke'],
    [CHECK, 'live'],
  ])('`%s` is %s', async (command, grade) => {
    expect((await governed(HARMLESS, { project: { checks: [command] } })).verification?.grade).toBe(grade);
  });

  test('only the whole suite on a committed tree is of release grade', async () => {
    expect((await project().call('verify')).output).toMatchObject({ grade: 'release' });
    expect((await project({ project: {} }).call('verify', { check: [CHECK] })).output).toMatchObject({ grade: 'live' });
  });
});
