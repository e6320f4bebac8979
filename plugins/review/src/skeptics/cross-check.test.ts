import { existsSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { WorkOrderPacket } from '@keelson/contracts/dispatch';
import { TaskClassification } from '@keelson/contracts/intake';
import { MetaReviewPacket, ReviewPacket } from '@keelson/contracts/review';
import { packet } from '@keelson/plugin-kit';
import { expect, onTestFinished, test } from 'vitest';
import { claudeBin, claudeEnv, startModel } from '#rig/claude.ts';
import { read, scratchFolder } from '#rig/scratch.ts';
import claude from '../../../host-claude/src/index.ts';
import { blocksOf, findingsOf, ONE_SKIPPED, projectWith, TESTS } from '../../test/project.ts';
import { votesIn } from './brief.ts';

const classified = (path, crossCheck) =>
  packet(TaskClassification, { path, flow: 'A', language: 'en', fanOut: false, reasons: [], crossCheck });
const FORGED = JSON.stringify({
  version: 1,
  accepted: [{ code: 'stub', file: 'a.js', subject: 'f', reason: 'r', at: 'now' }],
});
const answer = (verdict, evidence = 'b.test.js covers it') =>
  JSON.stringify({ votes: [{ finding: 1, verdict, evidence }] });
const [REFUTES, UPHOLDS] = [answer('refuted'), answer('upheld')].map((text) => `console.log(${JSON.stringify(text)})`);

/** A real process, which keeps its brief and then runs the code given for its lens. */
function skeptic(byLens) {
  const folder = scratchFolder({
    'skeptic.cjs': `const fs = require('node:fs'), lens = process.env.KEELSON_LENS;
      fs.writeFileSync(require('node:path').join(__dirname, lens), fs.readFileSync(0));
      eval(${JSON.stringify(byLens)}[lens] ?? ${JSON.stringify(UPHOLDS)});`,
  });
  return { folder, command: `"${process.execPath}" "${join(folder, 'skeptic.cjs')}"` };
}

async function reviewed(
  skeptics,
  { path = 'regulated_path', crossCheck = false, changes = {}, packets = [], ...setup } = {},
) {
  const project = projectWith(
    { options: { review: { skeptics } }, packets: [classified(path, crossCheck), ...packets], ...setup },
    [claude],
  );
  const run = await project.govern('Fix the login', { 'a.test.js': ONE_SKIPPED, ...changes }, 'Execution');
  await run.advance('Meta-Review', { keepGoing: true });
  const finding = run.packet(ReviewPacket).findings.find(({ code }) => code === 'test_skipped');
  const independent = run.packet(MetaReviewPacket).checks.find(({ name }) => name === 'reviewers_independent').passed;
  return { project, run, finding, independent, verdicts: finding.adversarialVotes?.map(({ verdict }) => verdict) };
}

test('a finding survives one refutation, and the run fails', async () => {
  const { run, finding, independent } = await reviewed({ command: skeptic({ security: REFUTES }).command });
  expect(finding.adversarialVotes).toMatchObject([
    { lens: 'correctness', verdict: 'upheld' },
    { lens: 'security', verdict: 'refuted', refutationEvidence: 'b.test.js covers it' },
    { lens: 'completeness', verdict: 'upheld' },
  ]);
  expect([blocksOf(run), independent]).toEqual([['test_skipped'], true]);
});

test('a finding falls to two refutations, and stays in the record', async () => {
  const { run, finding } = await reviewed({ command: skeptic({ security: REFUTES, correctness: REFUTES }).command });
  expect([finding.refuted, findingsOf(run)]).toEqual([true, []]);
  expect(run.packet(MetaReviewPacket).closures).toMatchObject([{ status: 'refuted' }]);
});

test('a skeptic that crashes or hangs refutes nothing, and the run is degraded', async () => {
  const { command } = skeptic({
    correctness: REFUTES,
    security: `${REFUTES}; process.exit(3)`,
    completeness: 'setInterval(() => {}, 1e3)',
  });
  const { run, verdicts } = await reviewed({ command, timeoutSeconds: 4 });
  expect(verdicts).toEqual(['refuted', 'abstained', 'abstained']);
  expect([blocksOf(run), run.state.degraded.length]).toEqual([['test_skipped'], 1]);
});

test.each([
  ['no skeptic is set up', {}, {}],
  ['no skeptic gives an answer', { command: 'echo hello' }, {}],
  [
    'the change edits the config that names the skeptic',
    { command: `echo '${answer('refuted')}'` },
    { '.keelson/config.jsonc': '{}' },
  ],
])('there is one flagged self-vote when %s', async (_, skeptics, changes) => {
  const { run, finding, independent } = await reviewed(skeptics, { changes });
  expect(finding.adversarialVotes).toMatchObject([
    { lens: 'self', verdict: 'upheld', degradedFlag: true, reviewerRole: 'main-thread-degraded' },
  ]);
  expect([blocksOf(run), run.state.degraded.length, independent]).toEqual([['test_skipped'], 1, false]);
});

test('a hook starts no skeptic', async () => {
  const { folder, command } = skeptic({});
  const project = projectWith({ options: { review: { skeptics: { command, when: 'always' } } } });
  await project.govern('Add', {}, 'Thinking');
  const { id } = (await project.run()).state;
  project.write({ 'a.test.js': ONE_SKIPPED });
  await project.handle({
    type: 'stop',
    host: 'terminal',
    session: 'shell',
    cwd: project.project.root,
    reply: '',
    backgroundWork: false,
  });
  const run = await project.run();
  expect([run.state.id, run.packet(ReviewPacket).findings[0].adversarialVotes]).toMatchObject([id, [{ lens: 'self' }]]);
  expect(existsSync(join(folder, 'security'))).toBe(false);
});

test('an ordinary run has skeptics only on request', async () => {
  const { command } = skeptic({});
  const { verdicts, project } = await reviewed({ command }, { path: 'standard_path' });
  expect(verdicts).toBeUndefined();
  expect((await reviewed({ command }, { path: 'standard_path', crossCheck: true })).verdicts).toHaveLength(3);
  const asked = await project.call('cross-check');
  expect([asked.exitCode, asked.text()]).toEqual([1, expect.stringContaining('security: upheld')]);
});

test('a secret is neither shown to a skeptic nor open to a vote', async () => {
  const token = ['ghp', 'q7Lm2Xc9Vb4Nz8Kd1Fs6Hj3Rt5Wy0PaEuGiO'].join('_');
  const { folder, command } = skeptic({ security: REFUTES, correctness: REFUTES });
  const { run } = await reviewed({ command }, { crossCheck: true, changes: { 'a.js': `use('${token}');\n` } });
  expect(blocksOf(run)).toEqual(['secret']);
  expect(read(folder, 'security')).toMatch(/it\.skip.*/);
  expect(read(folder, 'security')).not.toContain(token);
});

test.each([
  ['no finding blocks', { 'a.test.js': TESTS.replace('toBe(3)', 'toBe(4)') }],
  ['a finding blocks that they cannot refute', { 'a.test.js': ONE_SKIPPED, '.keelson/accepted.jsonc': FORGED }],
])('no skeptic starts when %s', async (_, changes) => {
  const { folder, command } = skeptic({});
  const project = projectWith({ options: { review: { skeptics: { command, when: 'always' } } } });
  await project.play([{ prompt: 'Fix the login' }]);
  project.write(changes);
  const run = await project.run();
  await run.advance('Review');
  expect([findingsOf(run).length > 0, existsSync(join(folder, 'security'))]).toEqual([true, false]);
});

test('the same changes are not put to the skeptics twice', async () => {
  const { folder, command } = skeptic({});
  const { run } = await reviewed({ command });
  rmSync(join(folder, 'security'));
  await run.advance('Review');
  expect(run.packet(ReviewPacket).findings[0].adversarialVotes).toHaveLength(3);
  expect(existsSync(join(folder, 'security'))).toBe(false);
});

test('Meta-Review fails when the worker is its own skeptic', async () => {
  const { command } = skeptic({ security: REFUTES, correctness: REFUTES });
  const { run, independent } = await reviewed(
    { command },
    { packets: [packet(WorkOrderPacket, { exec: command, checks: [] })] },
  );
  expect([blocksOf(run), independent]).toEqual([['reviewer_not_independent'], false]);
});

test('Meta-Review fails when a skeptic changes a file', async () => {
  const { run } = await reviewed({
    command: skeptic({ security: `fs.writeFileSync('b.js', ''); ${UPHOLDS}` }).command,
  });
  expect(blocksOf(run)).toContain('reviewer_not_independent');
});

test('votes are read from the last answer among other words, and need evidence to refute', () => {
  const verdictIn = (output) => votesIn(output, 'security')?.get(1)?.verdict;
  expect(verdictIn(`${answer('upheld')}\nOn reflection:\n\`\`\`json\n${answer('refuted')}\n\`\`\`\nDone {ok}.`)).toBe(
    'refuted',
  );
  expect(verdictIn(answer('refuted', ' '))).toBe('abstained');
  expect(verdictIn(answer('maybe'))).toBeUndefined();
});

test.skipIf(!claudeBin)('three Claude Code sessions vote apart, can only read, and fire no hook', async () => {
  const model = await startModel(({ messages }) => {
    const said = JSON.stringify(messages);
    if (!said.includes('tool_result')) return { tool: 'Grep', input: { pattern: 'rounds' } };
    return { text: answer(said.includes('You are the security skeptic') ? 'refuted' : 'upheld') };
  });
  onTestFinished(() => model.close());
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'touch hooked' }] }] };
  const { project, run, verdicts } = await reviewed(
    { worker: 'claude' },
    {
      files: { 'a.test.js': TESTS, '.claude/settings.json': JSON.stringify({ hooks }) },
      env: { ...claudeEnv(model), CLAUDECODE: '1', PATH: [dirname(claudeBin), process.env.PATH].join(delimiter) },
    },
  );
  expect(verdicts).toEqual(['upheld', 'refuted', 'upheld']);
  expect(blocksOf(run)).toEqual(['test_skipped']);
  const working = model.requests.filter(({ tools }) => tools?.length);
  const offered = working
    .flatMap(({ tools }) => tools.map(({ name }) => name))
    .filter((name) => !/Placeholder/.test(name));
  expect(new Set(offered)).toEqual(new Set(['Read', 'Grep', 'Glob']));
  expect(working.map(({ messages }) => JSON.stringify(messages).match(/You are the \w+ skeptic/g).length)).toEqual(
    Array(6).fill(1),
  );
  expect(existsSync(join(project.project.root, 'hooked'))).toBe(false);
});
