// The real Claude Code, with Keelson installed by `init`. Only the model is scripted.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeBin, driveClaude } from '#rig/claude.ts';
import { exampleRepo, FIXED_SPLIT, keelson } from '#rig/keelson.ts';
import { git, read, scratchFolder } from '#rig/scratch.ts';

function project(prefix?: string) {
  const root = exampleRepo({}, prefix);
  expect(keelson(root, ['init', '--host', 'claude', '--yes']).status).toBe(0);
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'Install');
  const write = (path, content = 'export {};\n') => ({
    tool: 'Write',
    input: { file_path: join(root, path), content },
  });
  const look = { tool: 'Read', input: { file_path: join(root, 'src/split.js') } };
  return {
    root,
    write,
    look,
    fix: write('src/split.js', FIXED_SPLIT),
    status: () => keelson(root, ['status', '--json']).json,
  };
}

const bash = (command) => ({ tool: 'Bash', input: { command } });
const finish = bash('keelson finish');
const done = { text: 'Done.' };
const FIX = 'Fix split so that the shares add up';
const PLAN = {
  outcome: 'Shares add up',
  criteria: [{ text: 'The tests pass', check: 'npm test' }],
  files: ['src/split.js', 'src/a.js', 'src/b.js', 'src/c.js'].map((path) => ({ path, why: 'the fix' })),
};

