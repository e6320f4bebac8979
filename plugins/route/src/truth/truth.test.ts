import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { choicesOf } from '@keelson/contracts/choices';
import { RouteScoreBreakdown } from '@keelson/contracts/route';
import { describe, expect, test } from 'vitest';
import { DBA, make, PLANS, planFor, team } from '../../test/team.ts';
import { CapabilityInvocationTruthPacket, DegradedModePacket } from '../packets.ts';
import { isCallOf } from './calls.ts';

const SLOW = 'Speed up the slow database queries';
const skill = { uses: { kind: 'skill', name: 'pack:explain-plans' } };
const stateOf = (run, wanted) =>
  run.packet(CapabilityInvocationTruthPacket).families.find(({ family }) => family === wanted);

describe('a selected skill', () => {
  test.each([
    ['invoked', skill, 'ok'],
    ['blocked', skill, 'failed'],
    ['host_visible_observed', skill, null],
    ['applied', { kind: 'read', paths: ['/somewhere/explain-plans.md'] }, 'ok'],
    ['selected_not_invoked', { kind: 'shell', command: 'echo "I used explain-plans"' }, 'ok'],
  ])('is %s', async (state, call, outcome) => {
    const { harness, prompt, use, finish } = team([DBA, PLANS]);
    await prompt(SLOW);
    await use(call, outcome);
    const run = await finish();
    const { evidence, ...family } = stateOf(run, 'skill');
    expect(family).toMatchObject({ state, names: ['explain-plans'] });
    const requested = (await harness.call('route calls')).output.requests.map(({ name }) => name);
    expect(requested.includes('explain-plans')).toBe(state === 'selected_not_invoked');
    expect(evidence.map((seq) => run.entries().find((entry) => entry.seq === seq).type)).toEqual(
      state === 'selected_not_invoked' ? [] : ['action'],
    );
    expect(stateOf(run, 'mcp').state).toBe('unavailable');
  });
});

test('coverage passes only when all that was selected was called', async () => {
  const { harness, prompt, use, finish } = team([DBA, PLANS]);
  for (const [session, calls, status] of [
    ['one', [skill], 'partial'],
    ['both', [skill, { uses: DBA }], 'pass'],
  ]) {
    await prompt(SLOW, session);
    for (const call of calls) await use(call, 'ok', { session });
    await finish({}, session);
    expect((await harness.call('route calls', {}, session)).output.realInvocationCoverage).toEqual({ status });
  }
});

test.each([
  ['npm run lint && pnpm test', true],
  ['cd a; make lint', true],
  ['git commit -m "npm run lint"', false],
  ['npm run lint:fix', false],
])('%j runs the script lint: %s', (text, runs) =>
  expect(isCallOf({ text }, { kind: 'script', name: 'lint' })).toBe(runs),
);

describe('degraded mode', () => {
  test('is announced for work that nothing owns, and waits for acceptance where no check exists', async () => {
    const { prompt, finish } = team([DBA]);
    await prompt('Plan a holiday trip to Lisbon');
    const run = await finish({ 'trip.md': 'Day one\n' });
    expect(run.packet(DegradedModePacket)).toMatchObject({
      degradationReason: 'no_matching_owner',
      publicReadinessState: 'internal-ready',
      humanAcceptanceRequired: true,
    });
    expect(run.entries().find(({ type }) => type === 'notice').text.text).toMatch(
      /travel.*Thinking, Execution, Review, Verification/,
    );
    expect(choicesOf(run)).toMatchObject([{ id: 'route.degraded', deferred: true }]);
    await run.contribute({ answers: [{ choice: 'route.degraded', option: 'accept', via: 'command' }] });
    expect(run.state.packets[DegradedModePacket.id]).toMatchObject({ origin: 'human', data: { accepted: true } });
  });

  test.each([
    ['code, whatever it is about', 'Cheaper flights first', { 'sort.ts': '1' }],
    ['notes on the work', 'Jot down a memo of the meeting agenda', { 'notes.md': '1' }],
    ['a vague request', 'make it nicer', { 'README.md': '1' }],
    ['a turn that changed nothing', 'Plan a holiday trip to Lisbon', {}],
  ])('is not for %s', async (_, text, changes) => {
    const { prompt, finish } = team([DBA]);
    await prompt(text);
    expect((await finish(changes)).state.degraded).toEqual([]);
  });

  test('follows a selected tool that failed, and asks nothing where checks exist', async () => {
    const { prompt, use, finish } = team([DBA, PLANS], { project: { checks: ['npm test'] } });
    await prompt(SLOW);
    await use(skill, 'failed');
    const run = await finish({ 'a.sql': '1' });
    expect(run.packet(DegradedModePacket)).toMatchObject({
      degradationReason: 'tool_limitation',
      humanAcceptanceRequired: false,
    });
    expect(choicesOf(run)).toEqual([]);
  });

  test('follows a selected owner whose call was refused', async () => {
    const refuser = {
      name: 'refuser',
      object: { 'tool.before': () => ({ code: 'no', message: 'No.', repairAction: 'None.' }) },
    };
    const { prompt, use, finish } = team([DBA], { plugins: [refuser] });
    await prompt(SLOW);
    await use({ uses: DBA }, null);
    expect((await finish({ 'a.sql': '1' })).packet(DegradedModePacket).degradationReason).toBe('permission_blocked');
  });
});

