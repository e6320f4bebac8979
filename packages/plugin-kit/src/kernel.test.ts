// The kernel's promises to a plugin, through the tester that plugin authors use.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { ReviewPacket } from '@keelson/contracts/review';
import { normalPlan } from '@keelson/contracts/spine';
import { VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import { entrySchema, STAGES, validate } from '@keelson/protocol';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { defineService, packet, provide } from './index.ts';
import { Harness, runCase } from './testing.ts';

function start(plugins, setup?) {
  const harness = new Harness(plugins, setup);
  onTestFinished(() => harness.dispose());
  return harness;
}

const type = (name, stage = 'Fetch') => ({ id: `test.dev/${name}/v1`, stage });
const giver = (name, needs = [], heard = []) => ({
  name,
  needs: needs.map((need) => type(need)),
  provides: [type(name)],
  contribute: { Fetch: () => ({ packets: [{ type: type(name), data: heard.push(name) }] }) },
});
const refusal = { code: 'no', message: 'No.', repairAction: 'Do otherwise.' };
const statuses = (run) => STAGES.map((stage) => run.state.stages[stage].status);

describe('stages', () => {
  test('plugins run after those that they need, whatever their names and order', async () => {
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray([...'abcde'], { minLength: 5 }), async (chain) => {
        const heard = [];
        const plugins = chain.map((name, at) => giver(name, chain.slice(Math.max(at - 1, 0), at), heard));
        await start(plugins.toReversed()).govern('x', {}, 'Fetch');
        expect(heard).toEqual(chain);
      }),
      { numRuns: 8 },
    );
  });

  test('the order holds at every other event too', async () => {
    const heard = [];
    const hearing = (name, needs) => {
      const hear = () => void heard.push(name);
      return { ...giver(name, needs), observe: { prompt: hear, Review: hear, 'run.closed': hear } };
    };
    await start([hearing('a', ['b']), hearing('b', [])]).play([{ prompt: 'Why?' }, { stop: 'Because.' }]);
    expect(heard.join('')).toBe('bababa');
  });

  test("two plugins may need each other's packets from different stages", async () => {
    const heard = [];
    const mutual = (name, gives, needs) => {
      const hear = () => void heard.push(name);
      return { name, provides: [{ ...gives, optional: true }], needs: [needs], observe: { Fetch: hear, Review: hear } };
    };
    const [early, late] = [type('early'), type('late', 'Review')];
    await start([mutual('a', late, early), mutual('b', early, late)]).govern('x');
    expect(heard.join('')).toBe('baab');
  });

  test.for(['Thinking', 'Review', 'Verification'])(
    'observe mode lifts an objection at %s, and says so',
    async (stage) => {
      const harness = start([{ name: 'p', object: { [stage]: () => refusal } }], { project: { mode: 'observe' } });
      const run = await harness.govern('x', { 'a.js': '1' });
      expect([run.state.stages[stage].status, run.state.blocks, run.state.closed.verdict]).toEqual([
        'passed',
        [],
        'unverified',
      ]);
      expect(run.entries().filter(({ type }) => type === 'notice')).toMatchObject([
        { text: { text: 'Keelson would have blocked this: No.' } },
      ]);
    },
  );

  test.for([
    ['balanced', ['A fact.', 'Do this.']],
    ['observe', ['A fact.']],
  ])('in %s mode the agent is told %j', async ([mode, told]) => {
    const plugin = { name: 'p', contribute: { prompt: () => ({ context: ['A fact.'], directions: ['Do this.'] }) } };
    const [{ context }] = await start([plugin], { project: { mode } }).play([{ prompt: 'x' }]);
    expect(context).toEqual(told);
  });

  test.for([
    { object: { Verification: () => ({ ...refusal, failure: true }) } },
    { contribute: { Review: () => ({ findings: [{ code: 'bad', severity: 'high', message: 'Bad.' }] }) } },
  ])('observe mode does not hide work that failed', async (plugin) => {
    const run = await start([{ name: 'p', ...plugin }], { project: { mode: 'observe' } }).govern('x', { 'a.js': '1' });
    expect(run.state.closed.verdict).toBe('failed');
  });

  test.for([
    [[], 'deny'],
    [['mender'], 'pass'],
  ])('with %j off, an objection that takes its command comes to %s', async ([off, outcome]) => {
    const gate = { name: 'gate', object: { stop: () => ({ ...refusal, repairWith: 'mend' }) } };
    const mender = { name: 'mender', operations: [{ name: 'mend', summary: '', run() {} }] };
    const [, stop] = await start([gate, mender], { off }).play([{ prompt: 'x' }, { stop: 'Done.' }]);
    expect(stop.outcome).toBe(outcome);
  });

  test('a run knows its kind', async () => {
    const opener = {
      name: 'p',
      operations: [{ name: 'judge', summary: '', run: (_, { runs }) => runs.open({ request: '', kind: 'check' }) }],
    };
    const harness = start([opener]);
    await harness.play([{ prompt: 'x' }]);
    const ordered = start([], { packets: [packet(WorkOrderPacket, { exec: 'make', checks: [] })] });
    const runs = [
      await harness.run(),
      await harness.govern('x'),
      (await harness.call('judge')).output,
      await ordered.govern('x'),
    ];
    expect(runs.map(({ state }) => state.kind)).toEqual(['session', 'manual', 'check', 'order']);
  });

  test("a listener is told the user's commands and the hosts' files", async () => {
    const heard = [];
    const host = { name: 'h', host: { name: 'h', protects: ['.h/hooks.json'] } };
    const signing = {
      name: 'p',
      operations: [{ name: 'sign', summary: '', caller: 'user', run() {} }],
      observe: {
        prompt: (_, context) => heard.push(context),
      },
    };
    await start([host, signing], { off: ['h'] }).play([{ prompt: 'x' }]);
    const [told] = heard;
    expect(told.protectedFiles).toEqual(['.h/hooks.json']);
    expect(told.operations.filter(({ caller }) => caller === 'user').map(({ name }) => name)).toEqual(
      expect.arrayContaining(['sign', 'off']),
    );
  });

  test('a cycle names its plugins', async () => {
    await expect(start([giver('a', ['b']), giver('b', ['a'])]).govern('x')).rejects.toThrow('a -> b -> a');
  });

  test('a blocked stage ends the run failed, and no stage is left unaccounted for', async () => {
    const run = await start([{ name: 'p', object: { Review: () => refusal } }]).govern('x', { 'a.js': '1' });
    expect(statuses(run)).toEqual(['passed', 'passed', 'passed', 'passed', 'blocked', 'skipped', 'skipped', 'passed']);
    expect(run.state.closed.verdict).toBe('failed');
  });

  test('a return drops what was computed from that stage on, and keeps what was said', async () => {
    const packets = [
      packet(type('early'), 1),
      packet(type('late', 'Review'), 1),
      packet(type('said', 'Review'), 1, 'human'),
    ];
    const run = await start([], { packets }).govern('x');
    await run.returnTo('Execution', 'again');
    expect([run.packet(type('early')), run.packet(type('late')), run.packet(type('said')), run.state.closed]).toEqual([
      1,
      undefined,
      1,
      undefined,
    ]);
  });

  test.for([
    ['observed', 'verified'],
    ['asserted', 'unverified'],
  ])('%s evidence makes a run %s', async ([origin, verdict]) => {
    const claim = { verdict: 'verified', grade: 'live', criteria: [], userGoalDone: true };
    const packets = [packet(VerificationPacket, claim), packet(VerificationEvidence, [], origin)];
    expect((await start([], { packets }).govern('x', { 'a.js': '1' })).state.closed.verdict).toBe(verdict);
  });

  test('a run whose review failed is not verified', async () => {
    const claim = { verdict: 'verified', grade: 'live', criteria: [], userGoalDone: true };
    const packets = [packet(VerificationPacket, claim), packet(VerificationEvidence, [], 'observed')];
    const review = {
      name: 'r',
      provides: [ReviewPacket],
      contribute: { Review: () => Promise.reject(new Error('boom')) },
    };
    expect((await start([review], { packets }).govern('x', { 'a.js': '1' })).state.closed.verdict).toBe('partial');
  });

  test('a plugin that fails, or owes a packet, degrades its stage and stops no other', async () => {
    const plugins = [
      { name: 'a', contribute: { Fetch: () => Promise.reject(new Error('boom')) } },
      giver('b'),
      { name: 'c', provides: [type('c', 'Review')] },
    ];
    const run = await start(plugins).govern('x');
    expect([statuses(run)[1], statuses(run)[4], run.packet(type('b'))]).toEqual(['degraded', 'degraded', 1]);
  });

  test('every entry fits the published schema, and the status envelope follows the run', async () => {
    const harness = start([giver('a'), { name: 'p', object: { 'tool.before': () => refusal } }]);
    await harness.play([{ prompt: 'Go' }, { edit: 'a.js' }, { stop: 'No.' }]);
    for (const entry of (await harness.run()).entries())
      expect(await validate(entrySchema, entry)).toMatchObject({ ok: true });
    const envelope = JSON.parse(
      readFileSync(join(harness.project.root, '.keelson/state/default/active-run.json'), 'utf8'),
    );
    expect(envelope).toMatchObject({ v: 1, verdict: 'answered' });
  });
});

