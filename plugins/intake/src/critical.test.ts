import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { IntentPacket, TaskClassification } from '@keelson/contracts/intake';
import { PlanPacket } from '@keelson/contracts/spine';
import { definePlugin, packet } from '@keelson/plugin-kit';
import { Harness, testPlugin } from '@keelson/plugin-kit/testing';
import { pathWithin } from '@keelson/workspace';
import { expect, onTestFinished, test } from 'vitest';
import intake from './index.ts';

/** Stands for the gates and the spine: it reports edits, and takes a plan or a work order. */
const spine = definePlugin({
  name: 'a-spine',
  provides: [PlanPacket, WorkOrderPacket],
  contribute: {
    prompt: () => ({ touched: [] }),
    'tool.after': ({ call }, { project }) => ({ touched: call.paths.map((path) => pathWithin(project.root, path)) }),
  },
  operations: [
    {
      name: 'again',
      summary: '',
      async run({ plan, order, request }, { runs }) {
        const run = request ? await runs.open({ request }) : runs.current();
        if (plan) await run.contribute({ packets: [packet(PlanPacket, plan, 'asserted')] });
        if (order) await run.contribute({ packets: [packet(WorkOrderPacket, order, 'human')] });
        await run.returnTo('Critical', 'test');
        await run.advance('Critical');
        return { ...run.packet(IntentPacket), ...run.packet(TaskClassification) };
      },
    },
  ],
});

async function after(steps, input = {}) {
  const harness = new Harness([intake, spine]);
  onTestFinished(() => harness.dispose());
  const decisions = await harness.play(steps);
  expect(decisions.flatMap(({ context, notices }) => [...context, ...notices])).toEqual([]);
  return (await harness.call('again', input, 'session')).output;
}

const plan = { outcome: 'Rows are sorted', criteria: [{ text: 'Tests pass', check: 'npm test' }], files: [] };

testPlugin(
  test,
  [intake, spine],
  [
    {
      name: "intent comes from the user's words",
      steps: [{ prompt: "Sort the rows. Empty rows must come last. Don't touch the header." }],
      provided: {
        intentPacket: {
          successCriteria: [{ text: 'Empty rows must come last.', check: undefined }],
          nonGoals: ["Don't touch the header."],
          source: 'request',
        },
      },
    },
    {
      name: 'a question has no criteria',
      steps: [{ prompt: 'How are rows sorted?' }],
      provided: { intentPacket: { realIntent: 'How are rows sorted?', successCriteria: [] } },
    },
  ],
);

test('a fast run that wrote becomes standard', async () => {
  const { path, reasons } = await after([{ prompt: 'Why is it slow?' }, { edit: 'src/a.ts' }]);
  expect([path, reasons[0]]).toEqual(['standard_path', 'changed src/a.ts']);
});

test('a run that touched a sensitive path becomes regulated', async () => {
  const steps = [{ prompt: 'Fix the typo' }, { edit: 'a.ts' }, { edit: '.github/workflows/ci.yml' }];
  expect((await after(steps)).path).toBe('regulated_path');
});

test('the plan gives the intent, and its files can make the run regulated', async () => {
  const files = [{ path: 'src/auth/session.ts', why: 'sorts' }];
  expect(await after([{ prompt: 'How are rows sorted?' }], { plan: { ...plan, files } })).toMatchObject({
    realIntent: 'Rows are sorted',
    successCriteria: plan.criteria,
    source: 'plan',
    path: 'regulated_path',
  });
});

test('a task from the command line is work however it is worded, and its checks are its criteria', async () => {
  const input = { request: 'Why is add() wrong?', order: { exec: 'worker', checks: ['npm test'] } };
  expect(await after([], input)).toMatchObject({ path: 'standard_path', successCriteria: [{ check: 'npm test' }] });
});

test.each(['go ahead', '继续', 'what is a nonce?'])('%j continues the open run', async (prompt) => {
  expect(await after([{ prompt: 'Add OAuth login' }, { prompt }])).toMatchObject({
    realIntent: 'Add OAuth login',
    path: 'regulated_path',
  });
});

test('a go-ahead takes up what the last answer was about', async () => {
  const steps = [{ prompt: 'How would you fix the SQL injection?' }, { stop: 'With parameters.' }, { prompt: 'do it' }];
  expect(await after(steps)).toMatchObject({
    realIntent: 'do it (How would you fix the SQL injection?)',
    path: 'regulated_path',
  });
});

test('a new request replaces a regulated one that changed nothing', async () => {
  expect(await after([{ prompt: 'Add OAuth login' }, { prompt: 'Fix the README instead' }])).toMatchObject({
    realIntent: 'Fix the README instead',
    path: 'standard_path',
  });
});

test('a correction amends a regulated request, and does not replace it', async () => {
  const steps = [{ prompt: 'Add OAuth login.' }, { prompt: 'No, use GitHub.' }];
  expect(await after(steps)).toMatchObject({ realIntent: 'Add OAuth login. No, use GitHub.', path: 'regulated_path' });
});

test('a new request adds to one that is under way', async () => {
  const steps = [{ prompt: 'Add OAuth login.' }, { edit: 'a.ts' }, { prompt: 'Rename it too.' }];
  expect(await after(steps)).toMatchObject({ realIntent: 'Add OAuth login. Rename it too.', path: 'regulated_path' });
});
