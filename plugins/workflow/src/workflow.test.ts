import { TaskClassification } from '@keelson/contracts/intake';
import { ReviewPacket } from '@keelson/contracts/review';
import { WorkerTaskPackets } from '@keelson/contracts/route';
import { PlanPacket } from '@keelson/contracts/spine';
import { packet } from '@keelson/plugin-kit';
import { Harness } from '@keelson/plugin-kit/testing';
import { expect, onTestFinished, test } from 'vitest';
import workflow from './index.ts';
import { effectOf, layerOf } from './layers.ts';
import { judgmentIn } from './read-judgment.ts';

const classified = (more = {}) =>
  packet(TaskClassification, { path: 'standard_path', flow: 'E', language: 'en', fanOut: false, reasons: [], ...more });

const planOf = (tasks) =>
  packet(PlanPacket, { outcome: 'Bills are listed', criteria: [{ text: 'It works' }], files: [], tasks }, 'asserted');

async function flowOf(packets, { touched = [], off = [] } = {}) {
  const worker = { name: 'worker', contribute: { Execution: () => ({ touched }) } };
  const reviewer = { name: 'reviewer', provides: [{ ...ReviewPacket, optional: true }] };
  const harness = new Harness([workflow, worker, reviewer], { packets, off });
  onTestFinished(() => harness.dispose());
  const run = await harness.govern('List the bills', Object.fromEntries(touched.map((path) => [path, 'x\n'])));
  return { ...(await harness.call('workflow')).output, logged: Object.values(run.state.packets) };
}

const phaseIn = ({ phases }, name) => phases.find(({ phase }) => phase === name);

test("roles come from the request's tiers, a task's id and the planned files, each after those that it needs", async () => {
  const tasks = [
    { id: 'tables', subject: 'Add the table', files: ['db/bills.sql'] },
    { id: 'motion', subject: 'Fade the rows in', files: ['fade.js'] },
  ];
  const owner = { name: 'sql-pro', brief: '', path: 'agents/sql-pro.md' };
  const { lanes, profiles, logged } = await flowOf([
    classified({ tiers: ['backend', 'frontend'] }),
    planOf(tasks),
    packet(WorkerTaskPackets, [{ ...tasks[0], dependsOn: [], owner }]),
  ]);
  expect(lanes.selected.map(({ lane, dependsOn }) => [lane, ...dependsOn])).toEqual([
    ['database'],
    ['backend', 'database'],
    ['frontend', 'backend'],
    ['motion', 'frontend'],
    ['browser_qa', 'frontend', 'motion'],
  ]);
  expect([lanes.omitted.length, lanes.mergeOwner]).toEqual([12, 'frontend']);
  expect(profiles[0].capabilityLoadout).toMatchObject([{ name: 'sql-pro' }]);
  expect(logged.filter(({ producer }) => producer === 'workflow')).toEqual([]);
});

test('a step that was skipped scores 0 only when the changed files called for it', async () => {
  const scores = async (path) => {
    const flow = await flowOf([classified()], { touched: [path] });
    return ['planning', 'review', 'verify'].map((name) => phaseIn(flow, name).score);
  };
  expect(await scores('README.md')).toEqual([100, 100, 100]);
  expect(await scores('src/sum.js')).toEqual([100, 0, 0]);
  expect(await scores('src/auth/login.js')).toEqual([0, 0, 0]);
});

test('a signal whose plugin is off is unknown, and lowers the score', async () => {
  const review = phaseIn(await flowOf([classified()], { touched: ['README.md'], off: ['reviewer'] }), 'review');
  expect(review).toMatchObject({ signals: { reviewedFiles: null }, score: 80 });
});

test('a route judgment is read from Markdown, with what it lacks', () => {
  const reply = '- **Route 1:** An extension. Evidence: ten installs\n- **Route 2:** An app\n\n## Time box\nOne week';
  const { routes, timeBox, missing } = judgmentIn(reply, { question: 'Which?' });
  expect([routes, timeBox]).toEqual([
    [{ name: 'An extension', evidenceNeeded: 'ten installs' }, { name: 'An app' }],
    'One week',
  ]);
  expect(missing).toContain('evidenceNeeded');
});

test('a clean-up tells files by their layer, and scripts by what they do', () => {
  const paths = ['dist/a.js', 'test/a.test.js', 'docs/a.md', 'AGENTS.md'];
  expect(paths.map(layerOf)).toEqual(['projection', 'evidence', 'reader', 'source']);
  expect([effectOf('lint', 'eslint .'), effectOf('lint', 'eslint --fix .')]).toEqual(['read_only', 'generates_state']);
});
