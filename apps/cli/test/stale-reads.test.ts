// A file that differs from what the agent read is refused only when the agent cannot know what it holds.
import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exampleRepo, FIXED_SPLIT, hookSession } from '#rig/keelson.ts';
import { git, write } from '#rig/scratch.ts';

const SPLIT = 'src/split.js';

function afterReading(root = exampleRepo(), path = SPLIT) {
  const agent = hookSession(root);
  agent.prompt('Fix split so that no cent is lost');
  agent.read(path);
  const refusal = () => agent.write(path).reason;
  return { root, agent, refusal };
}

test('an edit in the same command as `finish` is known in the next turn', () => {
  const { root, agent, refusal } = afterReading();
  agent.shell(`sed -i s/a/b/ ${SPLIT}; keelson finish`, () => {
    write(root, { [SPLIT]: FIXED_SPLIT });
    expect(agent.run(['finish']).status).toBe(0);
  });
  agent.stop();
  agent.prompt('Now make split reject zero people');
  expect(refusal()).toBeUndefined();
});

test.for([
  ['a check that `finish` runs', 'keelson finish', 0],
  ['a formatter that rewrites more files than a run remembers', 'npm run format', 120],
] as const)('%s does not make a read stale', ([, command, others]) => {
  const { root, agent, refusal } = afterReading();
  const more = Array.from({ length: others }, (_, index) => [`src/z${index}.js`, `${index}\n`]);
  agent.shell(command, () => write(root, { [SPLIT]: FIXED_SPLIT, ...Object.fromEntries(more) }));
  expect(refusal()).toBeUndefined();
});

test('a large file that was only touched is as it was read', () => {
  const root = exampleRepo();
  write(root, { 'src/table.js': 'row\n'.repeat(200_000) });
  const { refusal } = afterReading(root, 'src/table.js');
  utimesSync(join(root, 'src/table.js'), 1_000, 1_000);
  expect(refusal()).toBeUndefined();
});

test('a checkout is named when it brings a new version, and passes when it brings back a known one', () => {
  const root = exampleRepo();
  const original = readFileSync(join(root, SPLIT), 'utf8');
  git(root, 'checkout', '-qb', 'other');
  write(root, { [SPLIT]: FIXED_SPLIT });
  git(root, 'commit', '-qam', 'Fix');
  git(root, 'checkout', '-q', '-');
  const { agent, refusal } = afterReading(root);
  agent.shell('git checkout other', () => git(root, 'checkout', '-q', 'other'));
  expect(refusal()).toContain(`Your \`git checkout other\` brought another version of ${SPLIT}`);
  agent.read(SPLIT);
  agent.shell('git checkout -', () => git(root, 'checkout', '-q', '-'));
  expect(readFileSync(join(root, SPLIT), 'utf8')).toBe(original);
  expect(refusal()).toBeUndefined();
});

test("the user's change is refused, also while the agent runs a command that only reads", () => {
  const { root, agent, refusal } = afterReading();
  agent.shell('git log', () => write(root, { [SPLIT]: FIXED_SPLIT }));
  expect(refusal()).toContain('not during a command of yours');
});
