import { ClosureLines } from '@keelson/contracts/i18n-notices';
import { PlanPacket } from '@keelson/contracts/spine';
import { packet, textOf } from '@keelson/plugin-kit';
import { expect, test } from 'vitest';
import { MUTABLES, PRD, project } from '../test/project.ts';
import { bearsOn } from './witness/bearing.ts';

/** Stands for `plan`, `finish` and the closure. */
const spine = {
  name: 'spine',
  provides: [PlanPacket],
  operations: [
    {
      name: 'finish',
      summary: '',
      async run({ unknowns }, { runs, service }) {
        const run = runs.current();
        const plan = {
          outcome: 'Split',
          criteria: [{ text: 'It splits' }],
          files: [{ path: 'src', why: 'It' }],
          unknowns,
        };
        await run.contribute({ packets: [packet(PlanPacket, plan, 'asserted')] });
        await run.returnTo('Critical', 'finishing');
        await run.advance('Execution');
        const closure = (await service(ClosureLines)).of(run, 'verified').map(textOf).join('\n');
        return { held: run.state.blocks.map(({ subject }) => subject), closure };
      },
    },
  ],
};

test('a session hears once what is open, what was begun first, and the closure names it', async () => {
  const items =
    '- {id: b, subject: Print it, blockedBy: a}\n- {id: a, subject: Parse it, status: doing}\n- {id: c, status: done}\n';
  const { harness, call } = project({ [PRD]: items }, {}, [spine]);
  const [first, , second] = await harness.play([{ prompt: 'Carry on' }, { stop: '' }, { prompt: 'More' }]);
  expect(first.context.join()).toMatch(/2 open items.*\n- a: Parse it \(begun\)\n- b: Print it \(waits for a\)/);
  expect(second.context).toEqual([]);
  expect((await call('finish', {}, 'session')).closure).toBe(`${PRD} still has 2 open items: Print it; Parse it`);
});

test('an item is done only when its files exist and each criterion is shown', async () => {
  const { call, harness, text } = project({ 'src/old.js': '' });
  const acceptance = ['src/csv.js exports toCsv', 'Commas are quoted'];
  await call('prd add', { subject: 'Export', acceptance, file: ['src/old.js'] });
  const done = (more = {}) => call('prd done', { id: 'export', ...more });
  await expect(done({ evidence: 'src/split.js:1' })).rejects.toThrow('src/csv.js was never made');
  harness.write({ 'src/csv.js': 'export const toCsv = 1;\n', 'src/old.js': null });
  await expect(done()).rejects.toThrow(/Show each criterion.*Commas are quoted/s);
  await expect(done({ evidence: 'src/csv.js:1' })).rejects.toThrow('in common with "Commas are quoted"');
  await expect(done({ check: 'git status' })).rejects.toThrow('too few words');
  harness.write({ 'check.cjs': "console.log('ok toCsv quotes a comma');\n" });
  await done({ check: 'node check.cjs' });
  expect(text(PRD)).toBeUndefined();
});

test.each([
  ['hasPort is true for a port', {}, 'hasPort was never made'],
  ['`--strict` refuses a port', {}, '--strict was never made'],
  ['docs/ports.md describes a port', {}, 'docs/ports.md was never made'],
  ['hasPort is true for a port', { 'src/port.js': 'export const hasPort = 1;' }, undefined],
  ['A port is saved in out/ports.csv', { 'src/port.js': "save('ports.csv');" }, undefined],
  ['old_port is gone from the port code', { 'src/old.js': null }, undefined],
  ['A port is true on macOS, iPhone and GitHub', {}, undefined],
])('a check that passes does not stand in for what %j names', async (criterion, changes, refusal) => {
  const check = "console.log('ok: has a port that is true, refuses, describes, saved, gone from the code');";
  const { call, harness } = project({ 'check.cjs': check, 'src/old.js': 'old_port' });
  await call('prd add', { subject: 'Ports', acceptance: [criterion] });
  harness.write(changes);
  const done = call('prd done', { id: 'ports', check: 'node check.cjs' });
  await (refusal ? expect(done).rejects.toThrow(refusal) : expect(done).resolves.toMatchObject({ open: 0 }));
});

test('the closure says which items the agent closed, and on what', async () => {
  const items = '- {id: a, subject: Count cents, acceptance: [Amounts are cents]}\n- {id: b, subject: Think}\n';
  const { call, play } = project({ [PRD]: items }, {}, [spine]);
  await play({ prompt: 'Carry on' });
  await call('prd done', { id: 'a', evidence: 'src/split.js:1' }, 'session');
  await call('prd done', { id: 'b' }, 'session');
  expect((await call('finish', {}, 'session')).closure).toMatch(
    /"Count cents" by src.split.js:1.*\n.*"Think", which had no/,
  );
});

test("an item's own check is run, and no other evidence stands in for it", async () => {
  const { call } = project({ [PRD]: '- {id: a, check: git grep -q dollars src}\n- {id: b, files: [b.js]}\n' });
  await expect(call('prd done', { id: 'a', evidence: 'src/split.js:1' })).rejects.toThrow(/not done.*failed/);
  await expect(call('prd done', { id: 'b' })).rejects.toThrow('b.js was never made');
});

test("a plan's unknowns hold the finish until each has a witness, and no write or later session", async () => {
  const { call, play, harness, text } = project({}, {}, [spine]);
  const finish = (unknowns?) => call('finish', { unknowns }, 'session');
  const witness = (id, evidence) => call('mutable witness', { id, evidence }, 'session');
  await play({ prompt: 'Fix split' });
  expect((await finish(['Whether amounts are cents', 'Which currency?'])).held).toEqual(['unknown-1']);
  expect((await play({ edit: 'src/new.js' })).outcome).toBe('pass');
  await expect(witness('unknown-1', 'package.json:2')).rejects.toThrow('too few words');
  expect((await witness('unknown-1', 'src/split.js:1')).unknown).toEqual(['unknown-2']);
  expect(await finish()).toMatchObject({
    held: ['unknown-2'],
    closure: expect.stringContaining('Still unknown: Which'),
  });

  await expect(witness('unknown-2', 'user: Fix split')).rejects.toThrow('too few words');
  await call('prd pause', { question: 'Which currency?' }, 'session');
  await play({ stop: '' }, { prompt: 'Euros, please' });
  await witness('unknown-2', 'user: "euros"');
  expect(await finish()).toMatchObject({
    held: [],
    closure: expect.stringContaining('"Which currency?" by user: "euros"'),
  });
  await harness.play([{ prompt: 'Other work' }], 'later');
  expect([(await call('mutable list', {}, 'later')).mutables, text(MUTABLES)]).toEqual([[], undefined]);
});

test.each([
  ['the bank API accepts negative amounts', 'package.json { "name": "shop", "type": "module"', false],
  ['the bank API accepts negative amounts', 'const amount = 1;', false],
  ['the bank API accepts negative amounts', 'src/bank.js if (amount < 0) return refund();', true],
  ['src/tax.js rounds down', 'src/cart.js const total = 1', false],
  ['金额以分为单位', 'function split(cents)', true],
  ['parseDate 接受空字符串', 'function split(cents)', false],
])('%j and %j are about one thing: %j', (claim, shown, bears) => expect(bearsOn(claim, shown)).toBe(bears));
