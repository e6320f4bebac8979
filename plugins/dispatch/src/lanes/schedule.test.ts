import { layOut, waitsFor } from '@keelson/contracts/route';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byUrgency, schedule } from './schedule.ts';

const plans = fc
  .array(
    fc.record({ edges: fc.array(fc.nat(), { maxLength: 3 }), browser: fc.boolean(), fails: fc.nat(7), luck: fc.nat() }),
  )
  .map((drawn) =>
    drawn.map(({ edges, fails, ...rest }, at) => ({
      id: `t${at}`,
      after: at > 0 ? edges.map((edge) => `t${edge % at}`) : [],
      passes: fails > 0,
      ...rest,
    })),
  );

test('a lane starts once, never too early, and no room is left idle while one could', async () => {
  const property = fc.asyncProperty(plans, fc.integer({ min: 1, max: 4 }), async (nodes, capacity) => {
    const [running, started, passed] = [new Map(), [], new Set()];
    const isReady = (node) =>
      node.after.every((id) => passed.has(id)) && !(node.browser && [...running.keys()].some(({ browser }) => browser));
    const ended = schedule(nodes, capacity, (node) => {
      expect([isReady(node), running.size < capacity, started.includes(node)]).toEqual([true, true, false]);
      started.push(node);
      return new Promise((end) => running.set(node, end));
    });
    for (;;) {
      await new Promise(setImmediate);
      if (running.size < capacity) expect(nodes.filter((node) => !started.includes(node) && isReady(node))).toEqual([]);
      const [node] = [...running.keys()].sort((a, b) => a.luck - b.luck);
      if (!node) return ended;
      if (node.passes) passed.add(node.id);
      running.get(node)(node.passes);
      running.delete(node);
    }
  });
  await fc.assert(property);
});

test('the longest chain goes first, by estimates where there are any', () => {
  const order = (nodes) => byUrgency(nodes, 1).map(({ id }) => id);
  const [lone, head, tail] = [
    { id: 'lone', after: [] },
    { id: 'head', after: [] },
    { id: 'tail', after: ['head'] },
  ];
  expect(order([lone, head, tail])[0]).toBe('head');
  expect(
    order([
      { ...head, estimate: 1 },
      { ...tail, estimate: 1 },
      { ...lone, estimate: 3 },
    ])[0],
  ).toBe('lone');
});

test('an error starts nothing more, and waits for the lanes that run', async () => {
  const events = [];
  const nodes = ['a', 'b', 'c'].map((id) => ({ id, after: [] }));
  const run = async ({ id }) => {
    if (id === 'a') throw new Error('lost');
    await new Promise(setImmediate);
    return events.push(id) > 0;
  };
  await expect(schedule(nodes, 2, run)).rejects.toThrow('lost');
  expect(events).toEqual(['b']);
});

test.for([
  ['src/a.js', 'src/b.js', false],
  ['src/a.js', 'src/a.jsx', false],
  ['src', 'src2/a.js', false],
  ['src/*.js', 'test/a.js', false],
  ['src', 'src/a.js', true],
  ['src/A.js', 'src/a.js', true],
  ['src/**/*.js', 'src/deep/a.js', true],
  ['.', 'a.js', true],
])('tasks on %s and %s take turns: %s', ([first, second, shared]) => {
  const [, later] = layOut(
    [first, second].map((file, at) => ({ id: `t${at}`, subject: '', files: [file], dependsOn: [] })),
  );
  expect([waitsFor(later), later.parallelGroup, later.mergeOwner]).toEqual([
    shared ? ['t0'] : [],
    shared ? 2 : 1,
    't1',
  ]);
});