describe('actions', () => {
  const gate = { name: 'p', object: { 'tool.before': ({ call }) => (call.command === 'ls' ? undefined : refusal) } };
  const before = (harness, id, command) =>
    harness.handle({
      type: 'tool.before',
      host: 'test',
      session: 'session',
      cwd: harness.project.root,
      call: { id, tool: 'Bash', kind: 'shell', paths: [], command },
    });

  test('a block names its repair, warns the second time, and ends the turn the third', async () => {
    const [, first, second, third, , fresh] = await start([gate]).play([
      { prompt: 'Go' },
      ...Array(3).fill({ edit: 'a' }),
      { prompt: 'On' },
      { edit: 'a' },
    ]);
    expect(first.reason).toMatch(/\nrepairAction: Do otherwise[^\n]*$/);
    expect([second.reason.includes('hookRepairMode'), third.outcome, fresh]).toEqual([true, 'halt', first]);
  });

  test('a call that comes twice counts once, but another call with the same id is judged anew', async () => {
    const harness = start([gate]);
    expect((await before(harness, '0', 'ls')).outcome).toBe('pass');
    const answers = [
      await before(harness, '0', 'rm'),
      await before(harness, '0', 'rm'),
      await before(harness, '0', 'rm'),
    ];
    expect(answers).toEqual(Array(3).fill({ ...answers[0], outcome: 'deny' }));
  });

  test('a gate that fails lets the call go on with a notice, unless the mode is strict', async () => {
    const broken = { name: 'p', object: { 'tool.before': () => ({ code: 7 }) } };
    expect(await before(start([broken]), '1', 'rm')).toMatchObject({
      outcome: 'pass',
      notices: [expect.stringContaining('degraded')],
    });
    expect((await before(start([broken], { project: { mode: 'strict' } }), '1', 'rm')).outcome).toBe('deny');
  });

  test('a secret in a prompt or a command does not reach the log', async () => {
    const [harness, token] = [start([]), `ghp_${'a1'.repeat(18)}`];
    await harness.play([{ prompt: `Use ${token}` }, { shell: `curl -u ${token}` }]);
    expect(JSON.stringify((await harness.run()).entries())).not.toContain(token);
  });
});

