import {
  definePlugin,
  Inventory,
  PlanPacket,
  packet,
  provide,
  TaskClassification,
  WorkOrderPacket,
} from '@keelson/plugin-kit';
import { Harness, testPlugin } from '@keelson/plugin-kit/testing';
import { expect, onTestFinished, test } from 'vitest';
import route from './index.ts';

const dba = {
  kind: 'agent',
  name: 'dba',
  description: 'Tunes slow queries.',
  host: 'any',
  scope: 'project',
  path: 'dba.md',
};
const inventory = definePlugin({
  name: 'inventory',
  services: [provide(Inventory, () => ({ capabilities: async () => [dba] }))],
});

const question = packet(TaskClassification, {
  path: 'fast_path',
  flow: 'C',
  language: 'en',
  fanOut: false,
  reasons: [],
});
const order = packet(WorkOrderPacket, { exec: 'worker', checks: ['npm test'] });
const plan = packet(PlanPacket, {
  outcome: 'Rows are sorted',
  criteria: [{ text: 'Sorted' }],
  files: [{ path: 'a.ts', why: 'sorts' }],
  tasks: [
    { id: 'use', subject: 'Use it', files: ['b.ts'], dependsOn: ['sort'], exec: 'other' },
    { id: 'sort', subject: 'Sort', files: ['a.ts'] },
  ],
});

testPlugin(
  test,
  [route, inventory],
  [
    {
      name: 'a question gets no owner and no task',
      packets: [question],
      provided: { dispatchBoard: { owner: null, lanes: [] }, workerTaskPackets: [] },
    },
    {
      name: "the main thread carries one lane under the owner's brief",
      steps: [{ prompt: 'Speed up the slow queries' }],
      provided: {
        routeScoreBreakdown: { owner: { name: 'dba', brief: 'Tunes slow queries. (defined in dba.md)' } },
        dispatchBoard: { carrier: 'main-thread', owner: 'dba', lanes: [{ tasks: ['task'] }] },
        workerTaskPackets: [{ subject: 'Speed up the slow queries' }],
      },
    },
    {
      name: "a plan's tasks are ordered, and a work order's command carries them",
      packets: [plan, order],
      provided: {
        dispatchBoard: { carrier: 'command', lanes: [{ tasks: ['sort', 'use'] }] },
        workerTaskPackets: [
          { id: 'sort', exec: 'worker' },
          { id: 'use', exec: 'other' },
        ],
      },
    },
    {
      name: 'a run that changes files has an owner whatever its words, also with no inventory',
      request: 'make it nicer',
      packets: [order],
      off: ['inventory'],
      provided: { dispatchBoard: { owner: 'implementer' } },
    },
    {
      name: 'a gap is recorded and blocks nothing',
      request: 'Book a flight to Lisbon',
      provided: { capabilityGapPacket: { gapDecision: 'worker_task_only' }, dispatchBoard: { owner: null } },
    },
  ],
);

test('the command explains its choice in three lines', async () => {
  const harness = new Harness([route, inventory]);
  onTestFinished(() => harness.dispose());
  const { output } = await harness.call('route', { task: 'Speed up the slow queries' });
  expect(output.candidates[0]).toMatchObject({ name: 'dba', kind: 'agent' });
  expect(output.gap).toBeNull();
  expect(output.explanation).toEqual([
    'Best: the agent dba (dba.md).',
    'Why: its definition speaks of slow, queries.',
    'Weakest: verificationStrength 20, no check is known.',
  ]);
});
