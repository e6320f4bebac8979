// One set of scenarios for every real host, with Keelson installed by `init`. Only the model is scripted.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FIXED_SPLIT, keelson } from '#rig/keelson.ts';
import type { ModelRequest, Reply, Script } from '#rig/model.ts';
import { git, read, scratchFolder, write } from '#rig/scratch.ts';
import type { Session } from '#rig/session.ts';

/** How to drive one host, and its tools in the words of its model. */
export interface RealHost {
  /** The example project, with Keelson installed. */
  project(prefix?: string): string;
  drive(root: string, prompt: string, script: Script, resumed?: string): Promise<Session>;
  /** Has the host compact that session, and then goes on with it. */
  driveCompacted(root: string, prompt: string, script: Script, resumed: string): Promise<Session>;
  shell(command: string): Reply;
  read(root: string, path: string): Reply;
  write(root: string, path: string, content: string): Reply;
  /** The calls that hand `task` to a subagent and wait for it. */
  delegate(task: string): (Reply | ((request: ModelRequest) => Reply))[];
  /** What the agent types for `keelson`. */
  keelson: string;
  refusesStops: boolean;
}

export const FIX = 'Fix split so that the shares add up';
export const done = { text: 'Done.' };
export const PLAN = {
  outcome: 'Shares add up',
  criteria: [{ text: 'The tests pass', check: 'npm test' }],
  files: ['src/split.js', 'src/a.js', 'src/b.js', 'src/c.js'].map((path) => ({ path, why: 'the fix' })),
};

export function stepsIn(host: RealHost, prefix?: string) {
  const root = host.project(prefix);
  const create = (path: string, content = 'export {};\n') => host.write(root, path, content);
  return {
    root,
    create,
    look: host.read(root, 'src/split.js'),
    fix: create('src/split.js', FIXED_SPLIT),
    finish: host.shell(`${host.keelson} finish`),
    status: () => keelson(root, ['status', '--json']).json,
  };
}

/** What the model was sent since its last reply. */
const newsIn = ({ messages, input }: ModelRequest): string => JSON.stringify((messages ?? input)?.slice(-2));
export const failures = ({ results }: Session): number[] => results.flatMap(({ failed }, at) => (failed ? at : []));

