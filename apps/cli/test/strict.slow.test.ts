// The rules of strict mode on the built command: each alone, and all at once.
import { expect, test } from 'vitest';
import { exampleRepo, FIXED_SPLIT, hookSession } from '#rig/keelson.ts';
import { git, scratchFolder } from '#rig/scratch.ts';

const SOURCE = 'src/split.js';
const RULES = { '.keelson/rules/money.md': '## Cents\n- Count in cents.\n' };
const OWNER = {
  '.claude/agents/splitter.md':
    '---\nname: splitter\ndescription: Fixes split so that no cent is lost and shares add up\n---\nFix it.\n',
};
const PRD = { '.keelson/prd.yml': '- id: round\n  subject: Round the shares\n  status: pending\n' };

/** A session in a project that has been pushed. Each step gives the text of its refusal, if it met one. */
function start(config, files = {}, prompt = 'Fix split so that no cent is lost') {
  const root = exampleRepo({ ...files, '.keelson/config.jsonc': JSON.stringify(config) });
  const remote = scratchFolder();
  git(remote, 'init', '-q', '--bare');
  git(root, 'remote', 'add', 'origin', remote);
  git(root, 'push', '-qu', 'origin', 'main');
  const agent = hookSession(root);
  agent.prompt(prompt);
  const shell = (...args) => agent.shell(`git ${args.join(' ')}`, () => git(root, ...args)).reason;
  return {
    agent,
    use: (tool, input) => agent.use(tool, input).reason,
    write: (path) => agent.write(path).reason,
    fix: () => agent.read(SOURCE).reason ?? agent.write(SOURCE, FIXED_SPLIT).reason,
    plan(...paths) {
      const files = paths.map((path) => ({ path, why: 'It splits' }));
      const plan = { outcome: 'Shares add up', criteria: [{ text: 'Tests pass', check: 'npm test' }], files };
      return agent.run(['plan'], JSON.stringify(plan)).status ? 'The plan was refused' : undefined;
    },
    finish() {
      const { status, stdout } = agent.run(['finish']);
      return status ? stdout : undefined;
    },
    commit: () => shell('commit', '-qam', 'Fix'),
    push: () => shell('push', '-q'),
    stop: () => agent.stop()?.reason,
  };
}

const gate = (rule) => ({ gates: { strict: { [rule]: true } } });
const LARGE = [SOURCE, 'src/a.js', 'src/b.js', 'src/c.js'];

test.for([
  { code: 'plan_required', plugins: gate('planAlways'), act: (s) => s.fix() },
  { code: 'outside_plan', plugins: gate('plannedFilesOnly'), act: (s) => s.plan(SOURCE) ?? s.write('src/a.js') },
  { code: 'dirty_tree', plugins: gate('cleanTree'), act: (s) => s.fix() ?? s.finish() ?? s.stop() },
  { code: 'unpushed', plugins: gate('pushed'), act: (s) => s.fix() ?? s.finish() ?? s.commit() ?? s.stop() },
  { code: 'use_codesearch', plugins: gate('codesearchOnly'), act: (s) => s.use('Grep', { pattern: 'split' }) },
  { code: 'evidence_first', plugins: gate('evidenceFirst'), act: (s) => s.use('TodoWrite', { todos: [] }) },
  {
    code: 'open_items',
    plugins: { plan: { strict: { emptyPrd: true } } },
    files: PRD,
    act: (s) => s.fix() ?? s.finish() ?? s.stop(),
  },
  { code: 'examination_due', plugins: { examiner: { when: 'always' } }, act: (s) => s.fix() ?? s.finish() },
  { code: 'unsubmitted', plugins: { rules: { strict: { submit: true } } }, files: RULES, act: (s) => s.stop() },
  {
    code: 'not_dispatched',
    plugins: { route: { dispatch: true } },
    files: OWNER,
    act: (s) => s.plan(...LARGE) ?? s.fix() ?? s.finish(),
  },
  {
    code: 'research_required',
    plugins: { research: { required: true } },
    prompt: 'Research the current Stripe API limits on the web, then fix split',
    act: (s) => s.fix(),
  },
])('$code is raised by its rule alone, and not without it', ({ code, plugins, files, prompt, act }) => {
  expect(act(start({ plugins }, files, prompt))).toContain(code);
  expect(act(start({}, files, prompt))).toBeUndefined();
});

test('an agent that keeps every rule of strict mode is never refused', () => {
  const session = start({ mode: 'strict' }, { ...RULES, ...PRD });
  const { agent, plan, fix, finish, commit, push, stop } = session;
  const done = () => agent.shell('keelson prd done round', () => agent.run(['prd', 'done', 'round'])).reason;
  const examined = () => agent.run(['examine', 'none']).stderr || undefined;
  expect(plan(SOURCE) ?? fix() ?? done() ?? examined() ?? finish() ?? commit() ?? push() ?? stop()).toBeUndefined();
  expect(agent.run(['status', '--json']).json).toMatchObject({ mode: 'strict', verdict: 'verified', blocks: [] });
});
