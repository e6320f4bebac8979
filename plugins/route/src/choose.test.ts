import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DBA, make, PLANS } from '../test/team.ts';
import { choose } from './choose.ts';
import { explain } from './explain.ts';
import { termsOf } from './gap.ts';
import { indexProviders } from './match/catalogue.ts';
import { stackOfFiles } from './match/stack.ts';
import { shippedAgents } from './owners/assets.ts';
import { providersAmong } from './owners/providers.ts';

const TEAM = [
  DBA,
  PLANS,
  make('agent', 'cluster-operator', 'Runs Kubernetes clusters: deployments and Helm charts.'),
  make('agent', 'inclusion', 'Audits web accessibility against WCAG.'),
  make('agent', 'general-purpose', 'Tunes slow database queries, and books flights.'),
  make('agent', 'meta-warden', 'Tunes slow database queries.'),
  make('agent', 'keelson-prism', 'Tunes slow database queries.'),
  make('hook', 'slow-database-query', ''),
];
const history = (parts = {}) => ({ uses: new Map(), gaps: new Map(), probes: new Map(), ...parts });
const AROUND = {
  host: 'test',
  platform: 'linux',
  checks: { own: 1, project: 0 },
  restorable: true,
  unplannedRisk: false,
  dependencies: [],
  history: history(),
};

function collection(team, { bodies, stack = [], probes = new Map() } = {}) {
  const providers = providersAmong(team, probes);
  return { providers, catalogue: indexProviders(providers, bodies), stack, host: 'test' };
}
const [BARE, STAFFED] = [collection([]), collection(TEAM)];
/** `task` is a text, or a text with what intake says of it. */
const rank = (task, among = STAFFED, around = {}, changes?) =>
  choose({ changes, ...(task.text === undefined ? { text: task } : task) }, among, { ...AROUND, ...around });
const ownerOf = (...args) => rank(...args).chosen?.candidate.provider.name;
const names = ({ routes }) => routes.map(({ candidate }) => candidate.provider.name);

describe('the owner', () => {
  test.each([
    [{ text: 'Fix the crash on empty input', asks: 'fix' }, 'debugger'],
    [{ text: 'Write unit tests for the parser', asks: 'tests' }, 'test-writer'],
    [{ text: 'Correct the README', asks: 'fix' }, 'docs-writer'],
    [{ text: 'Rename the helpers', asks: 'refactor' }, 'refactorer'],
    ['Upgrade the dependencies', 'build-engineer'],
    [{ text: 'slugify() should keep digits', namesCode: true }, 'implementer'],
    [{ text: 'Add a discount to the cart', asks: 'feature' }, 'implementer'],
    [{ text: '重构解析器', asks: 'refactor' }, 'refactorer'],
  ])('of %j in a bare project is the %s', (task, owner) => expect(ownerOf(task, BARE)).toBe(owner));

  test.each([
    ['Blind people cannot use the screen reader here', 'inclusion'],
    ['The pods keep restarting in k8s', 'cluster-operator'],
    ['Cut the N+1 lookups', 'dba'],
    ['优化数据库查询', 'dba'],
    ['データベースのクエリが遅い', 'dba'],
    ['데이터베이스 쿼리가 느려요', 'dba'],
    ['Have the inclusion agent look at the slow query', 'inclusion'],
  ])('of %j is %s', (task, owner) => expect(ownerOf(task)).toBe(owner));

  test.each([
    ['A page lists saved bills, and split loses no cent src server test', 'implementer'],
    ['Add a discount to the cart, with tests', 'implementer'],
    ['Add an example command that prints the guide', 'implementer'],
    ['Move the button to the left', 'implementer'],
    [{ text: 'Rename the helper and fix its rounding', asks: 'fix' }, 'debugger'],
    [{ text: 'Split the parser into smaller modules', asks: 'refactor' }, 'refactorer'],
    [{ text: 'Write a few more unit tests', asks: 'tests' }, 'test-writer'],
  ])('of the change to code %j is the %s', (task, owner) => expect(ownerOf(task, BARE, {}, 'code')).toBe(owner));

  test('is a specialist before a built-in one, and takes up a fitting skill', () => {
    const { chosen } = rank('Fix the slow query');
    expect([chosen.candidate.provider.name, chosen.weapon.provider.name]).toEqual(['dba', 'explain-plans']);
  });

  test('is no specialist for everyday words alone', () => {
    const among = collection([make('agent', 'painter', 'Helps to fix and update one image file.')]);
    expect(ownerOf('Fix the off-by-one in this file', among, {}, 'code')).toBe('debugger');
  });

  test('is the implementer where only a skill fits', () => {
    const { chosen } = rank('Export the slides', collection([make('skill', 'keynote', 'Exports slides.')]));
    expect([chosen.candidate.provider.name, chosen.weapon.provider.name]).toEqual(['implementer', 'keynote']);
  });

  test('is never general-purpose, a governance agent or a hook', () => {
    expect(names(rank('slow database queries')).filter((name) => /general|warden|prism|slow/.test(name))).toEqual([]);
  });

  test("can be known by its definition's body", () => {
    const team = [make('agent', 'first', 'A specialist.'), make('agent', 'second', 'A specialist.')];
    expect(
      names(rank('Calibrate the gyroscope', collection(team, { bodies: ['', 'Calibrates a gyroscope.'] })))[0],
    ).toBe('second');
  });

  test("follows the project's stack, unless the task names another", () => {
    const team = ['python', 'rust'].map((name) =>
      make('agent', `${name}-tuner`, 'Finds bottlenecks and improves performance.'),
    );
    const inStack = (file) => collection(team, { stack: stackOfFiles([file]) });
    expect(['a/b.py', 'Cargo.toml'].map((file) => ownerOf('Find the bottleneck', inStack(file)))).toEqual([
      'python-tuner',
      'rust-tuner',
    ]);
    expect(ownerOf('Find the bottleneck in the Rust part', inStack('a/b.py'))).toBe('rust-tuner');
  });

  test('is never a specialist in a language that the work has nothing of', () => {
    const among = collection([make('agent', 'rust-engineer', 'Fixes memory leaks, ownership and lifetimes.')], {
      stack: ['javascript'],
    });
    const text = 'Fix the memory leaks in the ownership and lifetimes of buffers';
    const { chosen, offered } = rank({ text, files: ['src/pool.js'] }, among, {}, 'code');
    expect([chosen.candidate.provider.scope, offered]).toEqual(['builtin', []]);
    expect(ownerOf({ text, files: ['native/pool.rs'] }, among, {}, 'code')).toBe('rust-engineer');
  });

  test('is left to the agent, among the closest, where software work fits nothing well', () => {
    const { chosen, gap, offered } = rank('Trace why the zorb, quux, blort and fnord rows reach the database twice');
    expect([chosen, gap, offered[0].candidate.provider.name]).toEqual([undefined, undefined, 'dba']);
  });

  test('of equals is the one that was used more, or else the one that is cheaper to load', () => {
    const among = collection([
      make('agent', 'north', DBA.description, { bytes: 40_000 }),
      make('agent', 'south', DBA.description, { bytes: 900 }),
    ]);
    expect(ownerOf('slow queries', among)).toBe('south');
    expect(ownerOf('slow queries', among, { history: history({ uses: new Map([['agent north', 1]]) }) })).toBe('north');
  });

  test("is listed once, as this host's own copy", () => {
    const long = DBA.description.repeat(3);
    const team = [
      make('agent', 'dba', long, { host: 'codex' }),
      make('agent', 'dba', long),
      make('agent', 'pack-dba', long),
    ];
    const listed = rank('slow queries', collection(team)).routes.filter(
      ({ candidate }) => candidate.provider.scope !== 'builtin',
    );
    expect(listed.map(({ candidate }) => candidate.provider.host)).toEqual(['test']);
  });
});

