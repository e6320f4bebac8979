import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { Harness } from '@keelson/plugin-kit/testing';
import { bytesOf, filesUnder, Workspace } from '@keelson/workspace';
import { expect, onTestFinished, test } from 'vitest';
import { write } from '#rig/scratch.ts';
import report from '../index.ts';

const gate = {
  name: 'gate',
  object: {
    'tool.before': ({ call }) =>
      call.command && { code: 'no_shell', subject: call.command, message: 'No.', repairAction: 'Stop.' },
  },
  contribute: {
    prompt: ({ text }) => ({
      context: ['x'.repeat(100)],
      waivers: text === 'waive' ? [{ code: 'no_shell', reason: 'Fine' }] : [],
      findings: text === 'find' ? [{ code: 'stub', severity: 'low', message: 'A stub.' }] : [],
    }),
  },
};

function harnessWith(setup = {}) {
  const harness = new Harness([report, gate], setup);
  onTestFinished(() => harness.dispose());
  const runs = join(harness.project.root, '.keelson/state/default/runs');
  const ask = async (name, input = {}) => (await harness.call(name, input)).output;
  const age = (path) => utimesSync(path, new Date(0), new Date(0));
  return { harness, runs, ask, age };
}

test('stats counts each thing that was stopped once, and follows a run that grows', async () => {
  const { harness, ask } = harnessWith();
  await harness.play([{ prompt: 'find' }, { shell: 'a' }, { shell: 'a' }, { shell: 'b' }]);
  expect(await ask('stats')).toMatchObject({
    runs: 1,
    verdicts: { open: 1 },
    caught: { total: 3, blocks: [{ code: 'no_shell', count: 2 }], findings: [{ code: 'stub', count: 1 }] },
    waived: [],
  });
  await harness.play([{ prompt: 'waive' }, { shell: 'c' }, { stop: 'Done' }]);
  const { waived, verdicts, caught, cost } = await ask('stats');
  expect([waived, verdicts, caught.total]).toEqual([[{ code: 'no_shell', count: 1 }], { answered: 1 }, 3]);
  expect(cost.tokens).toBeGreaterThan(60);
});

test('in observe mode it tells what would have been blocked, which cost the agent no words', async () => {
  const { harness, ask } = harnessWith({ project: { mode: 'observe' } });
  await harness.play([{ prompt: 'Go' }, { shell: 'a' }]);
  expect(await ask('stats')).toMatchObject({
    caught: { total: 0 },
    wouldHaveBlocked: [{ code: 'no_shell', count: 1 }],
    cost: { tokens: 30 },
  });
});

test('pruning removes old runs and the copies that only they need, and keeps their counts and receipts', async () => {
  const { harness, runs, ask, age } = harnessWith({ options: { report: { keepRuns: 1 } } });
  for (const name of ['old', 'recent', 'newest'])
    await harness.play([{ outside: { 'draft.txt': name } }, { prompt: 'find' }, { stop: 'Done' }]);
  const [old, recent, newest] = readdirSync(runs).sort();
  write(runs, { [`${old}/receipt.json`]: '{}', 'torn/log.jsonl': '{' });
  const objects = join(runs, '../../git/objects');
  const stored = () => readdirSync(objects, { recursive: true }).filter((path) => path.length > 40);
  for (const path of [
    ...stored().map((each) => join(objects, each)),
    join(runs, old, 'log.jsonl'),
    join(runs, newest, 'log.jsonl'),
  ])
    age(path);
  const before = stored().length;

  expect(await ask('prune', { dryRun: true })).toMatchObject({ removed: 1, kept: 2 });
  expect(existsSync(join(runs, old))).toBe(true);
  await ask('prune');
  expect(readdirSync(runs).sort()).toEqual([recent, newest, 'torn']);
  // The oldest run's tree and its one blob.
  expect(before - stored().length).toBe(2);
  expect(existsSync(join(runs, `../receipts/${old}.json`))).toBe(true);
  expect(await ask('stats')).toMatchObject({ runs: 3, caught: { findings: [{ code: 'stub', count: 3 }] } });
});

test('a state over its cap loses its oldest runs and their files, whatever their age', async () => {
  const { harness, runs, ask } = harnessWith({ options: { report: { maxMegabytes: 1, autoPrune: false } } });
  for (let turn = 0; turn < 8; turn++) {
    harness.write({ 'data.bin': randomBytes(200_000) });
    await harness.play([{ prompt: 'find' }, { stop: 'Done' }]);
  }
  const [before, state, aMinuteAgo] = [readdirSync(runs).sort(), join(runs, '../..'), new Date(Date.now() - 60_000)];
  for (const { path } of filesUnder(join(state, 'git'))) utimesSync(path, aMinuteAgo, aMinuteAgo);
  await ask('prune');
  const left = readdirSync(runs).sort();
  expect(left).toEqual(before.slice(-3));
  expect(bytesOf(filesUnder(state))).toBeLessThan(2 ** 20);
  const workspace = new Workspace(harness.project.root);
  expect(workspace.has(`${(await harness.run()).state.base}:data.bin`)).toBe(true);
  expect(await ask('stats')).toMatchObject({ runs: 8 });
});

test('a turn that fills the state prunes it', async () => {
  const { harness, runs } = harnessWith({ options: { report: { maxMegabytes: 0.1 } } });
  for (let turn = 0; turn < 12; turn++) {
    rmSync(join(runs, '../measured.json'), { force: true });
    await harness.play([{ prompt: 'find' }, { stop: 'Done' }]);
  }
  expect(readdirSync(runs).length).toBeLessThan(8);
});

test.for([true, false])('with autoPrune %s, a command prunes from the second day on', async (autoPrune) => {
  const { harness, runs, age } = harnessWith({ options: { report: { keepRuns: 1, autoPrune } } });
  const finish = async () => (await harness.govern('Go', {}, 'Verification')).close();
  await finish();
  const [first] = readdirSync(runs);
  age(join(runs, first, 'log.jsonl'));
  await finish();
  expect(existsSync(join(runs, first))).toBe(true);
  if (autoPrune) age(join(runs, '../pruned-by-cli'));
  await finish();
  expect(existsSync(join(runs, first))).toBe(!autoPrune);
});
