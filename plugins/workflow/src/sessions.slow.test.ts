// Every phase and card, in sessions that go through the built command's hooks. Each session is played once.

import { describe, expect, test } from 'vitest';
import { exampleRepo, FIXED_SPLIT, hookSession, keelson } from '#rig/keelson.ts';
import { read, write } from '#rig/scratch.ts';
import { CARD_RULES, PHASE_RULES } from './decisions/rules.ts';

const SPLIT = 'src/split.js';
const [LOGIN, CI] = ['src/auth/login.js', '.github/workflows/ci.yml'];
const JUDGMENT = `The extension looks cheaper to try.

**Value:** Freelancers get paid sooner.
- **Route 1:** A browser extension. Evidence: ten people install it
- **Route 2:** A mobile app
  - Evidence: people ask for it
**First experiment:** A landing page
**Pass:** 50 sign-ups
**Kill:** Fewer than 10
**Time box:** One week`;

const told = (answer) => answer?.hookSpecificOutput?.additionalContext ?? '';
const shown = (answer) => answer?.systemMessage ?? '';

function start(files = {}, config = undefined) {
  const root = exampleRepo({ ...files, ...(config && { '.keelson/config.jsonc': JSON.stringify(config) }) });
  const agent = hookSession(root);
  return {
    ...agent,
    root,
    change: (path, content) => [agent.read(path), agent.write(path, content)][1],
    plan: (paths, more = {}) => {
      const plan = { outcome: 'It works', criteria: [{ text: 'Tests pass', check: 'node --test' }], ...more };
      return agent.run(['plan'], JSON.stringify({ ...plan, files: paths.map((path) => ({ path, why: 'Needed' })) }));
    },
    flow: () => keelson(root, ['workflow', '--json']).json,
    report: () => keelson(root, ['report', '--json']).json,
  };
}