test('a service is made once, and is absent when its plugin is off', async () => {
  const Counter = defineService('test.dev/counter/v1');
  let made = 0;
  const user = {
    name: 'user',
    operations: [
      { name: 'ask', summary: '', run: async (_, { service }) => [await service(Counter), await service(Counter)] },
    ],
  };
  const plugins = [user, { name: 'maker', services: [provide(Counter, () => ++made)] }];
  expect((await start(plugins).call('ask')).output).toEqual([1, 1]);
  expect((await start(plugins, { off: ['maker'] }).call('ask')).output).toEqual([undefined, undefined]);
});

test.for([
  { objections: [] },
  { objections: ['no'], provided: { a: 2 } },
  { objections: ['no'], findings: ['x'] },
  { objections: ['no'], degraded: true },
  { objections: ['no'], notices: /never said/ },
])('the tester fails a case that wrongly expects %o', async (wrong) => {
  const plugins = () => [giver('a'), { name: 'p', object: { Review: () => refusal } }];
  await runCase(plugins(), { name: 'right', objections: ['no'], provided: { a: 1 } });
  await expect(runCase(plugins(), { name: 'wrong', ...wrong })).rejects.toThrow();
});

test.for([
  [[['a'], ['a']], 'two tasks with the id "a"'],
  [[['a', 'b']], '"b", which is not a task'],
  [[['a', 'b'], ['b', 'a'], ['c']], 'wait for each other: a, b'],
])('a plan with the tasks %j is refused', ([given, message]) => {
  const tasks = given.map(([id, ...dependsOn]) => ({ id, subject: 's', files: [], dependsOn }));
  expect(() => normalPlan({ outcome: 'o', criteria: [], files: [], tasks }, '/project', 'plan.yml')).toThrow(message);
});

describe("a plugin's own event", () => {
  const Shipped = { id: 'test.dev/shipped/v1' };
  const ship = () => ({ events: [{ type: Shipped, data: { to: 'staging' } }] });
  const shipper = { name: 'shipper', publishes: [Shipped], contribute: { prompt: ship } };

  test('is logged, and heard by another, whose answer reaches the user', async () => {
    const crier = {
      name: 'crier',
      contribute: { [Shipped.id]: ({ plugin, data }) => ({ notices: [`${plugin}: ${data.to}`] }) },
    };
    const harness = start([shipper, crier]);
    expect(await harness.play([{ prompt: 'x' }])).toMatchObject([{ notices: ['shipper: staging'] }]);
    const logged = (await harness.run()).entries().find(({ type }) => type === 'event');
    expect(await validate(entrySchema, logged)).toMatchObject({
      value: { event: Shipped.id, data: { to: 'staging' } },
    });
  });

  test.for([
    [{ publishes: [] }, 'is not in its `publishes`'],
    [{ contribute: { prompt: ship, [Shipped.id]: ship } }, 'while it is being heard'],
  ])('is refused when it is undeclared or endless', async ([fields, why]) => {
    const [{ notices }] = await start([{ ...shipper, ...fields }]).play([{ prompt: 'x' }]);
    expect(notices.join()).toContain(why);
  });
});
