import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { choicesOf } from '@keelson/contracts/choices';
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { RouteScoreBreakdown } from '@keelson/contracts/route';
import { packet } from '@keelson/plugin-kit';
import { testPlugin } from '@keelson/plugin-kit/testing';
import { describe, expect, test } from 'vitest';
import { classified, DBA, inventoryOf, make, PLANS, planFor, team } from '../test/team.ts';
import route from './index.ts';

const SLOW = 'Speed up the slow database queries';
const order = packet(WorkOrderPacket, { exec: 'worker', checks: ['npm test'] });
const tasks = [
  { id: 'sort', subject: 'Sort', files: ['a.ts'] },
  { id: 'use', subject: 'Use it', files: ['b.ts'], dependsOn: ['sort'], exec: 'other' },
];

testPlugin(
  test,
  [route, inventoryOf([DBA])],
  [
    {
      name: 'a question gets no owner and no task',
      packets: [classified('fast_path')],
      provided: { dispatchBoard: { owner: null, lanes: [] }, workerTaskPackets: [] },
    },
    {
      name: "the main thread carries one lane under the owner's brief",
      steps: [{ prompt: SLOW }],
      provided: {
        routeScoreBreakdown: { owner: { name: 'dba', brief: `${DBA.description} (defined in dba.md)` } },
        dispatchBoard: { carrier: 'main-thread', owner: 'dba', lanes: [{ tasks: ['task'] }] },
        workerTaskPackets: [{ subject: SLOW }],
      },
    },
    {
      name: "each of a plan's tasks is a lane, and a work order's command carries them",
      packets: [planFor('Rows are sorted', ['a.ts'], { tasks }), order],
      provided: {
        dispatchBoard: { carrier: 'command', lanes: [{ tasks: ['sort'] }, { tasks: ['use'] }] },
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
      provided: {
        dispatchBoard: { owner: 'implementer' },
        routeScoreBreakdown: { branching: { state: 'no_branching_choice' } },
      },
    },
    {
      name: 'a gap is recorded and blocks nothing',
      request: 'Book a flight to Lisbon',
      provided: { capabilityGapPacket: { gapDecision: 'worker_task_only' }, dispatchBoard: { owner: null } },
    },
  ],
);

test('the command explains its choice in three lines', async () => {
  const { output } = await team([DBA]).harness.call('route', { task: 'Speed up the slow queries' });
  expect(output).toMatchObject({ gap: null, owner: 'dba' });
  expect(output.explanation).toEqual([
    'Best: the agent dba (dba.md).',
    'Why: its definition speaks of slow, queries, and its field takes in Speed.',
    'Weakest: verificationStrength 20, no check is known.',
  ]);
});

test('the index is stored, follows what is installed, and is made again when damaged', async () => {
  const installed = [make('agent', 'geologist', 'Dates basalt.')];
  const { harness } = team(installed);
  const ownerOf = async (task) => (await harness.call('route', { task })).output.owner;
  expect(await ownerOf('Date the basalt')).toBe('geologist');
  const folder = join(harness.project.home, 'cache/route');
  const [first] = readdirSync(folder);
  installed.push(DBA);
  expect(await ownerOf(SLOW)).toBe('dba');
  writeFileSync(join(folder, first), '{"v":1,"catalogue":{');
  installed.pop();
  expect(await ownerOf('Date the basalt')).toBe('geologist');
});

describe('at a prompt', () => {
  test('the agent hears once of a capability that plainly fits', async () => {
    const { prompt } = team([DBA]);
    expect((await prompt(SLOW)).context).toEqual([expect.stringContaining('agent dba')]);
    expect((await prompt(SLOW)).context).toEqual([]);
  });

  test.each([
    ['a question', SLOW, { packets: [classified('fast_path')] }],
    ['a small fix', 'Fix the slow database query', { packets: [classified('standard_path', { asks: 'fix' })] }],
    ['work for a built-in owner', 'Write unit tests for the parser', {}],
    ['a gap that comes once', 'Book a flight to Lisbon', {}],
    ['a project that has hints off', SLOW, { options: { route: { hints: false } } }],
  ])('%s is told nothing', async (_, text, setup) => {
    expect(await team([DBA], setup).prompt(text)).toEqual({ outcome: 'pass', context: [], notices: [] });
  });
});

describe('a close call between owners', () => {
  const rivals = [DBA, make('agent', 'tuner', 'Tunes slow database queries, schemas and indexes.')];
  const FOUR = ['a.ts', 'b.ts', 'c.ts', 'd.ts'];
  // From another host and with no check, each scores between 70 and 84.
  const setUp = async (path, files, setup = {}, installed = rivals) => {
    const us = team(
      installed.map((each) => ({ ...each, host: 'codex' })),
      { packets: [classified(path), planFor(SLOW, files)], ...setup },
    );
    await us.prompt(SLOW);
    return { ...us, asked: choicesOf(await us.harness.run()), route: await us.packet(RouteScoreBreakdown) };
  };

  test.each([
    ['ordinary work', 'standard_path', FOUR, {}],
    ['a small regulated change', 'regulated_path', ['a.ts'], {}],
    ['a project that says never', 'regulated_path', FOUR, { options: { route: { ask: 'never' } } }],
  ])('is compared, and not put to the user, for %s', async (_, path, files, setup) => {
    const { asked, route } = await setUp(path, files, setup);
    expect(asked).toEqual([]);
    expect(route).toMatchObject({
      band: 'confirm_or_fetch_more',
      branching: { state: 'no_branching_choice', options: [{}, {}] },
    });
  });

  test('needs two real options', async () => {
    expect((await setUp('regulated_path', FOUR, {}, [DBA])).asked).toEqual([]);
  });

  test('is put to the user for any plan in strict mode', async () => {
    expect((await setUp('standard_path', ['a.ts'], { project: { mode: 'strict' } })).asked).toHaveLength(1);
  });

  test('is put to the user for large regulated work, once in a project', async () => {
    const { harness, asked, packet, finish, prompt } = await setUp('regulated_path', FOUR);
    const second = asked[0].options[1].id;
    await expect(harness.call('route pick', { name: second, why: 'x' }, 'session')).rejects.toThrow(/for the user/);
    const run = await harness.run();
    await run.contribute({ answers: [{ choice: 'route.owner', option: second, via: 'dialog' }] });
    await run.returnTo('Thinking', 'answered');
    await run.advance('Thinking');
    expect(await packet(RouteScoreBreakdown)).toMatchObject({
      owner: { name: second },
      branching: { state: 'user_choice' },
    });

    await finish();
    await prompt(SLOW, 'later');
    expect(choicesOf(await harness.run('later'))).toEqual([]);
    expect((await packet(RouteScoreBreakdown, 'later')).owner.name).toBe(second);
  });
});

test('the agent may pick another owner, and its reason is recorded', async () => {
  const { harness, prompt, packet } = team([DBA, PLANS, make('agent', 'schema-keeper', 'Keeps the database schema.')]);
  const pick = (name) => harness.call('route pick', { name, why: 'the schema is the cause' }, 'session');
  await expect(pick('dba')).rejects.toThrow(/No open run/);
  await prompt(SLOW);
  await expect(pick('general-purpose')).rejects.toThrow(/closest are: .*schema-keeper/);
  expect((await pick('schema-keeper')).output.brief).toMatch(/^Owner: schema-keeper/);
  expect((await packet(RouteScoreBreakdown)).branching).toMatchObject({
    state: 'agent_choice',
    reason: expect.stringContaining('the schema is the cause'),
  });
});
