import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { PlanPacket } from '@keelson/contracts/spine';
import { VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import { definePlugin, packet, textOf } from '@keelson/plugin-kit';
import { Harness } from '@keelson/plugin-kit/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { withTranslations } from '#rig/languages.ts';
import notices from './index.ts';

withTranslations();

/** Stands for the verify plugin. `failed` is undefined where no check runs. */
const verifier = (failed, verdict = failed ? 'failed' : 'verified') =>
  definePlugin({
    name: 'verifier',
    provides: [VerificationEvidence, VerificationPacket],
    contribute: {
      Verification: (_, { run }) => {
        const counts = { passed: 12 - failed, failed, skipped: 0 };
        const check = { command: 'npm test', passed: !failed, exitCode: failed, counts };
        const evidence = failed === undefined ? [] : [{ ...check, durationMs: 1, outputDigest: '', tree: '' }];
        const outcome = { grade: 'smoke', criteria: [], userGoalDone: false };
        return {
          packets: [
            packet(VerificationEvidence, evidence, 'observed'),
            packet(VerificationPacket, { ...outcome, verdict: run.changes().length > 0 ? verdict : 'answered' }),
          ],
        };
      },
    },
    object: {
      Verification: () => (failed ? { code: 'check_failed', message: '`npm test` fails.', repairAction: 'Fix' } : []),
    },
  });

const finder = (severity) => ({
  name: 'finder',
  contribute: {
    Review: () => ({ findings: [{ code: 'test_skipped', severity, message: 'A test is skipped', file: 'cart.js' }] }),
  },
});

const PLAN = packet(PlanPacket, {
  outcome: 'Totals are rounded to cents',
  criteria: [{ text: 'No total has three decimals' }],
  files: [{ path: 'cart.js', why: 'It sums' }],
});

function project(plugins, setup = {}) {
  const harness = new Harness([notices, ...plugins], { files: { 'cart.js': '1' }, env: { LC_ALL: 'C' }, ...setup });
  onTestFinished(() => harness.dispose());
  return harness;
}

const told = (run) => run.entries().flatMap((entry) => (entry.type === 'notice' ? [textOf(entry.text)] : []));
const heard = async (harness, steps) => (await harness.play(steps)).flatMap((decision) => decision.notices);
const fix = (prompt) => [{ prompt }, { edit: 'cart.js' }, { stop: 'Done' }];

describe('without a plan', () => {
  it('says nothing about a question', async () => {
    expect(await heard(project([verifier(0)]), [{ prompt: 'How does the cart work?' }, { stop: 'So.' }])).toEqual([]);
  });

  it.each([
    ['Fix the total of the cart', 'Done and verified. Changed cart.js. `npm test` passed (12 tests).'],
    ['修复购物车的总价', '已完成并通过验证。已修改 cart.js。`npm test` 已通过（12 个测试）。'],
    ['カートの合計を直して', '完了（検証済み）。cart.js を変更しました。`npm test` は成功しました（テスト 12 件）。'],
    ['장바구니 합계를 고쳐 줘', '완료 및 검증됨. 변경한 파일: cart.js. `npm test` 통과(테스트 12개).'],
  ])('gives one line for the small fix %j', async (prompt, line) => {
    expect(await heard(project([verifier(0)]), fix(prompt))).toEqual([line]);
  });

  it('does not say "verified" when no check was needed', async () => {
    expect(await heard(project([verifier()]), fix('Reword it'))).toEqual(['Done. Changed cart.js. No check was run.']);
  });

  it('does not hide a finding behind the short form', async () => {
    const [closure] = await heard(project([verifier(0), finder('medium')]), fix('Fix the total'));
    expect(closure).toContain('In cart.js: A test is skipped.');
  });

  it('says so when nothing verified the change', async () => {
    expect(await heard(project([]), fix('Fix the total'))).toEqual([
      'Changed, but not verified: Fix the total\n- Changed cart.js.\n- No check was run.\n- Next: try the change yourself before you commit.',
    ]);
  });
});

describe('with a plan', () => {
  it('tells the start, what was found, the route and the closure', async () => {
    const run = await project([verifier(0)], { packets: [PLAN] }).govern('Round', { 'cart.js': '2', 'round.js': '' });
    expect(told(run)).toEqual([
      'Starting: Totals are rounded to cents\n- Done when: No total has three decimals.',
      'Looked through the project first.',
      'Route: the agent does the work itself.\n- Planned to change: cart.js.',
      'Done and verified: Totals are rounded to cents\n- Changed cart.js and round.js (new).\n- `npm test` passed (12 tests).\n- Next: read the diff, then commit.',
    ]);
  });

  it('tells a blocker once, however often it comes back', async () => {
    const run = await project([verifier(2)], { packets: [PLAN] }).govern('Round', { 'cart.js': '2' }, 'Verification');
    await run.returnTo('Critical', 'again');
    await run.advance('Verification');
    await run.close();
    expect(told(run).slice(3)).toEqual([
      'The change did not pass verification.\n- `npm test` fails.',
      'Not done: Totals are rounded to cents\n- Changed cart.js.\n- `npm test` failed (2 of 12 tests).\n- Next: find out why `npm test` fails, then try again.',
    ]);
  });

  it('names the finding that refused the change, and how to accept it', async () => {
    const run = await project([finder('high')], { packets: [PLAN] }).govern('Round', { 'cart.js': '2' });
    expect(told(run).at(-1)).toContain(
      '- Reason: cart.js: A test is skipped. Next: correct that, or accept it with `keelson waive test_skipped`.',
    );
  });

  it('gives the reason for a partial end', async () => {
    const run = await project([], { packets: [PLAN] }).govern('Round', { 'cart.js': '2' }, 'Execution');
    await run.close({ verdict: 'partial', reason: 'the tax table is missing' });
    expect(told(run).at(-1)).toMatch(/^Partly done: .*Reason: the tax table is missing\. Next: keep/s);
  });
});

describe('in a copy', () => {
  const order = packet(WorkOrderPacket, { exec: 'worker', checks: ['npm test'] });

  async function work(plugins, changes) {
    const harness = project(plugins, { packets: [order] });
    const { output: runs } = await harness.call('harness-runs');
    const run = await runs.open({ request: 'Round the total', workdir: harness.project.root });
    await run.advance('Thinking');
    harness.write(changes);
    await run.advance('Verification');
    await run.close();
    return told(run).at(-1);
  }

  it("says that a failed run left the user's files alone", async () => {
    expect(await work([verifier(1)], { 'cart.js': '2' })).toContain('Your files are as they were');
  });

  it('closes a run whose worker changed nothing', async () => {
    expect(await work([verifier(1)], {})).toMatch(/^Not done: Round the total\n- No file changed\./);
  });
});