describe.skipIf(!claudeBin)('in Claude Code', () => {
  test('a question costs no call and no text', async () => {
    const { root, look, status } = project();
    const session = await driveClaude(root, 'What does split do?', [look, { text: 'It divides a bill.' }]);
    expect(session.requests).toHaveLength(2);
    expect(session.conversation).not.toMatch(/Keelson/);
    expect(status().verdict).toBe('answered');
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  test('a one-file fix needs only `keelson finish`, also in a folder with an awkward name', async () => {
    const { root, look, fix, status } = project('my [项目] ');
    const session = await driveClaude(root, FIX, [look, fix, finish, done]);
    expect(session.results.map(({ failed }) => failed)).toEqual([false, false, false]);
    expect(session.requests).toHaveLength(4);
    expect(JSON.stringify(session.requests[2].messages)).toContain('run `keelson finish`');
    expect(status()).toMatchObject({ verdict: 'verified', degraded: false, evidence: [{ counts: { passed: 3 } }] });
    expect(status().stages.map((stage) => stage.status)).toEqual(Array(8).fill('passed'));
    expect(session.output).toMatch(/Stop says: Done and verified/);
  });

  test.for([
    ['the shell', bash(`keelson plan <<'EOF'\n${JSON.stringify(PLAN)}\nEOF`)],
    ['MCP', { tool: 'mcp__keelson__plan', input: PLAN }],
  ])('a fourth file is refused until a plan comes through %s', async ([, plan]) => {
    const { root, look, fix, write, status } = project();
    const script = [
      look,
      fix,
      write('src/a.js'),
      write('src/b.js'),
      write('src/c.js'),
      plan,
      write('src/c.js'),
      finish,
      done,
    ];
    const { results } = await driveClaude(root, FIX, script);
    expect(results.map(({ failed }) => failed)).toEqual([false, false, false, false, true, false, false, false]);
    expect(results[4].text).toMatch(/plan_required[\s\S]*keelson plan/);
    expect(status().verdict).toBe('verified');
  });

  test('several refused calls in one reply count as one block', async () => {
    const { root, write } = project();
    const files = ['a', 'b', 'c', 'd', 'e', 'f', 'g'].map((name) => write(`src/${name}.js`));
    const session = await driveClaude(root, FIX, [files, bash('keelson finish --blocked "no plan"'), done]);
    expect(session.results.filter(({ text }) => text.includes('plan_required'))).toHaveLength(4);
    expect(session.conversation).not.toContain('hookRepairMode');
    expect(session.requests).toHaveLength(3);
  });

  test('a stop is refused until the work is finished, and a later change makes the evidence stale', async () => {
    const { root, look, fix, write, status } = project();
    const script = [
      look,
      fix,
      done,
      finish,
      bash('echo "// note" >> src/split.js'),
      done,
      finish,
      done,
      write('never.js'),
    ];
    const session = await driveClaude(root, FIX, script);
    expect(JSON.stringify(session.requests[3].messages.slice(-2))).toContain('have not been verified');
    expect(JSON.stringify(session.requests[6].messages.slice(-2))).toContain('evidence is stale');
    expect(session.requests).toHaveLength(8);
    expect(status().verdict).toBe('verified');
  });

  test('an agent that never finishes is let go, and the user is told', async () => {
    const { root, look, fix, status } = project();
    const session = await driveClaude(root, FIX, [look, fix, done]);
    expect(session.requests).toHaveLength(5);
    expect(session.output).toContain('its work is unverified');
    expect(status().verdict).toBe('unverified');
  });

  test('an agent that repeats a refused call loses the turn at the third', async () => {
    const { root, write, status } = project();
    const session = await driveClaude(root, FIX, [write('.keelson/config.jsonc', '{ "mode": "observe" }')]);
    expect(session.requests).toHaveLength(3);
    expect(session.conversation).toContain('hookRepairMode');
    expect(session.output).toContain('Keelson stopped the agent');
    expect(existsSync(join(root, '.keelson/config.jsonc'))).toBe(false);
    expect(status().packets.map(({ name }) => name)).toContain('hookFailurePacket');
  });

  test('a change by a script is seen, and so is one in the same command as the finish', async () => {
    const { root, status } = project();
    const script = `require('fs').writeFileSync('src/split.js', ${JSON.stringify(FIXED_SPLIT)})`;
    const outside = join(scratchFolder({ 'fix.cjs': script }), 'fix.cjs');
    const session = await driveClaude(root, FIX, [bash(`node ${outside} && keelson finish`), done]);
    expect(session.results).toMatchObject([{ failed: false, text: expect.stringContaining('verified') }]);
    expect(session.requests).toHaveLength(2);
    expect(status()).toMatchObject({ verdict: 'verified', files: ['src/split.js'] });
  });

  test("a subagent's change belongs to the session's run", async () => {
    const { root, look, fix, status } = project();
    const delegate = {
      tool: 'Agent',
      input: { description: 'Fix', prompt: 'Fix it', subagent_type: 'general-purpose', run_in_background: false },
    };
    const session = await driveClaude(root, FIX, [delegate, look, fix, done, done, finish, done]);
    expect(session.conversation).toContain('have not been verified');
    expect(read(root, 'src/split.js')).toBe(FIXED_SPLIT);
    expect(status().verdict).toBe('verified');
  });

  test('a resumed session is told where its run stands, and its transcript replays', async () => {
    const { root, look, fix, status } = project();
    const first = await driveClaude(root, FIX, [
      look,
      fix,
      { text: 'Should spare cents go to the first people or the last?' },
    ]);
    expect(first.requests).toHaveLength(3);
    expect(status().verdict).toBe(null);
    const second = await driveClaude(root, 'The first', [finish, done], ['--resume', first.id]);
    expect(second.conversation).toContain('unfinished run');
    expect(status().verdict).toBe('verified');

    const saved = join(process.env.HOME, '.claude/projects');
    const transcript = readdirSync(saved, { recursive: true }).find((name) => name.endsWith(`${first.id}.jsonl`));
    expect(keelson(root, ['replay', join(saved, transcript), '--json']).json).toMatchObject({
      turns: 2,
      calls: 3,
      stops: [],
    });
    const strict = keelson(root, ['replay', join(saved, transcript), '--mode', 'strict', '--json']).json;
    expect(strict.stops).toMatchObject([{ turn: 1, code: 'plan_required', call: 'src/split.js' }]);
  });
});