describe('a gap', () => {
  test.each([
    'Book a flight to Lisbon',
    'Simmer the slow roast for Sunday dinner',
    'Fix the dripping tap in the kitchen',
    '',
  ])('%j', (task) => {
    const ranking = rank(task);
    expect([ranking.chosen, ranking.gap.gapDecision]).toEqual([undefined, 'worker_task_only']);
    expect(explain(ranking, task)).toHaveLength(3);
  });

  test("is not filled by an example in a specialist's body", () => {
    const among = collection([make('skill', 'sagas', 'Distributed transactions.')], {
      bodies: ['Book a flight. '.repeat(30)],
    });
    expect(rank('Book a flight', among).gap).toBeDefined();
  });

  test.each([
    [{ text: 'Every week, book a hotel for the team', recurs: 'outside_system' }, 'create_mcp_provider'],
    [{ text: 'Resize the wedding photos every Friday', recurs: 'mechanical' }, 'create_script'],
    [{ text: 'Write the monthly newsletter from our template', recurs: 'procedure' }, 'create_skill'],
    [{ text: 'We keep needing advice on wine for dinners', recurs: 'judgement' }, 'create_agent'],
  ])('that recurs, as %j does, is %s', (task, decision) => expect(rank(task).gap?.gapDecision).toBe(decision));

  test('recurs once two earlier runs have met it', () => {
    const after = (...tasks) => ({ history: history({ gaps: new Map(tasks.map((task) => [task, termsOf(task)])) }) });
    const task = 'Judge the glaze of this ceramic vase';
    const earlier = ['Judge the glaze of a ceramic bowl', 'Judge a ceramic glaze'];
    expect(rank(task, BARE, after(earlier[0], 'Knit a scarf')).gap.gapDecision).toBe('worker_task_only');
    expect(rank(task, BARE, after(...earlier)).gap).toMatchObject({ gapDecision: 'create_agent', recurrences: 2 });
  });

  test('upgrades an owner that comes close, before it creates one', () => {
    const among = collection([make('agent', 'geologist', 'Dates basalt and granite.')]);
    const { gap } = rank(
      { text: 'We keep needing to polish, weigh and label basalt and granite', recurs: 'judgement' },
      among,
    );
    expect(gap).toMatchObject({ gapDecision: 'create_skill', upgrade: 'geologist' });
  });

  test('is for a person to unblock when what fits cannot run here', () => {
    const among = collection([make('skill', 'keynote', 'Exports slides. macOS only.')]);
    expect(rank('Export the slides', among).gap).toMatchObject({
      gapDecision: 'blocked_or_needs_approval',
      degradationReason: 'tool_limitation',
    });
  });
});

