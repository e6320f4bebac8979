import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { startKeelson } from '#rig/keelson.ts';
import { git, scratchRepo, write } from '#rig/scratch.ts';
import { posix, runArgs, strays, task } from './run-rig.ts';

const MOMENTS = 50;
/** Projects at once. Most of a run is waiting. */
const ABREAST = 2;

/** Every write appends, so that work which was done twice, or half, shows in the tree. */
const step = (id, ...dependsOn) =>
  task(
    id,
    `echo 1 >> ${id}.txt; sleep 0.1; cat start.txt ${dependsOn.map((other) => `${other}.txt`).join(' ')} >> ${id}.txt`,
    { dependsOn },
  );
const TASKS = [
  ...[step('a'), step('b'), step('c', 'a', 'b')],
  { ...step('d', 'a'), check: 'test "$(grep -c 1 d.txt)" -gt 2' },
  task('e', 'rm old/file; rmdir old; echo e >> old', { files: ['old'] }),
];

function project() {
  const root = scratchRepo({ 'start.txt': 'start\n', 'old/file': 'old\n' });
  write(root, { 'start.txt': 'edited\n', 'mine.txt': 'untracked\n' });
  return root;
}

function treeOf(root) {
  git(root, 'add', '-A');
  return git(root, 'write-tree');
}

test.runIf(posix)(
  `stopped at ${MOMENTS} random moments, a resumed run ends with the tree of an undisturbed one`,
  { timeout: 900_000 },
  async () => {
    const args = [...runArgs(TASKS), '--json'];
    const began = Date.now();
    const calm = Array.from({ length: ABREAST }, project);
    await Promise.all(calm.map((root) => startKeelson(root, args).ended));
    const [length, expected] = [Date.now() - began, treeOf(calm[0])];
    expect(git(calm[0], 'ls-tree', '--name-only', expected)).toMatch(/c\.txt\nd\.txt\nmine.txt\nold/);

    const moments = fc.sample(fc.noBias(fc.integer({ min: 0, max: 1_000 })), MOMENTS).entries();
    const stopAndResume = async () => {
      for (const [at, moment] of moments) {
        const root = project();
        const { child, ended } = startKeelson(root, args);
        await setTimeout((length * moment) / 1_000);
        child.kill(at % 5 === 4 ? 'SIGINT' : 'SIGKILL');
        await ended;
        let { json } = await startKeelson(root, ['run', '--resume', '--json']).ended;
        // It was stopped before it had begun.
        if (json.error?.code === 'dispatch.nothingToResume') ({ json } = await startKeelson(root, args).ended);
        expect(json, `moment ${moment}`).toMatchObject({ verdict: 'verified', applied: true, degraded: false });
        const repeated = json.lanes.filter(
          ({ attempts }) => attempts.filter(({ outcome }) => outcome === 'passed').length > 1,
        );
        expect([treeOf(root), repeated], `moment ${moment}`).toEqual([expected, []]);
        expect(strays(root).filter((stray) => !/^(keelson-|process)/.test(stray))).toEqual([]);
      }
    };
    await Promise.all(Array.from({ length: ABREAST }, stopAndResume));
    await vi.waitFor(() => expect(strays(calm[0])).toEqual([]), 10_000);
  },
);
