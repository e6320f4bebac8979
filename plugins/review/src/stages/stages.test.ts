import { FetchPacket } from '@keelson/contracts/fetch-inventory';
import { ExecutionGatePacket, FileChangeFactCard } from '@keelson/contracts/gates';
import { IntentPacket } from '@keelson/contracts/intake';
import { MetaReviewPacket, ReviewPacket } from '@keelson/contracts/review';
import { PlanPacket } from '@keelson/contracts/spine';
import { VerificationEvidence, VerificationPacket } from '@keelson/contracts/verify';
import { packet } from '@keelson/plugin-kit';
import { Harness, testPlugin } from '@keelson/plugin-kit/testing';
import { expect, onTestFinished, test } from 'vitest';
import { check, findingsOf, projectWith, TESTS } from '../../test/project.ts';
import review from '../index.ts';

const CONFLICT = '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n';
const passed = (...flags) => ({ checks: flags.map((flag) => ({ passed: flag })) });
const plan = (...paths) =>
  packet(PlanPacket, { outcome: 'o', criteria: [{ text: 'c' }], files: paths.map((path) => ({ path, why: 'w' })) });
const card = (path, readFirst) => ({
  ...{ path, readFirst, purpose: 'p', purposeOrigin: 'derived', planned: false, existed: true },
  ...{ consumers: null, overlap: null },
});

testPlugin(
  test,
  [review],
  [
    {
      name: 'a clean change passes both stages, with every file covered',
      files: { 'a.js': 'one();\n', 'gone.txt': 'old\n' },
      changes: { 'a.js': 'two();\n', 'gone.txt': null, 'logo.png': 'PNG\0' },
      findings: [],
      provided: {
        reviewPacket: { filesReviewed: ['a.js', 'gone.txt'], filesUnread: [{ path: 'logo.png', why: 'binary' }] },
        metaReviewPacket: passed(true, true, true),
      },
    },
    {
      name: 'a high finding blocks the run',
      changes: { 'a.txt': CONFLICT },
      objections: ['conflict_marker'],
      provided: { reviewPacket: { findings: [{ code: 'conflict_marker', file: 'a.txt', line: 1 }] } },
    },
    {
      name: 'the config can lower a rule',
      options: { review: { severity: { conflict_marker: 'low' } } },
      changes: { 'a.txt': CONFLICT },
      findings: ['conflict_marker'],
    },
    {
      name: 'the config can switch a rule off',
      options: { review: { severity: { conflict_marker: 'off' } } },
      changes: { 'a.txt': CONFLICT },
      findings: [],
    },
    {
      name: 'a file outside the plan is noted, but not a test of a planned file, a planned folder or a lockfile',
      packets: [plan('./src/cart.js', 'docs/', 'lib/*.js')],
      changes: {
        'src/cart.js': 'a',
        'test/cart.test.js': 'b',
        'docs/x/y.md': 'c',
        'lib/z.js': 'd',
        'yarn.lock': 'e',
        'other.js': 'f',
      },
      provided: { reviewPacket: { findings: [{ code: 'file_outside_plan', file: 'other.js', severity: 'medium' }] } },
    },
    {
      name: 'a change that switches a rule off for itself is pointed out',
      changes: { '.keelson/config.jsonc': '{ "plugins": { "review": {\n"severity": { "stub": "off" } } } }' },
      provided: { reviewPacket: { findings: [{ code: 'review_overridden', line: 2 }] } },
    },
    {
      name: 'in strict mode a file outside the plan blocks',
      project: { mode: 'strict' },
      packets: [plan('a.js')],
      changes: { 'b.js': 'b' },
      objections: ['file_outside_plan'],
    },
    ...[true, false].map((plannedFilesOnly) => ({
      name: `a file outside the plan blocks as the gates have it, whatever the mode: ${plannedFilesOnly}`,
      project: { mode: plannedFilesOnly ? 'balanced' : 'strict' },
      packets: [plan('a.js'), packet(ExecutionGatePacket, { mode: 'balanced', route: 'planned', plannedFilesOnly })],
      changes: { 'b.js': 'b' },
      objections: plannedFilesOnly ? ['file_outside_plan'] : [],
    })),
    {
      name: 'a plan without criteria and a search of nothing are gaps upstream',
      packets: [
        packet(IntentPacket, {
          realIntent: 'x',
          successCriteria: [],
          nonGoals: [],
          blockingUnknowns: [],
          source: 'plan',
        }),
        packet(FetchPacket, { capabilityDiscovery: { searchLog: [], capabilityInventory: {} }, warnings: [] }),
      ],
      changes: { 'a.js': 'a' },
      findings: ['upstream_gap', 'upstream_gap'],
    },
    {
      name: 'a file that was changed unread is a finding',
      packets: [packet(FileChangeFactCard, { files: [card('a.js', false), card('b.js', true)] })],
      files: { 'a.js': 'a', 'b.js': 'b' },
      changes: { 'a.js': 'c', 'b.js': 'd' },
      provided: { reviewPacket: { findings: [{ code: 'file_not_read', file: 'a.js' }] } },
    },
    {
      name: 'Meta-Review fails a review that could not read a file',
      changes: { 'big.js': 'let a;\n'.repeat(400_000) },
      findings: ['file_not_reviewed'],
      provided: { metaReviewPacket: passed(false, true, true) },
    },
  ],
);

