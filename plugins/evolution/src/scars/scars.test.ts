import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EvolutionWritebackPacket, Scars } from '@keelson/contracts/evolution';
import { Inventory } from '@keelson/contracts/fetch-inventory';
import { RouteScoreBreakdown } from '@keelson/contracts/route';
import { AddedChecks } from '@keelson/contracts/verify';
import { guidanceFor, provide } from '@keelson/plugin-kit';
import { Harness } from '@keelson/plugin-kit/testing';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import evolution from '../index.ts';
import { formatScar, parseScar } from './file.ts';
import { matching } from './match.ts';

const SCAR = {
  id: 'invoice-0000',
  failurePattern: 'Totals lost a cent.',
  preventionRule: 'Count in whole cents.',
  test: 'node cents.js',
  nextRunReuseKey: 'check:cents',
  paths: ['src/invoice.js', '/index.js'],
  task: 'Apply the discount to the order total',
};
const FILE = `.keelson/scars/${SCAR.id}.md`;

/** Asks as Verification and dispatch do. */
const asker = {
  name: 'asker',
  operations: [
    { name: 'checks', summary: '', run: async (change, { service }) => (await service(AddedChecks)).checksFor(change) },
    { name: 'proposed', summary: '', run: async ({ run }, { service }) => (await service(Scars)).wasProposedIn(run) },
    { name: 'brief', summary: '', run: (work, context) => guidanceFor(context, work) },
  ],
};

function projectWith(files, setup = {}, plugins = []) {
  const harness = new Harness([evolution, asker, ...plugins], {
    ...setup,
    files: { 'src/invoice.js': '', 'src/menu.js': '', ...files },
  });
  onTestFinished(() => harness.dispose());
  return Object.assign(harness, {
    ask: async (name, input?, session?) => (await harness.call(name, input, session)).output,
    read: (path) => readFileSync(join(harness.project.root, path), 'utf8'),
  });
}

test.each([
  ['Tidy up', ['src/invoice.js'], true],
  ['Tidy up', ['src'], true],
  ['The PDF that invoice.js renders for customers in Norway has overlapping columns on page two', [], true],
  ['Add VAT to the invoice', [], true],
  ['Show a discount on the total', [], true],
  ['Rename the menu entries', ['src/menu.js', 'lib/index.js'], false],
  ['Fix the index', [], false],
  ['Sort the menu in alphabetical order', [], false],
])('%j, in %j, matches: %j', (task, files, matches) => {
  expect(matching([SCAR], { task, files }).length > 0).toBe(matches);
});

test('a scar comes back from its file as it was, whatever its words', () => {
  const words = fc.stringMatching(/^[!-~中][ -~中\n]{0,30}$/).filter((text) => text !== 'null');
  fc.assert(
    fc.property(words, words, (preventionRule, command) => {
      const scar = { ...SCAR, preventionRule, test: command, paths: ['app/(shop)/[id].tsx', 'a b.js'] };
      expect(parseScar(scar.id, formatScar(scar).replaceAll('\n', '\r\n'))).toEqual(scar);
    }),
  );
});

test('the agent is warned at a like request or at the file, once, and else hears nothing', async () => {
  const project = projectWith({ [FILE]: formatScar(SCAR), '.keelson/scars/torn.md': '---\ntest: x\n---\n' });
  const warnedAt = async (steps, session) =>
    (await project.play(steps, session)).map(({ context }) => context.join().includes('whole cents'));
  const [invoice, menu] = [{ read: 'src/invoice.js' }, { read: 'src/menu.js' }];
  expect(await warnedAt([{ prompt: 'Add VAT to the invoice' }, invoice], 'a')).toEqual([true, false]);
  expect(await warnedAt([{ prompt: 'Tidy up' }, menu, invoice, invoice, { stop: '' }], 'b')).toEqual([
    false,
    false,
    true,
    false,
    false,
  ]);
  expect((await project.run('b')).packet(EvolutionWritebackPacket).recalled).toEqual([SCAR.id]);
  expect((await project.ask('scar list')).warnings).toEqual([expect.stringContaining('torn.md is not used')]);
  expect(await project.ask('brief', { task: '', files: ['src/invoice.js'] })).toContain('whole cents');
});

