import { packet, textOf, VerificationEvidence, WorkOrderPacket } from '@keelson/plugin-kit';
import { expect, test } from 'vitest';
import { ADD, BROKEN_ADD, CALCULATOR, CHECK, governed, manifest } from '../test/projects.ts';

const HARMLESS = { 'add.js': `// Adds.\n${ADD}` };
const ordered = (...checks: string[]) => [packet(WorkOrderPacket, { checks }, 'human')];

test('a discovered test script verifies the tree that it ran on', async () => {
  const files = { ...CALCULATOR, 'package.json': manifest('node --test') };
  const { run, verdict, evidence } = await governed(HARMLESS, { files, project: {} });
  expect(verdict).toBe('verified');
  expect(evidence).toMatchObject([
    { command: 'npm test', exitCode: 0, counts: { passed: 1, failed: 0, skipped: 0 }, tree: run.state.closed?.tree },
  ]);
  expect(run.state.packets[VerificationEvidence.id]?.origin).toBe('observed');
});

test('a failing check objects with the failure in its text', async () => {
  const { verdict, blocks } = await governed({ 'add.js': BROKEN_ADD });
  expect(verdict).toBe('failed');
  expect(blocks).toMatchObject([{ code: 'check_failed', subject: CHECK, returnToStage: 'Execution' }]);
  expect(textOf(blocks[0].message)).toMatch(/1 test failed[\s\S]*not ok 1 - adds[\s\S]*add\(1, 2\) === 3/);
});

test('a check given with --check must pass whatever the base did', async () => {
  const files = { ...CALCULATOR, 'add.js': BROKEN_ADD };
  const { verdict } = await governed({ 'other.js': '' }, { files, packets: ordered(CHECK) });
  expect(verdict).toBe('failed');
});

test('a change to documentation alone runs no project code', async () => {
  const { verdict, verification } = await governed(
    { 'README.md': 'Heading\n=======\nA break  \n' },
    { project: { checks: ['exit 1'] } },
  );
  expect(verdict).toBe('verified');
  expect(verification?.grade).toBe('smoke');
});

test('a run that changed nothing is answered', async () => {
  expect(await governed({})).toMatchObject({ verdict: 'answered', evidence: [] });
});

test('a project with no checks is unverified, and is told how to add one', async () => {
  const { verdict, verification, blocks } = await governed({ 'a.c': '' }, { files: {}, project: {} });
  expect({ verdict, blocks }).toEqual({ verdict: 'unverified', blocks: [] });
  expect(verification?.reason).toContain('--check');
});
