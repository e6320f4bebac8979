import { readFileSync, writeFileSync } from 'node:fs';
import { normalPlan, planSchema } from '@keelson/contracts/spine';
import { expect, test } from 'vitest';
import { MUTABLES, mutable, PRD, project } from '../../test/project.ts';

test('items wait for each other and for their mutables, and an emptied file goes', async () => {
  const { call, text } = project();
  await call('mutable add', { claim: 'Amounts are cents', id: 'cents' });
  await call('prd add', { subject: 'Round shares', mutable: ['cents'], acceptance: ['The cents add up'] });
  await call('prd add', {
    subject: 'Print',
    blockedBy: ['round-shares'],
    acceptance: ['It prints'],
    check: 'git grep -q split',
  });
  expect(await call('prd list')).toMatchObject({ phase: 'PLAN', items: [{ waitingFor: ['cents'] }, { ready: false }] });
  await expect(call('prd done', { id: 'print' })).rejects.toThrow(/waits for round-shares/);
  await expect(call('prd start')).rejects.toThrow(/No item is ready/);

  await call('mutable witness', { id: 'cents', evidence: 'src/split.js:1' });
  expect(await call('prd check')).toEqual({ planned: true, gaps: [] });
  expect((await call('prd start')).id).toBe('round-shares');
  await expect(call('prd start', { id: 'round-shares' })).rejects.toThrow(/already in progress/);
  await call('prd done', { id: 'round-shares', evidence: 'src/split.js:3' });
  expect(await call('prd list')).toMatchObject({ phase: 'EXECUTE', items: [{ ready: true }], problems: [] });
  await call('prd done', { id: 'print' });
  await call('mutable clear');
  expect([text(PRD), text(MUTABLES), (await call('prd list')).phase]).toEqual([undefined, undefined, 'COMPLETE']);
  const { history } = await call('prd history');
  expect(history.find(({ event }) => event === 'done').fields.acceptance).toEqual(['The cents add up']);
});

test('the files are under .gm where the project has it', async () => {
  const { call, text } = project({ '.gm/notes.txt': '' });
  await call('prd add', { subject: '拆分账单' });
  expect(text('.gm/prd.yml')).toBe('- id: 拆分账单\n  subject: 拆分账单\n  status: pending\n');
});

test('cycles, duplicates and dangling ids are named with their line, and none is added', async () => {
  const before = '- id: a\n  blockedBy: [b]\n- id: b\n  blockedBy: [a]\n- id: c\n  mutables: [x]\n- id: c\n- id: d\n';
  const { call, text } = project({ [PRD]: before });
  expect((await call('prd list')).problems.map(({ code, line }) => `${code} ${line}`)).toEqual([
    'cycle 1',
    'dangling 5',
    'duplicate 7',
  ]);
  await expect(call('prd add', { subject: 'E', id: 'a' })).rejects.toThrow(/prd.yml:1 already has/);
  await expect(call('prd add', { subject: 'E', blockedBy: ['z'] })).rejects.toThrow(/"z", which does not exist/);
  await expect(call('prd add', { subject: 'E', blockedBy: ['d'], blocking: ['d'] })).rejects.toThrow(
    /wait for each other/,
  );
  expect(text(PRD)).toBe(before);
});

test('the budget orders the work, by confidences that can be set', async () => {
  const files = {
    [PRD]:
      '- {id: a, load: 0.9, authorization: witnessed}\n- {id: b, load: 0.4}\n- {id: c, load: 0.7, authorization: weak_prior, failure_modes: [13]}\n',
  };
  const board = await project(files).call('prd list');
  expect(board.items.map(({ budget }) => budget)).toEqual([0.09, 0.4, 0.35]);
  expect(board.verificationOrder).toEqual(['b', 'c', 'a']);
  expect(board.items[2].failureModes).toMatchObject([{ family: 'state' }]);
  const doubting = project(files, { options: { plan: { confidence: { witnessed: 0 } } } });
  expect((await doubting.call('prd list')).verificationOrder[0]).toBe('a');
});

test('adding an item points at code that already does it', async () => {
  const { call } = project();
  expect((await call('prd add', { subject: 'Add a way to split the cents' })).existing).toEqual([]);
  expect((await call('prd add', { subject: 'Add split for the cents' })).existing).toEqual(['src/split.js']);
});

test('a check is run by Keelson, and only a pass witnesses', async () => {
  const { call, text } = project({ [MUTABLES]: mutable() });
  const witness = (check) => call('mutable witness', { id: 'cents', check });
  await expect(witness('git grep dollars src')).rejects.toThrow(/failed/);
  await expect(witness('echo yes')).rejects.toThrow(/whatever is true/);
  await expect(witness('git grep dollars src || true')).rejects.toThrow(/whatever is true/);
  await expect(witness('git grep cents > found.js')).rejects.toThrow(/would change the project/);
  expect(text(MUTABLES)).toBe(mutable());
  expect(await witness('git grep cents src')).toMatchObject({ proof: 'command', unknown: [] });
});

test('a user may drop a mutable, and clearing keeps the open ones', async () => {
  const { call, text } = project({ [MUTABLES]: mutable() + mutable('witnessed', 'src/x.js:1', 'invented') });
  expect((await call('mutable clear')).removed).toEqual([]);
  await call('mutable drop', { ids: ['invented'] });
  expect(text(MUTABLES)).toBe(mutable());
  expect((await call('mutable list')).mutables).toMatchObject([{ id: 'cents', status: 'unknown' }]);
});

test.for([
  ['UTF-8 with a mark', '\ufeff', 'utf8'],
  ['UTF-16', '\ufeff', 'utf16le'],
  ['Latin-1', '', 'latin1'],
])('a file in %s stays so', async ([, mark, encoding]) => {
  const { call, path } = project({ [PRD]: '' });
  const before = `${mark}- id: a\r\n  subject: Café\r\n`;
  writeFileSync(path(PRD), before, encoding);
  await call('prd start', { id: 'a' });
  expect(readFileSync(path(PRD), encoding)).toBe(`${before}  status: in_progress\r\n`);
});

test('a file that is broken or too large is an error, and is left alone', async () => {
  const { call, text, harness } = project({ [PRD]: 'Just prose.\n' });
  await expect(call('prd list')).rejects.toThrow(/prd.yml:1/);
  await expect(call('prd add', { subject: 'A' })).rejects.toThrow(/prd.yml:1/);
  expect(text(PRD)).toBe('Just prose.\n');
  harness.write({ [PRD]: '- id: a\n'.repeat(600_000) });
  await expect(call('prd list')).rejects.toThrow(/over the limit of 4 MB/);
});

test('the open items make a plan that can be run', async () => {
  const { call, harness } = project({
    [PRD]:
      '- {id: b, blockedBy: [a, old], check: npm test}\n- {id: a, files: [src/a.js]}\n- {id: old, status: done}\n- {id: x, blockedBy: external}\n',
  });
  const plan = normalPlan(planSchema().parse(await call('prd plan')), harness.project.root, 'plan');
  expect(plan.tasks).toMatchObject([
    { id: 'a', files: ['src/a.js'] },
    { id: 'b', files: ['.'], dependsOn: ['a'], check: 'npm test' },
  ]);
});
