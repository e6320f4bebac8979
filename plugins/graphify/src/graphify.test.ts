import { join } from 'node:path';
import { Graph, GraphSlicePacket } from '@keelson/contracts/graphify';
import { Harness, testPlugin } from '@keelson/plugin-kit/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import graphify from './index.ts';

const files = {
  'src/price.ts': 'export const rate = 2;\nexport function applyDiscount(price) { return price / rate }',
  'src/index.ts': "export * from './price.ts'",
  'src/cart.ts': "import { applyDiscount } from './index.ts';\nexport class Cart { total() { applyDiscount(1) } }",
  'src/label.ts': "import { rate } from './price.ts'",
  'src/cart.test.ts': "import { Cart } from './cart.ts'; new Cart().total()",
  'legacy/offers.js': 'function applyDiscount() {}',
  'README.md': 'A shop.',
};

/** Asks the Graph service, from a command and from a hook. */
const asker = {
  name: 'asker',
  operations: [{ name: 'ask', summary: '', run: ({ path }, context) => ask(path, context) }],
  contribute: { stop: async ({ reply }, context) => ({ notices: [JSON.stringify(await ask(reply, context))] }) },
};
const ask = async (path, { service }) => (await (await service(Graph)).neighbours([path]))?.get(path) ?? null;

function project(options = {}) {
  const harness = new Harness([graphify, asker], { files, options: { graphify: options } });
  onTestFinished(() => harness.dispose());
  return { harness, call: async (name, input) => (await harness.call(name, input)).output };
}

describe('in a run', () => {
  const absent = { graphSlicePacket: { graph: 'absent', hints: [] } };
  testPlugin(
    it,
    [graphify],
    [
      {
        name: 'gives anchors for the task',
        files,
        request: 'The total of a cart is wrong',
        provided: {
          graphSlicePacket: {
            graph: 'present',
            hints: [{ file: 'src/cart.ts', line: 2, symbol: 'Cart.total' }, { file: 'src/cart.test.ts' }],
          },
        },
      },
      { name: 'builds nothing with no budget', files, options: { graphify: { budgetMs: 0 } }, provided: absent },
      { name: 'gives up when the time is spent', files, options: { graphify: { budgetMs: 0.001 } }, provided: absent },
      { name: 'leaves a large project alone', files, options: { graphify: { maxFiles: 3 } }, provided: absent },
    ].map((row) => ({ options: { graphify: { budgetMs: 10_000 } }, ...row })),
  );

  it('only looks at the graph in a hook', async () => {
    const { harness, call } = project();
    const turn = async () => {
      const [prompt, stop] = await harness.play([{ prompt: 'Fix the cart' }, { stop: 'src/cart.ts' }]);
      return [prompt.context, (await harness.run()).packet(GraphSlicePacket), JSON.parse(stop.notices[0])];
    };
    expect(await turn()).toEqual([[], undefined, null]);
    expect((await call('graph check')).status).toBe('absent');
    await call('graph build', {});
    harness.write({ 'new.ts': '' });
    const neighbours = { consumers: ['src/cart.test.ts'], overlap: [] };
    expect(await turn()).toEqual([[], { graph: 'present', hints: [] }, neighbours]);
    expect(await call('graph check')).toEqual({ status: 'stale', stale: ['new.ts'] });
  });

  it('takes in the changes at Verification', async () => {
    const { harness, call } = project({ budgetMs: 10_000 });
    await harness.govern('Add tax', { 'src/tax.ts': '', 'src/label.ts': null });
    expect((await call('graph check')).status).toBe('fresh');
  });

  it('gives no line and no deleted file from a graph that it could not refresh', async () => {
    const { harness, call } = project({ budgetMs: 0 });
    await call('graph build', {});
    harness.write({ 'src/cart.test.ts': null });
    const run = await harness.govern('cart total', {}, 'Fetch');
    expect(run.packet(GraphSlicePacket).hints).toEqual([{ file: 'src/cart.ts', symbol: 'Cart.total' }]);
  });

  it('finds consumers through a barrel, and those of a deleted file', async () => {
    const { harness, call } = project({ budgetMs: 10_000 });
    expect(await call('ask', { path: 'src/price.ts' })).toEqual({
      consumers: ['src/cart.ts', 'src/index.ts', 'src/label.ts'],
      overlap: ['legacy/offers.js'],
    });
    expect(await call('ask', { path: 'README.md' })).toBeNull();
    harness.write({ 'src/cart.ts': null });
    expect((await call('ask', { path: 'src/cart.ts' })).consumers).toEqual(['src/cart.test.ts']);
  });
});