describe('where larger work must be dispatched', () => {
  const setup = { options: { route: { dispatch: true } }, packets: [planFor(SLOW, ['a', 'b', 'c', 'd'])] };

  test.each([
    [[], ['not_dispatched']],
    [[{ uses: DBA }], []],
  ])('the calls %j give the findings %j', async (calls, codes) => {
    const { prompt, use, finish } = team([DBA], setup);
    await prompt(SLOW);
    for (const call of calls) await use(call);
    expect((await finish({ a: '1' })).state.findings.map(({ finding }) => finding.code)).toEqual(codes);
  });

  test('a host without the subagent is degraded, and not blocked', async () => {
    const { prompt, finish } = team([], setup);
    await prompt(SLOW);
    const run = await finish({ a: '1' });
    expect([run.state.findings, run.packet(DegradedModePacket).degradationReason]).toEqual([[], 'tool_limitation']);
  });
});

describe('a probe', () => {
  const TASK = 'Get the weather forecast for Oslo';
  const withServer = (args) =>
    team([make('mcp', 'skies')], {
      inventory: { launch: async () => ({ command: process.execPath, args, env: { SKIES_KEY: 'hunter2-hunter2' } }) },
    });

  test('of a real server teaches route what the server does, and keeps no credential', async () => {
    const { harness, prompt, packet } = withServer([fileURLToPath(new URL('../../test/server.mjs', import.meta.url))]);
    expect((await harness.call('route', { task: TASK })).output.gap).not.toBeNull();
    const { output } = await harness.call('route probe', { all: true, timeout: 60 });
    expect(output.probes).toMatchObject([
      { status: 'passed', detail: 'skies answered, with 1 tool', tools: [{ name: 'forecast' }] },
    ]);
    const history = join(harness.project.root, '.keelson/state/route/history.jsonl');
    expect(readFileSync(history, 'utf8')).not.toContain('hunter2');
    expect(harness.git('status', '--porcelain')).toBe('');

    appendFileSync(history, '\n{"v":1,"type":"pro');
    await prompt(TASK);
    expect((await packet(RouteScoreBreakdown)).dimensions).toContainEqual(
      expect.objectContaining({ name: 'dependencyFit', score: 100 }),
    );
  });

  test.each([
    ['exits', 'process.exit(1)', 60, /closed/i],
    ['never answers', 'process.stdin.resume()', 1, /no answer within 1 s/],
  ])('fails for a server that %s', async (_, code, timeout, detail) => {
    const { output, exitCode } = await withServer(['-e', code]).harness.call('route probe', {
      names: ['skies'],
      timeout,
    });
    expect([output.probes[0].status, exitCode]).toEqual(['failed', 1]);
    expect(output.probes[0].detail).toMatch(detail);
  });

  test('of a script fails when its runner is missing, and an unknown name is an error', async () => {
    const dependencies = async () => [{ name: 'make', band: 'blocked_for_execution' }];
    const { harness } = team([make('script', 'docs', '', { path: 'Makefile' })], { inventory: { dependencies } });
    expect((await harness.call('route probe', { names: ['docs'] })).output.probes[0].detail).toBe(
      'make is not on PATH',
    );
    await expect(harness.call('route probe', { names: ['nope'] })).rejects.toThrow(/is named nope/);
  });
});
