import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tasksOf } from './board.ts';
import { choose } from './choose.ts';

const make = (kind, name, description, host = 'claude') => ({
  kind,
  name,
  description,
  host,
  scope: 'global',
  path: name,
});
const TEAM = [
  make('agent', 'dba', 'Tunes slow database queries, indexes and schemas.'),
  make('agent', 'cluster-operator', 'Runs Kubernetes clusters: deployments, pods and Helm charts.'),
  make('agent', 'general-purpose', 'Tunes slow database queries, and books flights.'),
  make('agent', 'meta-warden', 'Tunes slow database queries.'),
  make('skill', 'explain-plans', 'Reads the plan of a slow query.'),
  make('hook', 'slow-database-query', ''),
];
const AROUND = {
  host: 'claude',
  platform: 'linux',
  checks: { own: 1, project: 0 },
  restorable: true,
  unplannedRisk: false,
  dependencies: new Map(),
};
const choice = (text, team = TEAM, around = {}) => choose({ text }, team, { ...AROUND, ...around });
const ownerOf = (...args) => choice(...args).chosen?.candidate.provider.name;

test.each([
  ['Fix the crash on empty input', 'debugger'],
  ['Write unit tests for the parser', 'test-writer'],
  ['Correct the README', 'docs-writer'],
  ['Rename the helpers', 'refactorer'],
  ['Upgrade the dependencies', 'build-engineer'],
  ['slugify() should keep digits', 'implementer'],
  ['重构解析器', 'refactorer'],
])('a bare project gives %j to the %s', (task, owner) => expect(ownerOf(task, [])).toBe(owner));

test('a specialist outranks the built-in owners, and takes up a fitting skill', () => {
  const { chosen } = choice('Fix the slow query');
  expect([chosen.candidate.provider.name, chosen.weapon.provider.name]).toEqual(['dba', 'explain-plans']);
});

test('everyday words do not make a specialist the owner', () => {
  const team = [make('agent', 'painter', 'Helps to fix and update one image file.')];
  expect(ownerOf('Fix the off-by-one in this file', team)).toBe('debugger');
});

test('a skill that fits is no gap: the implementer works with it', () => {
  const { chosen, gap } = choice('Export the slides', [make('skill', 'keynote', 'Exports slides.')]);
  expect([chosen.candidate.provider.name, chosen.weapon.provider.name, gap]).toEqual([
    'implementer',
    'keynote',
    undefined,
  ]);
});

test('a Chinese task finds an English description', () => expect(ownerOf('优化数据库查询')).toBe('dba'));

test('general-purpose, governance agents and hooks are never candidates', () => {
  const names = choice('slow database queries').routes.map(({ candidate }) => candidate.provider.name);
  expect(names).toContain('dba');
  expect(names.filter((name) => /general|warden|slow/.test(name))).toEqual([]);
});

test.each(['Book a flight to Lisbon', 'Simmer the slow roast for Sunday dinner', ''])('%j is a gap', (task) => {
  const { chosen, gap, routes } = choice(task);
  expect([chosen, gap.gapDecision]).toEqual([undefined, 'worker_task_only']);
  expect(routes[0].score).toBeLessThan(50);
});

test('a fit that cannot run here is for a person to unblock', () => {
  const team = [make('skill', 'keynote', 'Exports slides. macOS only.')];
  expect(choice('Export the slides', team).gap).toMatchObject({ gapDecision: 'blocked_or_needs_approval' });
  expect(choice('Export the slides', team, { platform: 'darwin' }).gap).toBeUndefined();
});

const tracker = [make('mcp', 'tracker', 'Files tickets and lists sprints.')];
const audited = (score) => ({ dependencies: new Map([['mcp:tracker', { score, reasons: [] }]]) });

test.each([
  ['dependencyFit', audited(20)],
  ['runtimeSupport', { host: 'codex' }],
  ['verificationStrength', { checks: { own: 0, project: 0 } }],
  ['riskRollbackClarity', { restorable: false }],
  ['riskRollbackClarity', { unplannedRisk: true }],
])('%s follows its fact, and lowers the score', (dimension, fact) => {
  const [good, bad] = [{}, fact].map((around) =>
    choice('File tickets', tracker, { ...audited(80), ...around }).routes.find(({ weapon }) => weapon?.provider.kind),
  );
  const lowered = good.dimensions.filter(({ score }, at) => bad.dimensions[at].score < score);
  expect(lowered.map(({ name }) => name)).toEqual([dimension]);
  expect(bad.score).toBeLessThan(good.score);
});

test('any task gets at least five candidates, best first, and a gap exactly when none reaches 50', () => {
  const words = fc.constantFrom(...'fix slow query pods add tests flight 数据库 the a.ts'.split(' '));
  fc.assert(
    fc.property(fc.array(fc.oneof(words, fc.string())), (parts) => {
      const { routes, gap } = choice(parts.join(' '));
      const scores = routes.map(({ score }) => score);
      expect(scores.length).toBeGreaterThanOrEqual(5);
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
      expect(gap !== undefined).toBe(scores[0] < 50);
    }),
  );
});

test('every task comes once, after those that it waits for', () => {
  const graphs = fc.array(fc.array(fc.nat(7)), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(graphs, (graph) => {
      const tasks = graph.map((later, at) => ({
        id: `t${at}`,
        dependsOn: later.filter((other) => other > at && other < graph.length).map((other) => `t${other}`),
      }));
      const order = tasksOf({ plan: { tasks } }).map(({ id }) => id);
      expect(order.toSorted()).toEqual(tasks.map(({ id }) => id));
      for (const { id, dependsOn } of tasks) {
        for (const other of dependsOn) expect(order.indexOf(other)).toBeLessThan(order.indexOf(id));
      }
    }),
  );
});
