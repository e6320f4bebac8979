import { TaskClassification } from '@keelson/contracts/intake';
import { StatementsPacket } from '@keelson/contracts/spine';
import { packet } from '@keelson/plugin-kit';
import { Harness } from '@keelson/plugin-kit/testing';
import { expect, onTestFinished, test } from 'vitest';
import spine from './index.ts';

const PLAN = {
  outcome: 'Sums are right',
  criteria: [{ text: 'They add up' }],
  files: [{ path: 'a.js', why: 'It sums' }],
};

/** Stands for the other plugins: it notes each edit, objects to a file named `bad.js`, and words the closure. */
const others = {
  name: 'others',
  contribute: {
    Thinking: () => ({ context: ['Mind the rounding.'] }),
    'tool.after': ({ call }, { project }) => ({
      touched: call.paths.map((path) => path.slice(project.root.length + 1).replaceAll('\\', '/')),
    }),
    'run.closed': ({ verdict }) => ({ notices: [`It ended ${verdict}.`] }),
  },
  object: {
    Review: (_, { run }) =>
      run.state.touched?.some(({ path }) => path === 'bad.js')
        ? { code: 'bad', message: 'It is bad.', repairAction: 'Mend it.' }
        : undefined,
  },
};

async function session(...edits) {
  const classified = { path: 'standard_path', flow: 'E', language: 'en', fanOut: false, reasons: [] };
  const harness = new Harness([spine, others], { packets: [packet(TaskClassification, classified)] });
  onTestFinished(() => harness.dispose());
  await harness.play([{ prompt: 'Fix the sums' }, ...edits.map((edit) => ({ edit }))]);
  return {
    harness,
    call: (name, input = {}) => harness.call(name, input, 'session'),
    stop: async () => (await harness.play([{ stop: 'Done.' }]))[0],
  };
}

test('a plan is answered with what Thinking says of it, and survives compaction', async () => {
  const { harness, call } = await session();
  expect((await call('plan', PLAN)).output).toMatchObject({
    accepted: true,
    brief: expect.stringContaining('Mind the rounding.'),
  });
  const where = { host: 'test', session: 'session', cwd: harness.project.root };
  const { context } = await harness.handle({ ...where, type: 'session.start', source: 'compact' });
  expect(context.join()).toMatch(/Sums are right.*Its plan stands/s);
});

test('a block leaves the run open, until it is closed as partly done', async () => {
  const { harness, call } = await session('bad.js');
  const refused = await call('finish', { kind: 'fix' });
  expect([refused.exitCode, refused.output.closed, refused.text()]).toEqual([
    1,
    false,
    expect.stringContaining('Mend it.'),
  ]);
  await expect(call('finish', { partial: 'a', blocked: 'b' })).rejects.toThrow('not both');
  expect((await call('finish', { partial: 'The rounding is left' })).output).toMatchObject({
    verdict: 'partial',
    reason: 'The rounding is left',
  });
  expect((await harness.run()).packet(StatementsPacket)).toEqual({ kind: 'fix' });
});

test.each([
  [['a.js'], false],
  [['a.js', 'b.js', 'c.js', 'd.js'], true],
  [['src/auth/login.js'], true],
])('after a change to %j, finish derives the first stages again: %s', async (edits, again) => {
  const { harness, call } = await session(...edits);
  await call('finish');
  expect((await harness.run()).state.returns.some(({ stage }) => stage === 'Critical')).toBe(again);
});

test('the user gets the closure as the turn ends, unless its files have changed since', async () => {
  const [kept, changed] = [await session('a.js'), await session('a.js')];
  for (const { call } of [kept, changed]) await call('finish');
  changed.harness.write({ 'a.js': 'later\n' });
  expect((await kept.stop()).notices).toContain('It ended unverified.');
  expect((await kept.stop()).notices).toEqual([]);
  expect((await changed.stop()).notices).toEqual([]);
});