describe('commands', () => {
  it('query ranks files, keeps to its limits, and sees an edit at once', async () => {
    const { harness, call } = project();
    const found = await call('graph query', { text: 'price discounts (a+b)*' });
    expect(found.files[0]).toBe('src/price.ts');
    expect(found.nodes[0]).toMatchObject({ id: 'src/price.ts#applyDiscount', line: 2 });
    expect((await call('graph query', { text: 'price', limit: 2 })).files).toHaveLength(2);
    expect(await call('graph query', { text: 'price', budget: 1 })).toEqual({ files: ['src/price.ts'], nodes: [] });
    expect(await call('graph query', { text: '退款' })).toEqual({ files: [], nodes: [] });
    harness.write({ 'refund.py': '# 处理退款' });
    expect((await call('graph query', { text: '退款' })).files).toEqual(['refund.py']);
  });

  it('impact is narrower for a symbol than for its file', async () => {
    const { harness, call } = project();
    const reach = async (...targets) => {
      const { dependants, tests } = await call('graph impact', { targets });
      return [dependants.map(({ file }) => file), tests];
    };
    const whole = [['src/cart.ts', 'src/index.ts', 'src/label.ts'], ['src/cart.test.ts']];
    for (const path of ['./src/price.ts', 'src\\price.ts', join(harness.project.root, 'src/price.ts'), 'price.ts']) {
      expect(await reach(path)).toEqual(whole);
    }
    expect(await reach('price.ts#applyDiscount')).toEqual([['src/cart.ts'], ['src/cart.test.ts']]);
    expect(await reach()).toEqual([[], []]);
    harness.write({ 'src/cart.ts': null });
    expect(await reach()).toEqual([[], ['src/cart.test.ts']]);
  });

  it('path and explain show the edges', async () => {
    const { harness } = project();
    const shown = async (name, input) => (await harness.call(name, input)).text().split('\n');
    expect(await shown('graph path', { from: 'Cart', to: 'price.ts#applyDiscount' })).toEqual([
      'src/cart.ts#Cart contains src/cart.ts#Cart.total',
      'src/cart.ts#Cart.total calls src/price.ts#applyDiscount',
    ]);
    expect((await harness.call('graph path', { from: 'Cart', to: 'README.md' })).exitCode).toBe(1);
    expect(await shown('graph explain', { target: 'total' })).toEqual([
      'src/cart.ts:2 Cart.total method',
      '  -> calls src/price.ts#applyDiscount',
      '  <- src/cart.test.ts calls it AMBIGUOUS',
      '  <- src/cart.ts#Cart contains it',
    ]);
  });

  it('says when a broken setting may have cost it edges', async () => {
    const { harness } = project();
    harness.write({ 'tsconfig.json': '{ nope' });
    const input = { targets: ['Cart'], target: 'Cart', from: 'Cart', to: 'rate' };
    for (const name of ['build', 'impact', 'explain', 'path']) {
      expect((await harness.call(`graph ${name}`, input)).text()).toContain('tsconfig.json:1: not valid JSON');
    }
  });

  it('names the graph that it could not read, when a name may be in it', async () => {
    const { harness, call } = project();
    harness.write({ 'graphify-out/graph.json': '{"nodes": [' });
    await expect(call('graph explain', { target: 'Concept' })).rejects.toThrow('graph.json is not valid JSON');
  });

  it('names the users in the same file, and takes a definition before its stub', async () => {
    const { harness, call } = project();
    harness.write({
      'lib/more.py': 'def first():\n    pass\n\ndef second():\n    first()\n',
      'lib/more.pyi': 'def first() -> None: ...\n',
    });
    expect(await call('graph impact', { targets: ['first'] })).toMatchObject({
      targets: ['lib/more.py#first'],
      sameFile: ['lib/more.py#second'],
    });
  });

  it('refuses a name that means nothing, or several things', async () => {
    const { call } = project();
    await expect(call('graph explain', { target: 'nope' })).rejects.toThrow('no file or symbol "nope"');
    await expect(call('graph explain', { target: 'applyDiscount' })).rejects.toThrow(
      'legacy/offers.js#applyDiscount, src/price.ts#applyDiscount',
    );
  });
});