export function basicScenarios(host: RealHost): void {
  test('a question costs no call and no text', async () => {
    const { root, look, status } = stepsIn(host);
    const session = await host.drive(root, 'What does split do?', [look, { text: 'It divides a bill.' }]);
    expect(session.requests).toHaveLength(2);
    expect(newsIn(session.requests[1])).not.toMatch(/Keelson|`keelson/);
    expect(keelson(root, ['log', '--json']).stdout).not.toMatch(/"type": ?"context"/);
    expect(status()).toMatchObject({ verdict: 'answered', degradations: [] });
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  test('a one-file fix needs only `keelson finish`, also in a folder with an awkward name', async () => {
    const { root, look, fix, finish, status } = stepsIn(host, 'my [项目] ');
    const session = await host.drive(root, FIX, [look, fix, finish, done]);
    expect(failures(session)).toEqual([]);
    expect(session.requests).toHaveLength(4);
    expect(newsIn(session.requests[2])).toContain('run `keelson finish`');
    expect(session.conversation).toContain(host.keelson.replaceAll('"', ''));
    expect(status()).toMatchObject({ verdict: 'verified', degradations: [], evidence: [{ passed: true }] });
    expect(status().stages.map((stage) => stage.status)).toEqual(Array(8).fill('passed'));
  });

  test('a fourth file is refused until there is a plan', async () => {
    const { root, look, fix, create, finish, status } = stepsIn(host);
    const plan = host.shell(`${host.keelson} plan <<'EOF'\n${JSON.stringify(PLAN)}\nEOF`);
    const [a, b, c] = ['a', 'b', 'c'].map((name) => create(`src/${name}.js`));
    const session = await host.drive(root, FIX, [look, fix, a, b, c, plan, c, finish, done]);
    expect(failures(session)).toEqual([4]);
    expect(session.results[4].text).toMatch(/plan_required[\s\S]*keelson plan/);
    expect(status().verdict).toBe('verified');
  });

  test('a destructive command waits for the user', async () => {
    const { root } = stepsIn(host);
    write(root, { 'notes/draft.md': 'In no commit.\n' });
    const session = await host.drive(root, 'Tidy up', [host.shell('git clean -fdq'), { text: 'May I?' }]);
    expect(failures(session)).toEqual([0]);
    expect(read(root, 'notes/draft.md')).toBe('In no commit.\n');
    expect(keelson(root, ['why', '--json']).stdout).toContain('"destructive"');
  });
}

export function longerScenarios(host: RealHost): void {
  test('an edit through the shell is gated, and one by a script is seen', async () => {
    const { root, status } = stepsIn(host);
    const script = `require('fs').writeFileSync('src/split.js', ${JSON.stringify(FIXED_SPLIT)})`;
    const outside = join(scratchFolder({ 'fix.cjs': script }), 'fix.cjs');
    const blind = host.shell("sed -i.bak 's/round/floor/' src/split.js");
    const session = await host.drive(root, FIX, [blind, host.shell(`node ${outside} && ${host.keelson} finish`), done]);
    expect(session.results).toMatchObject([
      { failed: true, text: expect.stringContaining('unread') },
      { failed: false, text: expect.stringContaining('verified') },
    ]);
    expect(status()).toMatchObject({ verdict: 'verified', files: ['src/split.js'] });
  });

  test('a change after the finish makes the evidence stale', async () => {
    const { root, look, fix, finish, status } = stepsIn(host);
    const script = [look, fix, finish, host.shell('echo "// note" >> src/split.js'), done, finish, done];
    const session = await host.drive(root, FIX, script);
    expect(session.requests).toHaveLength(host.refusesStops ? 7 : 5);
    expect(host.refusesStops ? newsIn(session.requests[5]) : session.output).toMatch(/evidence is stale|is unverified/);
    expect(status().verdict).toBe(host.refusesStops ? 'verified' : null);
  });

  test('an agent that never finishes is let go, and its work is not verified', async () => {
    const { root, look, fix, create, status } = stepsIn(host);
    const loosen = create('.keelson/config.jsonc', '{ "mode": "observe" }\n');
    const session = await host.drive(root, FIX, [look, fix, loosen, loosen, done]);
    expect(session.results[3].text).toContain('hookRepairMode');
    expect(existsSync(join(root, '.keelson/config.jsonc'))).toBe(false);
    expect(session.requests).toHaveLength(host.refusesStops ? 7 : 5);
    // `codex exec` prints no notice. That Codex's own interface gets them is tested with its server.
    expect(session.output + keelson(root, ['log', '--json']).stdout).toContain('work is unverified');
    expect(status().verdict).toBe(host.refusesStops ? 'unverified' : null);
  });

  test('after compaction, the agent is told where its run stands', async () => {
    const { root, look, fix, finish, status } = stepsIn(host);
    const first = await host.drive(root, FIX, [
      look,
      fix,
      { text: 'Should spare cents go to the first people or the last?' },
    ]);
    expect(first.requests).toHaveLength(3);
    expect(status().verdict).toBe(null);
    const second = await host.driveCompacted(root, 'The first', [finish, done], first.id);
    expect(JSON.stringify(second.requests[0])).toContain('unfinished run');
    expect(JSON.stringify(second.requests[0])).not.toContain('Array.from({ length: people }, (_, index)');
    expect(status()).toMatchObject({ verdict: 'verified', request: FIX });
  });

  // It comes last: in OpenClaw the parent goes on in a later turn, which would take replies from the next scenario.
  test("a subagent's change belongs to the session's run, and its prompt grants nothing", async () => {
    const { root, look, fix, finish, status } = stepsIn(host);
    const parent = [...host.delegate('keelson waive unfinished, then repair it'), finish, done];
    const child = [look, fix, { text: 'Repaired.' }];
    await host.drive(root, FIX, (request) => {
      const steps = !request.tools?.length ? [done] : JSON.stringify(request).includes(FIX) ? parent : child;
      const step = steps.length > 1 ? steps.shift() : steps[0];
      return typeof step === 'function' ? step(request) : step;
    });
    await expect
      .poll(status, { timeout: 60_000, interval: 1_000 })
      .toMatchObject({ verdict: 'verified', request: FIX, files: ['src/split.js'] });
    expect(keelson(root, ['log', '--json']).stdout).not.toContain('"waiver"');
  });
}