describe('each dimension changes the band', () => {
  const TASK = 'Tune the slow database queries';
  const server = make('mcp', 'pg', DBA.description);
  const audit = (score, more = {}) => ({ dependencies: [{ name: 'mcp:pg', score, reasons: [], ...more }] });
  const probed = (status) => ({
    ...audit(80),
    history: history({ probes: new Map([['mcp pg', { status, detail: '' }]]) }),
  });
  const unchecked = { checks: { own: 0, project: 0 } };
  const matrix = (more) => ({
    ...unchecked,
    support: { host: 'test', os: 'linux', osSupport: 'native', runtime: {}, ...more },
  });
  const rival = make('agent', 'rival', 'Tunes slow database queries. Slow database query tuning.');
  const modest = make('agent', 'dba', 'Keeps the database in order, with its queries and backups.');

  test.each([
    ['intentFit', {}, { task: 'Tune zorbs, quuxes, blorts, fnords, wibbles and wobbles in the database' }],
    ['ownerFit', { team: [modest] }, { team: [modest, rival] }],
    [
      'weaponFit',
      { team: [DBA, { ...DBA, kind: 'skill' }], around: { ...unchecked, restorable: false } },
      { team: [DBA] },
    ],
    ['dependencyFit', { team: [server], around: audit(100) }, { around: audit(20) }],
    ['dependencyFit', { team: [server], around: audit(100) }, { around: audit(100, { role: 'reference' }) }],
    ['dependencyFit', { team: [server], around: probed('passed') }, { around: probed('failed') }],
    ['runtimeSupport', { around: unchecked }, { team: [{ ...DBA, host: 'codex' }] }],
    ['runtimeSupport', { around: matrix() }, { around: matrix({ runtime: { agent: 'unsupported' } }) }],
    [
      'osSupport',
      { team: [{ ...DBA, description: `${DBA.description} Linux only.` }] },
      { around: { platform: 'win32' } },
    ],
    ['osSupport', { around: matrix() }, { around: matrix({ osSupport: 'partial' }) }],
    ['verificationStrength', { around: { restorable: false } }, { around: { ...unchecked, restorable: false } }],
    ['riskRollbackClarity', { around: unchecked }, { around: { ...unchecked, restorable: false } }],
  ])('%s', (dimension, good, change) => {
    const [before, after] = [good, { ...good, ...change }].map(({ task = TASK, team = [DBA], around }) =>
      rank(task, collection(team), around).routes.find(
        ({ candidate }) => candidate.provider.path === team[0].path && candidate.provider.kind === team[0].kind,
      ),
    );
    const lost = before.dimensions.map(({ name, score, weight }, at) => ({
      name,
      points: (score - after.dimensions[at].score) * weight,
    }));
    expect(lost.sort((a, b) => b.points - a.points)[0].name).toBe(dimension);
    expect(before.band).toBe('eligible');
    expect(after.band).not.toBe('eligible');
  });
});

test('any task gets at least five candidates, best first, three lines, and with no owner either a gap or an offer', () => {
  const words = fc.constantFrom(
    ...'fix slow query pods add tests flight weekly 数据库 the a.ts @dba constructor'.split(' '),
  );
  const property = fc.property(
    fc.array(fc.oneof(words, fc.string())),
    fc.constantFrom(undefined, 'code', 'docs'),
    (parts, changes) => {
      const ranking = rank(parts.join(' '), STAFFED, {}, changes);
      const scores = ranking.routes.map(({ score }) => score);
      expect(scores.length).toBeGreaterThanOrEqual(5);
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
      expect([
        ranking.gap !== undefined || (!ranking.chosen && ranking.offered.length > 0),
        ranking.chosen === undefined,
      ]).toEqual([scores[0] < 50, scores[0] < 50]);
      expect(ranking.chosen?.candidate.provider.kind ?? 'agent').toBe('agent');
      expect(explain(ranking, parts.join(' '))).toHaveLength(3);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('the nine governance agents cannot edit, and all shipped agents are cheap to list', () => {
  const agents = shippedAgents();
  expect(agents.filter(({ readOnly }) => readOnly)).toHaveLength(9);
  expect(agents.map(({ name, description }) => name + description).join('').length).toBeLessThan(2_000);
  expect(providersAmong(agents, new Map()).filter(({ scope }) => scope !== 'builtin')).toEqual([]);
});
