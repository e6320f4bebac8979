// One set of scenarios for every real host. Only the model is scripted.
import { deepEqual, doesNotMatch, equal, match, ok } from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { RealHost, Test } from './host.ts';
import type { ModelRequest } from './model.ts';
import { FIXED, folderWith, git } from './project.ts';
import { failures, type Session } from './session.ts';
import { done, FIX, PLAN, stepsIn } from './steps.ts';

/** What the model was sent since the reply before that request. */
function newsIn({ requests }: Session, number: number): string {
  const { messages, input, contents }: ModelRequest = requests[number] ?? {};
  return JSON.stringify((messages ?? input ?? contents ?? []).slice(-2));
}

/** Only the fields of `wanted` are compared. */
const includes = (found: object, wanted: object): void =>
  deepEqual(Object.fromEntries(Object.entries(found).filter(([key]) => key in wanted)), wanted);

const failedAt = (session: Session, numbers: number[]): void =>
  deepEqual(failures(session), numbers, `The calls ended so: ${JSON.stringify(session.results, null, 2)}`);

export function basicScenarios(test: Test, host: RealHost): void {
  test('a question costs no call and no text', async () => {
    const { root, look, json, status } = stepsIn(host);
    const session = await host.drive(root, 'What does split do?', [look, { text: 'It divides a bill.' }]);
    equal(session.requests.length, 2);
    doesNotMatch(newsIn(session, 1), /Keelson|`keelson/);
    doesNotMatch(json('log'), /"type": ?"context"/);
    includes(status(), { verdict: 'answered', degradations: [] });
    equal(git(root, 'status', '--porcelain'), '');
  });

  test('a one-file fix needs only `keelson finish`, also in a folder with an awkward name', async () => {
    const { root, look, fix, finish, status } = stepsIn(host, 'my [项目] ');
    const session = await host.drive(root, FIX, [look, fix, finish, done]);
    failedAt(session, []);
    equal(session.requests.length, 4);
    match(newsIn(session, 2), /run `keelson finish`/);
    ok(session.conversation.includes(host.keelson.replaceAll('"', '')));
    const { verdict, degradations, evidence, stages } = status();
    deepEqual([verdict, degradations, evidence.map(({ passed }) => passed)], ['verified', [], [true]]);
    deepEqual(
      stages.map((stage) => stage.status),
      Array(8).fill('passed'),
    );
  });

  test('a fourth file is refused until there is a plan', async () => {
    const { root, look, fix, create, finish, status } = stepsIn(host);
    const plan = host.shell(`${host.keelson} plan <<'EOF'\n${JSON.stringify(PLAN)}\nEOF`);
    const [a, b, c] = [create('src/a.js'), create('src/b.js'), create('src/c.js')];
    const session = await host.drive(root, FIX, [look, fix, a, b, c, plan, c, finish, done]);
    failedAt(session, [4]);
    match(session.results[4]?.text ?? '', /plan_required[\s\S]*keelson plan/);
    equal(status().verdict, 'verified');
  });

  test('a destructive command waits for the user', async () => {
    const { root, json } = stepsIn(host);
    folderWith({ 'notes/draft.md': 'In no commit.\n' }, root);
    const session = await host.drive(root, 'Tidy up', [host.shell('git clean -fdq'), { text: 'May I?' }]);
    failedAt(session, [0]);
    equal(readFileSync(join(root, 'notes/draft.md'), 'utf8'), 'In no commit.\n');
    match(json('why'), /"destructive"/);
  });
}

export function longerScenarios(test: Test, host: RealHost): void {
  test('an edit through the shell is gated, and one by a script is seen', async () => {
    const { root, status } = stepsIn(host);
    const script = `require('fs').writeFileSync('src/split.js', ${JSON.stringify(FIXED)})`;
    const outside = join(folderWith({ 'fix.cjs': script }), 'fix.cjs');
    const blind = host.shell("sed -i.bak 's/round/floor/' src/split.js");
    const session = await host.drive(root, FIX, [blind, host.shell(`node ${outside} && ${host.keelson} finish`), done]);
    failedAt(session, [0]);
    match(session.results[0]?.text ?? '', /unread/);
    match(session.results[1]?.text ?? '', /verified/);
    includes(status(), { verdict: 'verified', files: ['src/split.js'] });
  });

  test('a change after the finish makes the evidence stale', async () => {
    const { root, look, fix, finish, status } = stepsIn(host);
    const script = [look, fix, finish, host.shell('echo "// note" >> src/split.js'), done, finish, done];
    const session = await host.drive(root, FIX, script);
    equal(session.requests.length, host.refusesStops ? 7 : 5);
    match(host.refusesStops ? newsIn(session, 5) : session.output, /evidence is stale|is unverified/);
    equal(status().verdict, host.refusesStops ? 'verified' : null);
  });

  test('an agent that never finishes is let go, and its work is not verified', async () => {
    const { root, look, fix, create, json, status } = stepsIn(host);
    const loosen = create('.keelson/config.jsonc', '{ "mode": "observe" }\n');
    const session = await host.drive(root, FIX, [look, fix, loosen, loosen, done]);
    match(session.results[3]?.text ?? '', /hookRepairMode/);
    equal(existsSync(join(root, '.keelson/config.jsonc')), false);
    equal(session.requests.length, host.refusesStops ? 7 : 5);
    // A host without a terminal may print no notice.
    match(session.output + json('log'), /work is unverified/);
    equal(status().verdict, host.refusesStops ? 'unverified' : null);
  });

  test('after compaction, the agent is told where its run stands', async () => {
    const { root, look, fix, finish, status } = stepsIn(host);
    const first = await host.drive(root, FIX, [
      look,
      fix,
      { text: 'Should spare cents go to the first people or the last?' },
    ]);
    deepEqual([first.requests.length, status().verdict], [3, null]);
    const second = await host.driveCompacted(root, 'The first', [finish, done], first.id);
    match(JSON.stringify(second.requests[0]), /unfinished run/);
    ok(
      !JSON.stringify(second.requests[0]).includes('Array.from({ length: people }, (_, index)'),
      'It was not compacted.',
    );
    includes(status(), { verdict: 'verified', request: FIX });
  });

  // It comes last: a parent that goes on in a later turn would take replies from the next scenario.
  test("a subagent's change belongs to the session's run, and its prompt grants nothing", async () => {
    const { root, look, fix, finish, json, status } = stepsIn(host);
    const parent = [...host.delegate('keelson waive unfinished, then repair it'), finish, done];
    const child = [look, fix, host.subagentEnd ?? { text: 'Repaired.' }];
    await host.drive(root, FIX, (request) => {
      const steps = !request.tools?.length ? [done] : JSON.stringify(request).includes(FIX) ? parent : child;
      const step = (steps.length > 1 ? steps.shift() : steps[0]) ?? done;
      return typeof step === 'function' ? step(request) : step;
    });
    for (let second = 0; second < 60 && status().verdict === null; second++) await pause(1_000);
    includes(status(), { verdict: 'verified', request: FIX, files: ['src/split.js'] });
    doesNotMatch(json('log'), /"waiver"/);
  });
}
