import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { hookSession } from '#rig/keelson.ts';
import { git, scratchRepo } from '#rig/scratch.ts';
import { hasOwnGraph } from './store/place.ts';

const FILES = {
  ...Object.fromEntries(
    Array.from({ length: 60 }, (_, at) => [`src/parts/part-${at}.js`, `export const n = ${at};\n`]),
  ),
  'src/retry.js': 'export function retryDelay(header) { return Number(header); }\n',
};
const TASK = 'Make the retry delay accept a date in the header';
const HINT = 'src/retry.js (retryDelay)';

const toldBy = (answer) => answer?.hookSpecificOutput?.additionalContext ?? '';

test('the first prompt starts the build, and hints come when it ends and at later prompts', {
  timeout: 120_000,
}, async () => {
  const root = scratchRepo(FILES);
  const first = hookSession(root, 'first');
  expect(toldBy(first.prompt(TASK))).not.toContain(HINT);
  await vi.waitUntil(() => hasOwnGraph(root), { timeout: 60_000 });
  const reads = [first.read('src/parts/part-1.js'), first.read('src/parts/part-2.js')];
  expect(reads.map(({ after }) => toldBy(after).includes(HINT))).toEqual([true, false]);
  expect([git(root, 'status', '--porcelain'), existsSync(join(root, 'graphify-out'))]).toEqual(['', false]);

  const isHinted = (prompt) => toldBy(hookSession(root, prompt).prompt(prompt)).includes('code graph');
  const prompts = [TASK, 'Go on', 'Fix the retry delay in src/retry.js', 'keelson scar approve retry-8afa'];
  expect(prompts.map(isHinted)).toEqual([true, false, false, false]);
});