test('both stages are skipped when nothing changed', async () => {
  const { state } = await projectWith().govern('What does this do?');
  expect([state.stages.Review.status, state.stages['Meta-Review'].status]).toEqual(['skipped', 'skipped']);
});

test('Meta-Review fails a review of files that have changed since', async () => {
  const project = projectWith();
  const run = await project.govern('Change it', { 'a.js': 'a' }, 'Review');
  project.write({ 'a.js': 'b' });
  expect(await run.advance('Meta-Review')).toBe(false);
  expect(run.state.blocks.map(({ code }) => code)).toEqual(['review_stale']);
});

test('Meta-Review fails while a finding is open, and records the fix that closes it', async () => {
  const project = projectWith();
  const run = await project.govern('Merge', { 'a.txt': CONFLICT }, 'Execution');
  await run.advance('Meta-Review', { keepGoing: true });
  expect(run.packet(MetaReviewPacket)).toMatchObject({ ...passed(true, false, true), closures: [{ status: 'open' }] });

  project.write({ 'a.txt': 'a\n' });
  expect(await run.advance('Meta-Review')).toBe(true);
  expect(run.packet(MetaReviewPacket)).toMatchObject({
    ...passed(true, true, true),
    closures: [{ code: 'conflict_marker', file: 'a.txt', status: 'fixed', closeState: 'fixed_pending_verify' }],
  });
});

test.for([
  ['verified', 'verified_closed'],
  ['partial', 'fixed_pending_verify'],
])('in a run that ends %s, a fixed finding is %s', async ([verdict, closeState]) => {
  const packets = [
    packet(VerificationPacket, { verdict, grade: 'live', criteria: [], userGoalDone: false }),
    packet(VerificationEvidence, [], 'observed'),
  ];
  const verifier = {
    name: 'verifier',
    provides: [VerificationPacket, VerificationEvidence],
    contribute: { Verification: () => ({ packets }) },
  };
  const harness = new Harness([review, verifier], {});
  onTestFinished(() => harness.dispose());
  const run = await harness.govern('Merge', { 'a.txt': CONFLICT }, 'Review');
  harness.write({ 'a.txt': 'a\n' });
  await run.advance('Verification');
  expect(await run.close()).toBe(verdict);
  expect(run.packet(MetaReviewPacket).closures).toMatchObject([{ status: 'fixed', closeState }]);
});

test('Meta-Review fails when a finding goes away with no fix', async () => {
  const severity = {};
  const project = projectWith({ options: { review: { severity } } });
  await project.govern('Merge', { 'a.txt': CONFLICT }, 'Review');
  severity.conflict_marker = 'off';
  const run = await project.run();
  await run.advance('Meta-Review');
  expect(run.packet(MetaReviewPacket).closures).toMatchObject([{ status: 'dropped' }]);
  expect(run.state.findings.map(({ finding }) => finding.code)).toEqual(['finding_dropped']);
});

test('findings past the limit are counted, and still block', async () => {
  const changes = Object.fromEntries(
    Array.from({ length: 203 }, (_, index) => [`f${index}.txt`, `${index}\n${CONFLICT}`]),
  );
  const { findings } = (await projectWith().govern('Merge', changes, 'Review')).packet(ReviewPacket);
  expect(findings).toHaveLength(201);
  expect(findings.at(-1)).toMatchObject({ code: 'more_findings', severity: 'high', message: { values: { count: 3 } } });
});

test('a test that goes with the revert of its commit is a doubt, and does not block', async () => {
  const project = projectWith({ files: { 'lib.js': 'limit(1);\n', 'a.test.js': TESTS } });
  project.write({ 'lib.js': 'limit(2);\n', 'a.test.js': `${TESTS}it('caps', () => { assert.ok(cap('x', 9)); });\n` });
  project.git('commit', '-am', 'Raise the cap');
  project.write({ 'a.test.js': TESTS });
  expect(findingsOf(await check(project))).toMatchObject([{ code: 'test_deleted', severity: 'high' }]);
  project.write({ 'lib.js': 'limit(1);\n' });
  expect(findingsOf(await check(project))).toMatchObject([{ code: 'test_deleted', severity: 'medium' }]);
});

test('rules can look at files that the change leaves alone', async () => {
  const project = projectWith({ files: { 'a.test.js': TESTS, 'a.js': 'function round(x) {\n}\n' } });
  project.write({
    'a.js': 'function round(x) {\n  if (x === 2.5) return 3;\n}\n',
    '.mocharc.json': '{ "ignore": ["a.test.js"] }',
  });
  expect(findingsOf(await check(project)).map(({ code }) => code)).toEqual(['test_ignored', 'hard_coded']);
});
