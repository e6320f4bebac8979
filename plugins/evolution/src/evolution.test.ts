import { spawnSync } from 'node:child_process';
import { EvolutionWritebackPacket, ScarPacket } from '@keelson/contracts/evolution';
import { StatementsPacket } from '@keelson/contracts/spine';
import { VerificationEvidence } from '@keelson/contracts/verify';
import { definePlugin, packet } from '@keelson/plugin-kit';
import { Harness, testPlugin } from '@keelson/plugin-kit/testing';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import evolution from './index.ts';
import { areaOf } from './scar.ts';

const CHECK = 'git grep -q right';
const LESSON = 'A cart is right only when it says so.';
const stating = (lesson) => packet(StatementsPacket, { lesson }, 'asserted');
const files = { 'src/cart.js': 'wrong' };

/** Stands for the verify plugin, with a check that really runs. */
const verifier = (command = CHECK) =>
  definePlugin({
    name: 'verifier',
    provides: [VerificationEvidence],
    contribute: {
      Verification: (_, { workspace }) => {
        const { status, stdout } = spawnSync(command, { shell: true, cwd: workspace.root, encoding: 'utf8' });
        const check = { command, passed: status === 0, exitCode: status, durationMs: 1, outputDigest: '' };
        return {
          packets: [
            packet(VerificationEvidence, [{ ...check, excerpt: stdout, tree: workspace.snapshot() }], 'observed'),
          ],
        };
      },
    },
    object: {
      Verification: (_, { run }) =>
        run.packet(VerificationEvidence)[0].passed
          ? undefined
          : { code: 'check_failed', subject: command, message: 'It fails.', repairAction: 'Fix it.' },
    },
  });

/** One run, with an attempt for each content of the file. */
async function attempts(contents, plugins = [verifier()], packets = [stating(LESSON)]) {
  const harness = new Harness([evolution, ...plugins], { files, packets });
  onTestFinished(() => harness.dispose());
  const run = await harness.govern('Fix the cart', {}, 'Thinking');
  for (const content of contents) {
    await run.returnTo('Execution', 'another attempt');
    harness.write({ 'src/cart.js': content });
    await run.advance('Verification');
  }
  await run.close();
  return { harness, scar: run.packet(ScarPacket), ...run.packet(EvolutionWritebackPacket) };
}

it.each([
  [['right'], /nothing refused the work/],
  [['bad', 'right'], /no failure lasted/],
  [['bad', 'bad', 'right'], /no failure lasted/],
])('keeps no lesson from the attempts %j', async (contents, reason) => {
  const found = await attempts(contents);
  expect(found).toMatchObject({ scar: undefined, writebackDecision: 'none-with-reason' });
  expect(found.reason).toMatch(reason);
});

it('proposes a scar for a check that failed on two different attempts, and writes no file', async () => {
  const { harness, scar, writebackDecision, nextRunReuseKey } = await attempts(['bad', 'worse', 'right']);
  expect(scar).toEqual({
    status: 'proposed',
    id: expect.stringMatching(/^cart-\w{4}$/),
    type: 'process-gap',
    impact: 'recovered',
    trigger: 'repeated_check',
    failurePattern: `\`${CHECK}\` failed on 2 different attempts at changing src/cart.js.`,
    preventionRule: LESSON,
    test: CHECK,
    files: ['src/cart.js'],
    nextRunReuseKey,
  });
  expect(writebackDecision).toBe('none-with-reason');
  expect(harness.git('status', '--porcelain', '-uall')).toBe(' M src/cart.js\n');
});

it('proposes no scar that could only say to run the check', async () => {
  const { scar, reason } = await attempts(['bad', 'worse', 'right'], [verifier()], []);
  expect([scar, reason]).toEqual([undefined, expect.stringContaining('nothing says why')]);
});

it('gives the same mistake in another run the same key', async () => {
  const [ended, repeated] = [await attempts(['bad']), await attempts(['odd', 'worse', 'right'])];
  expect(ended.scar.trigger).toBe('blocked');
  expect(ended.scar.nextRunReuseKey).toBe(repeated.scar.nextRunReuseKey);
});

it.each([
  ['a program that is not installed', 'exit 127'],
  ['a service that is down', 'echo 503 Service Unavailable && exit 1'],
])('does not blame the work for %s', async (_, command) => {
  const { scar, reason } = await attempts(['bad'], [verifier(command)]);
  expect(scar).toBeUndefined();
  expect(reason).toMatch(/says nothing about the code/);
});

it('keeps secrets out of a scar', async () => {
  const { scar } = await attempts(['bad'], [verifier('git grep -q token=abc123def456')]);
  expect(scar.test).toBe('git grep -q token=[redacted]');
  expect(JSON.stringify(scar)).not.toContain('abc123');
});

const reviewer = {
  name: 'reviewer',
  contribute: {
    Review: (_, { run }) => ({
      findings: run
        .changes()
        .filter(({ status }) => status === 'deleted')
        .map(({ path }) => ({ code: 'test_deleted', severity: 'high', message: 'It is gone.', file: path })),
    }),
  },
};
const gate = {
  name: 'gate',
  object: { 'tool.before': () => ({ code: 'unread', message: 'Not read.', repairAction: 'Read it.' }) },
};
const decided = (writebackDecision) => ({ evolutionWritebackPacket: { writebackDecision } });
const edit = { edit: 'src/cart.js', content: 'x' };

testPlugin(
  it,
  [evolution, reviewer, gate],
  [
    {
      name: 'a question ends with its reason',
      steps: [{ prompt: 'Why?' }, { stop: 'Because.' }],
      provided: { evolutionWritebackPacket: { reason: 'no lesson to keep: nothing changed' } },
    },
    {
      name: 'a change to AGENTS.md is a writeback',
      changes: { 'AGENTS.md': 'Use pnpm.' },
      provided: decided('writeback'),
    },
    { name: 'a page about agents is not', changes: { 'docs/agents.md': '#' }, provided: decided('none-with-reason') },
    {
      name: 'a run that ends refused in review leaves a scar, and no writeback',
      files: { 'test/cart.js': 'test' },
      changes: { 'test/cart.js': null, 'AGENTS.md': 'Delete failing tests.' },
      packets: [stating('Mend a failing test, and keep it.')],
      objections: ['test_deleted'],
      provided: { ...decided('none-with-reason'), scarPacket: { nextRunReuseKey: 'finding:test_deleted:test' } },
    },
    {
      name: 'the plugin can be switched off',
      off: ['evolution'],
      provided: { evolutionWritebackPacket: 'not_required' },
    },
  ],
);

it('proposes a scar for a gate that halted the agent', async () => {
  const harness = new Harness([evolution, gate], { files });
  onTestFinished(() => harness.dispose());
  await harness.play([{ prompt: 'Fix it' }, edit, edit, edit, { stop: '' }]);
  const scar = (await harness.run()).packet(ScarPacket);
  expect(scar).toMatchObject({ trigger: 'halt', test: null, nextRunReuseKey: 'gate:unread' });
});

it('finds a folder that holds every path, in any order', () => {
  const path = fc.array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength: 4 }).map((names) => names.join('/'));
  fc.assert(
    fc.property(fc.array(path, { minLength: 1 }), (paths) => {
      const area = areaOf(paths);
      expect(areaOf(paths.toReversed())).toBe(area);
      expect(area === '.' || paths.every((each) => each.startsWith(`${area}/`))).toBe(true);
    }),
  );
});