const SESSIONS = {
  question() {
    const agent = start();
    const asked = agent.prompt('Should I use let or const here?');
    return { asked, stopped: agent.stop('Use const.'), flow: agent.flow(), report: agent.report() };
  },

  smallFix() {
    const agent = start();
    const asked = agent.prompt('Fix split so that no cent is lost');
    const begun = agent.flow();
    agent.change(SPLIT, FIXED_SPLIT);
    const open = agent.flow();
    const finished = agent.run(['finish', '--json']).json;
    const stopped = agent.stop();
    const text = keelson(agent.root, ['workflow']).stdout;
    return { asked, begun, open, finished, stopped, text, flow: agent.flow(), report: agent.report() };
  },

  fullStack() {
    const agent = start({
      'CLAUDE.md': 'Rules\n',
      'AGENTS.md': 'Rules\n',
    });
    const asked = agent.prompt('Build a full-stack page that lists bills');
    const begun = agent.flow();
    const views = Array.from({ length: 15 }, (_, at) => `web/View${at}.jsx`);
    const criteria = [{ text: 'Tests pass', check: 'node --test' }, { text: 'It looks right' }];
    const planned = agent.plan([SPLIT, 'db/bills.sql', 'api/bills.js', 'CLAUDE.md', 'AGENTS.md', ...views], {
      criteria,
    });
    agent.change(SPLIT, FIXED_SPLIT);
    agent.change('CLAUDE.md', 'Rules\nBills are in cents.\n');
    const halfMirrored = agent.flow();
    agent.change('AGENTS.md', 'Rules\nBills are in cents.\n');
    agent.run(['finish']);
    agent.stop();
    const unconfirmed = agent.flow();
    keelson(agent.root, ['confirm', '2', '--reason', 'I looked']);
    const text = keelson(agent.root, ['workflow']).stdout;
    return { asked, begun, planned, halfMirrored, unconfirmed, text, flow: agent.flow(), report: agent.report() };
  },

  strategy() {
    const agent = start();
    const asked = agent.prompt('Which route should we take: a mobile app or a browser extension?');
    const [code, notes] = [agent.write('src/app.js'), agent.write('docs/routes.md', 'Two routes.\n')];
    agent.stop(JUDGMENT);
    const [flow, report] = [agent.flow(), agent.report()];
    agent.prompt('Build the browser extension');
    return { asked, code, notes, flow, report, later: agent.write('src/app.js') };
  },

  strategyInChinese() {
    const agent = start();
    const asked = agent.prompt('我们应该先做小程序还是先做网页版?');
    agent.stop('价值：更快收款\n路线 1：小程序。证据：十人试用\n路线 2：网页版。证据：有人付费\n首个实验：落地页');
    return { asked, flow: agent.flow() };
  },

  cleanup() {
    const agent = start({ 'README.md': 'Hello\n', 'dist/app.js': '', 'logs/run.log': '' });
    write(agent.root, { 'src/draft.js': '' });
    const asked = agent.prompt('Clean up the repo, there are too many files');
    agent.write('docs/layout.md', 'Where things are.\n');
    agent.stop();
    return { asked, flow: agent.flow() };
  },

  unclear() {
    const agent = start();
    agent.prompt('Delete the old records');
    return { flow: agent.flow() };
  },

  risky() {
    const agent = start();
    agent.prompt('Fix the password check of the login');
    const begun = agent.flow();
    const planned = agent.plan([LOGIN, SPLIT]);
    agent.write(LOGIN);
    const calm = agent.flow();
    const grown = agent.plan([LOGIN, SPLIT, CI]);
    const [held, waiting] = [agent.change(SPLIT, FIXED_SPLIT), agent.flow()];
    agent.stop('May I change the CI too?');
    agent.prompt('2');
    const declined = agent.write(CI, 'on: push\n');
    const narrowed = agent.plan([LOGIN, SPLIT]);
    const resumed = agent.change(SPLIT, FIXED_SPLIT);
    const finished = agent.run(['finish', '--json']).json;
    return { begun, planned, calm, grown, held, waiting, declined, narrowed, resumed, finished, flow: agent.flow() };
  },

  failing() {
    const agent = start();
    const before = read(agent.root, SPLIT);
    agent.prompt('Fix split so that no cent is lost');
    const tries = [1, 2, 3].map((count) => {
      agent.change(SPLIT, `export const split = () => [${count}];\n`);
      return { said: agent.run(['finish']).stdout, flow: agent.flow() };
    });
    const stopped = agent.stop('Three tries failed. Shall I go on?');
    const offered = /`keelson (rollback \S+)`/.exec(shown(stopped))?.[1] ?? '';
    keelson(agent.root, offered.split(' '));
    return { tries, isRestored: read(agent.root, SPLIT) === before, flow: agent.flow() };
  },

  repaired() {
    const agent = start();
    agent.prompt('Fix split so that no cent is lost');
    agent.change(SPLIT, 'export const split = () => [];\n');
    agent.run(['finish']);
    agent.write(SPLIT, FIXED_SPLIT);
    agent.run(['finish']);
    return { stopped: agent.stop(), flow: agent.flow() };
  },

  givenUp() {
    const agent = start();
    agent.prompt('Fix split so that no cent is lost');
    agent.change(SPLIT, 'export const split = () => [];\n');
    agent.run(['finish']);
    const closed = agent.run(['finish', '--blocked', 'No idea']).stdout;
    const [stopped, flow] = [agent.stop('I gave up.'), agent.flow()];
    return { closed, stopped, flow, undo: agent.prompt('Undo that') };
  },

  stalled() {
    const agent = start();
    agent.prompt('Fix split so that no cent is lost');
    agent.change(SPLIT, FIXED_SPLIT);
    const turns = ['What is a cent?', 'Why round?', 'Who pays the rest?', 'How does it scale?'].map((question) => {
      agent.stop('Which rounding do you want?');
      return agent.prompt(question);
    });
    return { turns, flow: agent.flow() };
  },
};

const played = new Map();
function session(name) {
  if (!played.has(name)) played.set(name, SESSIONS[name]());
  return played.get(name);
}

/** `session.moment`, where the default moment is the session's end. */
function flowAt(where) {
  const [name, ...path] = where.split('.');
  const found = path.reduce((value, key) => value[key], session(name));
  return found.flow ?? found;
}

