import { expect, test } from 'vitest';
import { timelineOf } from './timeline.ts';

const log = (...rows) =>
  rows.map(([seconds, type, fields]) => ({ at: new Date(seconds * 1000).toISOString(), type, ...fields }));

test("Execution covers the agent's own work, and the hour that the user was away does not count", () => {
  const { durationMs, stages } = timelineOf(
    log(
      [0, 'run.opened'],
      [0, 'action', { action: 'prompt' }],
      [2, 'action', { action: 'tool.before' }],
      [10, 'action', { action: 'stop' }],
      [3610, 'stage.returned', { stage: 'Critical' }],
      [3610, 'action', { action: 'prompt' }],
      [3615, 'stage.entered', { stage: 'Execution' }],
      [3616, 'stage.ended', { stage: 'Execution', status: 'passed' }],
      [3617, 'run.closed'],
      [9000, 'action', { action: 'session.end' }],
    ),
    [],
  );
  expect(durationMs).toBe(17_000);
  expect(stages[3]).toEqual({ name: 'Execution', spans: [{ start: 2_000, end: 16_000, status: 'passed' }] });
});