test('an agent answers to the scar that it deleted, and a person does not', async () => {
  const project = projectWith({ [FILE]: formatScar(SCAR) });
  project.write({ [FILE]: null });
  const change = { task: '', files: [FILE, 'src/invoice.js'], base: 'HEAD' };
  expect(await project.ask('checks', { ...change, host: 'test' })).toMatchObject([{ command: SCAR.test }]);
  expect(await project.ask('checks', change)).toEqual([]);
});

test('a proposal does nothing until a person approves it, who may amend and later retire it', async () => {
  const project = projectWith({});
  await project.play([{ prompt: 'Tidy up' }]);
  const proposal = { pattern: 'Cents were lost.', rule: 'Use integers.', test: 'node a.js', paths: ['src/*.js'] };
  const { id } = await project.ask('scar propose', proposal, 'session');
  const checks = () => project.ask('checks', { task: '', files: ['src/menu.js'], base: 'HEAD' });
  expect(await checks()).toEqual([]);
  await expect(project.ask('scar approve', { id }, 'session')).rejects.toThrow(/user/);
  await project.ask('scar approve', { test: 'node b.js' });
  expect(await checks()).toMatchObject([{ command: 'node b.js' }]);
  await project.ask('scar retire', { id });
  expect([await checks(), (await project.ask('scar list')).scars]).toEqual([[], []]);
});

test('a proposed scar counts for the run that proposed it, until it is rejected', async () => {
  const project = projectWith({});
  await project.play([{ prompt: 'Tidy up' }]);
  const { id: run } = (await project.run()).state;
  await project.ask('scar propose', { pattern: 'Cents were lost.', rule: 'Use integers.' }, 'session');
  expect([await project.ask('proposed', { run }), await project.ask('proposed', { run: 'other' })]).toEqual([
    true,
    false,
  ]);
  await project.ask('scar reject', {});
  expect(await project.ask('proposed', { run })).toBe(false);
});

const gate = {
  name: 'gate',
  object: { 'tool.before': () => ({ code: 'outside_plan', message: 'Not planned.', repairAction: 'Plan it.' }) },
  services: [
    provide(Inventory, () => ({
      capabilities: async () => [{ name: 'coder', kind: 'agent', scope: 'project', path: 'coder.md' }],
    })),
  ],
};
const edit = { edit: 'src/menu.js', content: 'x' };
const halted = [{ prompt: 'Fix it' }, edit, edit, edit, { stop: '' }];

test("the lesson of an agent that overstepped goes into the agent's definition too", async () => {
  const route = { owner: { name: 'coder', brief: '' }, weapon: null, score: 90, band: 'go', dimensions: [] };
  const packets = [{ type: { ...RouteScoreBreakdown, schema: undefined }, data: route }];
  const project = projectWith({ 'coder.md': '# Coder\n' }, { packets }, [gate]);
  const { notices } = (await project.play(halted)).at(-1);
  const { targets } = (await project.run()).packet(EvolutionWritebackPacket);
  expect(targets).toMatchObject([{ gap: 'scar' }, { gap: 'agent_boundary', target: 'coder.md' }]);
  await project.play([{ prompt: /`(keelson scar approve .*?)`/.exec(notices.join())[1] }, { stop: '' }], 'later');
  expect(project.read('coder.md')).toMatch(/^# Coder\n\n## Lessons\n\n- When outside_plan blocks/);
  expect((await project.run('later')).packet(EvolutionWritebackPacket).writebackDecision).toBe('writeback');
});

test('a rejected scar is not proposed again', async () => {
  const project = projectWith({}, {}, [gate]);
  await project.play(halted);
  await project.ask('scar reject');
  expect((await project.play(halted, 'later')).at(-1).notices).toEqual([]);
  expect((await project.ask('scar list')).scars).toEqual([]);
});

test('a scar that version 0.1 left in a run can be approved', async () => {
  const log = readFileSync(join(import.meta.dirname, '../../test/scar-0.1.jsonl'), 'utf8');
  const { id } = JSON.parse(log.split('\n')[0]);
  const project = projectWith({});
  project.write({ [`.keelson/state/default/runs/${id}/log.jsonl`]: log });
  const { file } = await project.ask('scar approve');
  expect(parseScar('', project.read(file))).toMatchObject({ test: 'git grep -q right', paths: ['src/cart.js'] });
});