// What is decided, where, and by which signals. The first row of each fires, and the second does not.
const PHASES = [
  ['direction', 'smallFix', 'triggered', { openQuestions: 0, workAsked: 1 }],
  ['direction', 'question', 'skipped', { workAsked: 0, changedFiles: 0 }],
  ['direction', 'unclear', 'waiting', { openQuestions: 1 }],
  ['planning', 'fullStack', 'triggered', { plans: 1 }],
  ['planning', 'smallFix', 'skipped', { plans: 0, plansOwed: 0 }],
  ['planning', 'risky.begun', 'waiting', { plansOwed: 1 }],
  ['execution', 'smallFix', 'triggered', { changedFiles: 1 }],
  ['execution', 'question', 'skipped', { changedFiles: 0, workToDo: 0 }],
  ['execution', 'smallFix.begun', 'waiting', { workToDo: 1 }],
  ['review', 'smallFix', 'triggered', { reviewedFiles: 1 }],
  ['review', 'question', 'skipped', { reviewedFiles: 0, changedFiles: 0 }],
  ['review', 'smallFix.open', 'waiting', { unfinishedFiles: 1 }],
  ['meta_review', 'smallFix', 'triggered', { reviewChecks: expect.toSatisfy((count) => count > 0) }],
  ['meta_review', 'question', 'skipped', { reviewChecks: 0 }],
  ['revision', 'repaired', 'triggered', { repairs: 1 }],
  ['revision', 'smallFix', 'skipped', { repairs: 0, failuresLeft: 0 }],
  ['revision', 'failing.tries.0', 'waiting', { failuresToRepair: 1 }],
  ['revision', 'givenUp', 'blocked', { failuresLeft: 1 }],
  ['verify', 'smallFix', 'triggered', { checksRun: 1 }],
  ['verify', 'question', 'skipped', { checksRun: 0 }],
  ['verify', 'failing.tries.0', 'blocked', { verifyBlocks: 1 }],
  ['summary', 'smallFix', 'triggered', { closures: 1 }],
  ['summary', 'question', 'skipped', { closures: 0 }],
  ['feedback', 'fullStack', 'triggered', { confirmations: 1 }],
  ['feedback', 'smallFix', 'skipped', { criteriaToConfirm: 0, userResponses: 0 }],
  ['feedback', 'fullStack.unconfirmed', 'waiting', { criteriaToConfirm: 1 }],
  ['evolve', 'fullStack', 'triggered', { writebacks: 1 }],
  ['evolve', 'smallFix', 'skipped', { writebacks: 0, proposedScars: 0 }],
  ['mirror', 'fullStack', 'triggered', { copiesBehind: 0, copiesInStep: 2 }],
  ['mirror', 'smallFix', 'skipped', { hostFiles: 0 }],
  ['mirror', 'fullStack.halfMirrored', 'waiting', { copiesBehind: 1 }],
];

