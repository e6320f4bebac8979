import { spawn } from 'node:child_process';
import { Harness } from '@keelson/plugin-kit/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import telemetry from './index.ts';
import { treeOf } from './spans.ts';

// No sender starts here, so nothing is sent.
vi.mock('node:child_process', async (original) => ({
  ...(await original()),
  spawn: vi.fn(() => ({ on: () => ({ unref() {} }) })),
}));

const ON = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://collector.invalid' };

function harnessWith(env) {
  const harness = new Harness([telemetry], {
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: '', OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: '', ...env },
  });
  onTestFinished(() => harness.dispose());
  spawn.mockClear();
  return harness;
}

test.each([
  [{}, 0],
  [ON, 1],
  [{ ...ON, OTEL_SDK_DISABLED: 'TRUE' }, 0],
  [{ ...ON, OTEL_TRACES_EXPORTER: 'none' }, 0],
])('with %o, a closed run starts %i senders', async (env, count) => {
  await harnessWith(env).play([{ prompt: 'Why?' }, { stop: 'Because.' }]);
  expect(spawn).toHaveBeenCalledTimes(count);
});

test("a run that is closed from the agent's shell is sent by the next stop, once", async () => {
  const harness = harnessWith(ON);
  await harness.play([{ prompt: 'Why?' }]);
  await (await harness.run()).close();
  expect(spawn).not.toHaveBeenCalled();
  await harness.play([{ stop: 'Because.' }, { stop: 'Because.' }]);
  expect(spawn).toHaveBeenCalledTimes(1);
});

test('the second closing of a run holds only the stages that ran again', async () => {
  const run = await harnessWith({}).govern('Do it');
  await run.returnTo('Verification', 'Again');
  await run.advance('Verification');
  await run.close();
  const { children } = treeOf(run.entries(), run.state.closed.at);
  expect(children.map(({ name }) => name)).toEqual(['keelson.stage Verification', 'keelson.stage Evolution']);
});
