import { EvolutionWritebackPacket } from '@keelson/contracts/evolution';
import { ReviewPacket } from '@keelson/contracts/review';
import { type Plan, PlanPacket } from '@keelson/contracts/spine';
import { definePlugin, packet } from '@keelson/plugin-kit';
import type { Files, HarnessSetup } from '@keelson/plugin-kit/testing';
import { Workspace } from '@keelson/workspace';
import { expect, test } from 'vitest';
import { ADD, CHECK, project } from '../../test/projects.ts';
import { factsOf } from './facts.ts';
import { publicReadiness } from './scores.ts';

interface Twist extends Pick<HarnessSetup, 'options'> {
  plan?: Partial<Plan>;
  changes?: Files;
  reviewed?: string[];
  contributes?: object;
  noWriteback?: boolean;
}

/** A run that is public-ready, but for its twist. */
async function finished({ plan, changes = {}, reviewed, contributes, noWriteback, options }: Twist = {}) {
  const all = { 'add.js': `// Adds.\n${ADD}`, ...changes };
  const criteria = [{ text: 'adds', check: CHECK }];
  const packets = [
    packet(
      PlanPacket,
      { outcome: 'Sums are right', criteria, files: [], nonGoals: ['Leave lib/ alone'], ...plan },
      'asserted',
    ),
    packet(ReviewPacket, { upstream: [], filesReviewed: reviewed ?? Object.keys(all), findings: [] }),
    packet(EvolutionWritebackPacket, { writebackDecision: 'none-with-reason', reason: '', nextRunReuseKey: '' }),
  ].slice(0, noWriteback ? -1 : undefined);
  const other = definePlugin({ name: 'other', contribute: { Review: () => contributes } });
  const harness = project({ packets, options }, [other]);
  const run = await harness.govern('Comment the code', all);
  return { harness, ready: publicReadiness(factsOf(run, new Workspace(harness.project.root), run.state.closed?.tree)) };
}

const codes = (ready: unknown) => (ready as { blockers: { code: string }[] }).blockers.map(({ code }) => code);
const warns = (text: string) => ({ 'add.js': `console.error(${JSON.stringify(text)});\n${ADD}` });
const finding = (severity: string) => ({ findings: [{ code: 'smell', severity, message: 'It smells.' }] });

test('a planned, reviewed and verified run is public-ready, until a file changes', async () => {
  const { harness, ready } = await finished();
  expect(ready).toMatchObject({ publicReady: true, intentAmplificationScore: 100, publicReadyScore: 100 });
  expect((await harness.call('ready')).exitCode).toBe(0);
  harness.write({ 'add.js': ADD });
  const later = await harness.call('ready');
  expect({ exitCode: later.exitCode, codes: codes(later.output) }).toEqual({
    exitCode: 1,
    codes: ['no_fresh_evidence'],
  });
});

test.each<[string, Twist, number, number, string[]]>([
  ['a broken non-goal', { changes: { 'lib/notes.txt': '' } }, 80, 100, ['intent_score']],
  ['an open question', { plan: { unknowns: ['Which currency?'] } }, 80, 100, ['intent_score']],
  ['a file that was not reviewed', { reviewed: [] }, 100, 85, ['readiness_score']],
  ['an open medium finding', { contributes: finding('medium') }, 100, 80, ['readiness_score']],
  [
    'an unclassified warning',
    { changes: warns('WARNING: odd ledger') },
    100,
    85,
    ['readiness_score', 'unclassified_warnings'],
  ],
  ['a blocking warning', { changes: warns('warning: data race') }, 100, 100, ['blocking_warnings']],
  ['no writeback decision', { noWriteback: true }, 100, 100, ['no_writeback_decision']],
  ['a degraded plugin', { contributes: { degraded: 'No skeptic ran.' } }, 100, 100, ['degraded']],
  [
    'nothing, once the project has classified its warning',
    {
      changes: warns('WARNING: odd ledger'),
      options: { verify: { warnings: [{ match: 'odd ledger', class: 'EXPECTED_WARNING' }] } },
    },
    100,
    100,
    [],
  ],
])('public-ready is lost to %s', async (_, twist, intent, readiness, blockers) => {
  const { ready } = await finished(twist);
  expect(codes(ready)).toEqual(blockers);
  expect(ready).toMatchObject({
    publicReady: blockers.length === 0,
    intentAmplificationScore: intent,
    publicReadyScore: readiness,
  });
});

test('a high finding leaves a block standing', async () => {
  const { ready } = await finished({ contributes: finding('high') });
  expect(codes(ready)).toEqual(expect.arrayContaining(['open_findings', 'open_block', 'goal_not_done']));
});

test('a criterion without a check is met only when a person confirms it', async () => {
  const { harness, ready } = await finished({
    plan: { criteria: [{ text: 'adds', check: CHECK }, { text: 'reads well' }] },
  });
  expect(codes(ready)).toEqual(['intent_score', 'readiness_score', 'goal_not_done']);
  expect((await harness.call('ready')).text()).toContain('keelson confirm 2');

  await harness.play([{ prompt: 'Hello' }]);
  await expect(harness.call('confirm', { criterion: 2, reason: 'Trust me' }, 'session')).rejects.toThrow();
  await expect(harness.call('confirm', { criterion: 1, reason: 'It has a check' })).rejects.toThrow(/no criterion 1/);
  await harness.call('confirm', { criterion: 2, reason: 'I read it' });
  expect((await harness.call('ready')).output).toMatchObject({
    publicReady: true,
    userGoalDone: true,
    criteria: [{}, { status: 'met', confirmed: 'I read it' }],
  });
});