const DEALS = [
  ['clarify', 'unclear', 'dealt', { questionsAsked: 1 }],
  ['clarify', 'smallFix', 'skipped', { questionsAsked: 0 }],
  ['shrink_scope', 'fullStack', 'dealt', { shrinksAsked: 1 }],
  ['shrink_scope', 'risky', 'skipped', { shrinksAsked: 0 }],
  ['options', 'strategy', 'dealt', { routeJudgments: 1 }],
  ['options', 'question', 'skipped', { routeJudgments: 0, optionsOffered: 0 }],
  ['risk', 'risky.calm', 'dealt', { risksRaised: 1 }],
  ['risk', 'smallFix', 'skipped', { risksRaised: 0, risksAhead: 0 }],
  ['risk', 'risky.begun', 'deferred', { risksAhead: 1 }],
  ['risk', 'risky', 'escalated', { risksPutToUser: 1 }],
  ['execute', 'smallFix', 'dealt', { changedFiles: 1 }],
  ['execute', 'question', 'skipped', { changedFiles: 0 }],
  ['execute', 'strategyInChinese', 'suppressed', { routeJudgments: 1 }],
  ['execute', 'risky', 'interrupted', { interruptions: 1 }],
  ['verify', 'smallFix', 'dealt', { checksRun: 1 }],
  ['verify', 'question', 'skipped', { checksRun: 0, changedFiles: 0 }],
  ['verify', 'givenUp', 'interrupted', { checksRun: 0, earlierChecks: 1 }],
  ['fix', 'failing.tries.1', 'dealt', { failedTooOften: 0, failedTries: 2 }],
  ['fix', 'smallFix', 'skipped', { failedTries: 0 }],
  ['fix', 'failing.tries.2', 'escalated', { failedTooOften: 1 }],
  ['rollback', 'failing.tries.2', 'dealt', { rollbacks: 0, rollbackOffers: 1 }],
  ['rollback', 'failing.tries.1', 'skipped', { rollbackOffers: 0 }],
  ['rollback', 'failing', 'dealt', { rollbacks: 1 }],
  ['nudge', 'stalled', 'dealt', { nudges: 1 }],
  ['nudge', 'smallFix.open', 'skipped', { nudges: 0 }],
  ['pause', 'risky', 'dealt', { pauses: 1 }],
  ['pause', 'risky.calm', 'skipped', { pauses: 0, costlyStreaks: 0 }],
];

describe.each([
  ['phase', PHASES, Object.keys(PHASE_RULES), 'triggered'],
  ['card', DEALS, Object.keys(CARD_RULES), 'dealt'],
])('a %s', (kind, rows, all, fired) => {
  test('each has a run in which it fires, and one in which it does not', () => {
    for (const wanted of [fired, 'skipped']) {
      expect(new Set(rows.flatMap(([name, , decision]) => (decision === wanted ? name : [])))).toEqual(new Set(all));
    }
  });

  test.each(rows)('%s in %s is %s', (name, where, decision, signals) => {
    const flow = flowAt(where);
    expect(flow[`${kind}s`].find((each) => each[kind] === name)).toMatchObject({ decision, signals });
  });
});

test('a question and a small fix show none of it, and log none of it', () => {
  const [question, fix] = [session('question'), session('smallFix')];
  expect([question.asked, question.stopped, fix.asked]).toEqual([undefined, undefined, undefined]);
  expect(fix.finished.summary + shown(fix.stopped) + shown(session('repaired').stopped)).not.toMatch(
    /card|phase|lane|rollback|workflow/i,
  );
  expect([question.report.sections, fix.report.sections]).toEqual([[], []]);
  expect(fix.finished.packets.filter(({ producer }) => producer === 'workflow')).toEqual([]);
  expect(fix.flow.sequence).toEqual(['execute', 'verify']);
});

test('a person reads it without the name of a packet', () => {
  const { text, report } = session('fullStack');
  expect(text).toMatch(/^ {2}database +The plan changes db\/bills\.sql\.$/m);
  expect(text).toMatch(/^ {2}Shrink scope +taken +The plan was too large/m);
  expect(report.sections.map(({ title }) => title)).toEqual(['Roles', 'Phases', 'Steps']);
  expect(text + JSON.stringify(report.sections)).not.toMatch(/packet|[a-z]_[a-z]/i);
});

test('a full-stack request is planned by role, and a large plan is asked to shrink', () => {
  const { asked, planned } = session('fullStack');
  expect(told(asked)).toContain('in order: database, backend, frontend, browser_qa.');
  expect(shown(asked)).toContain('database, back end, front end, browser tests');
  expect(planned.stdout).toContain('18 source files in one piece');
});

test('roles that ask for a plan leave planning waiting', () => {
  const agent = start();
  agent.prompt('Build a full-stack page that lists bills');
  expect(keelson(agent.root, ['workflow']).stdout).toMatch(/Planning +waiting/);
});

