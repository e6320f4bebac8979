import { Graph } from '@keelson/contracts/graphify';
import { PlanPacket } from '@keelson/contracts/spine';
import { GraphLanguages, packet, provide, textOf } from '@keelson/plugin-kit';
import { Harness } from '@keelson/plugin-kit/testing';
import { expect, it, onTestFinished } from 'vitest';
import graphify from './index.ts';

const files = {
  'src/tax.ts': 'export function rate() {}\nexport function round() {}',
  'src/cart.ts': "import { rate } from './tax'",
  'src/other.ts': 'export function roundTrip() {}',
  'test/cart.test.ts': "import '../src/cart'",
  'test/tax.test.ts': '',
  'go/a.go': 'package a',
  'go/b_test.go': 'package a',
};

const asker = {
  name: 'asker',
  operations: [
    { name: 'ask', summary: '', run: async ({ method, args }, { service }) => (await service(Graph))[method](...args) },
  ],
};

function project(plugins = [], own = files) {
  const harness = new Harness([graphify, asker, ...plugins], {
    files: own,
    options: { graphify: { budgetMs: 10_000 } },
  });
  onTestFinished(() => harness.dispose());
  return { harness, ask: async (method, ...args) => (await harness.call('ask', { method, args })).output };
}

it('answers other plugins', async () => {
  const { ask } = project();
  expect(await ask('search', 'function round(', 1)).toEqual([
    { file: 'src/tax.ts', line: 2, text: 'export function round() {}', exact: true },
  ]);
  expect(await ask('tests', ['src/tax.ts'])).toEqual(['test/tax.test.ts', 'test/cart.test.ts']);
  expect(await ask('tests', ['go/a.go'])).toEqual(['go/b_test.go']);
  expect(await ask('slice', 'Round up', { files: ['src/cart.ts'], limit: 2 })).toEqual([
    { file: 'src/cart.ts' },
    { file: 'src/tax.ts', symbol: 'round', line: 2 },
  ]);
  expect(await ask('around', ['src/cart.ts'], 2)).toEqual({
    nodes: [
      { file: 'src/cart.ts', changed: true, test: false },
      { file: 'test/cart.test.ts', changed: false, test: true },
    ],
    edges: [{ source: 'test/cart.test.ts', target: 'src/cart.ts', relation: 'imports', confidence: 'EXTRACTED' }],
    omitted: 1,
  });
});

it("names the tests of a plan's files in its brief", async () => {
  const plan = { outcome: 'x', criteria: [{ text: 'y' }], files: [{ path: 'src/tax.ts', why: 'z' }] };
  const planner = {
    name: 'planner',
    provides: [PlanPacket],
    contribute: { Critical: () => ({ packets: [packet(PlanPacket, plan)] }) },
  };
  const run = await project([planner]).harness.govern('Change the tax', {}, 'Thinking');
  const told = run.entries().flatMap((entry) => (entry.type === 'context' ? textOf(entry.text) : []));
  expect(told).toEqual([expect.stringContaining('test/tax.test.ts, test/cart.test.ts')]);
});

it('reads the languages that plugins add, and names a query that is wrong', async () => {
  const adding = (name, extension, grammar, query) => ({
    name,
    services: [
      provide(GraphLanguages, () => [
        { name, names: 'shared', syntaxes: [{ extensions: [extension], grammar, query }] },
      ]),
    ],
  });
  const powershell = adding(
    'powershell',
    'ps1',
    'powershell',
    '(function_statement (function_name) @name) @function (command_name) @call',
  );
  const { harness } = project([powershell, adding('css', 'css', 'css', '(no_such_node) @call')], {
    'lib.ps1': 'function Deploy { }\n',
    'main.ps1': 'Deploy\n',
    'a.css': 'a {}',
  });
  const { incoming, warnings } = (await harness.call('graph explain', { target: 'Deploy' })).output;
  expect(incoming).toContainEqual(expect.objectContaining({ source: 'main.ps1', relation: 'calls' }));
  expect(warnings).toEqual([expect.stringMatching(/^a\.css could not be parsed.*no_such_node/)]);
});