test('a question of strategy gets a judgment, and no code until the user asks for it', () => {
  const { asked, code, notes, flow, report, later } = session('strategy');
  expect(told(asked)).toContain('judge and do not build');
  expect([code.decision, notes.decision, later.decision]).toEqual(['deny', 'pass', 'pass']);
  expect(code.reason).toContain('not for a build');
  expect(flow.lanes.selected.map(({ lane }) => lane)).toEqual(['decision_protocol']);
  expect(flow.routeJudgment).toMatchObject({
    routes: [
      { name: 'A browser extension', evidenceNeeded: 'ten people install it' },
      { name: 'A mobile app', evidenceNeeded: 'people ask for it' },
    ],
    killSignal: 'Fewer than 10',
    missing: ['nextReviewGate'],
  });
  expect(report.sections[0].items.at(-1).text).toBe('The answer did not state: Next review');

  const chinese = session('strategyInChinese');
  expect(told(chinese.asked)).toContain('首个实验');
  expect(chinese.flow.routeJudgment).toMatchObject({ routes: [{ name: '小程序' }, {}], firstExperiment: '落地页' });
});

test('a clean-up is sorted into layers first, and that sorting is kept', () => {
  const { asked, flow } = session('cleanup');
  expect(flow.cleanup).toMatchObject({
    layers: [
      { layer: 'source', files: 4 },
      { layer: 'projection', places: ['dist/'] },
      { layer: 'evidence', places: ['logs/', 'test/'] },
      { layer: 'reader', files: 1 },
    ],
    changeTrains: [{ layer: 'source', place: 'src/', files: 1 }],
    scripts: [{ name: 'test', effect: 'read_only' }],
  });
  expect(told(asked)).toContain('Uncommitted work in src/');
});

test('Risk goes before the work, and Pause holds it until the user has answered', () => {
  const { planned, grown, held, declined, narrowed, resumed, finished, flow } = session('risky');
  expect([planned.status, grown.status, narrowed.status]).toEqual([0, 3, 0]);
  expect(planned.stdout).toContain(`Risk, before the next edit: this touches who may do what (${LOGIN})`);
  expect(grown.stdout).toContain('three costly steps in a row (Risk, Execute, Risk)');
  expect([held.decision, declined.decision, resumed.decision]).toEqual(['deny', 'deny', 'pass']);
  expect(declined.reason).toContain(`The user chose to leave out ${CI}`);
  expect([finished.verdict, flow.sequence]).toEqual(['verified', ['risk', 'execute', 'risk', 'pause', 'verify']]);
});

test.each([
  ['balanced', {}, 0],
  ['askOnRisk', { plugins: { workflow: { askOnRisk: true } } }, 3],
  ['observe', { mode: 'observe', plugins: { workflow: { askOnRisk: true } } }, 0],
])('work that grows into its first risk, in %s', (name, config, status) => {
  const agent = start({}, config);
  agent.prompt('Fix split so that no cent is lost');
  agent.change(SPLIT, FIXED_SPLIT);
  const planned = agent.plan([SPLIT, 'migrations/2.sql']);
  expect([planned.status, planned.stdout.includes('stored data')]).toEqual([status, name === 'balanced']);
  if (status !== 0) {
    agent.stop('May I add a migration?');
    agent.prompt('1');
  }
  expect(agent.write('migrations/2.sql', 'select 1;\n').decision).toBe('pass');
  expect(agent.run(['finish', '--json']).json.verdict).toBe('verified');
  expect(agent.flow().sequence).toEqual(['execute', 'risk', 'verify']);
});

test('Rollback is offered at the third failure, at a bad end and on request, and the offered command works', () => {
  const { tries, isRestored } = session('failing');
  expect(tries.map(({ said }) => said.includes('Stop patching'))).toEqual([false, false, true]);
  expect(isRestored).toBe(true);
  const { closed, stopped, flow, undo } = session('givenUp');
  expect(closed).toContain('No idea');
  expect(shown(stopped)).toContain(`keelson rollback ${flow.run}`);
  expect(told(undo)).toContain(`keelson rollback ${flow.run}`);
});

test('unfinished work is brought up once, and only to the user', () => {
  const { turns } = session('stalled');
  expect(turns.map((turn) => shown(turn).includes('still not verified'))).toEqual([false, false, true, false]);
  expect(turns.map(told).join('')).toBe('');
});
