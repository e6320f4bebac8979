import { Harness } from '@keelson/plugin-kit/testing';
import { expect, onTestFinished, test } from 'vitest';
import gates from '../index.ts';

const strict = { project: { mode: 'strict' } };
const prompt = { prompt: 'Round the shares' };

test.for([
  ['is refused as the first step in strict mode', strict, 'deny'],
  ['is refused by the rule alone', { options: { gates: { strict: { evidenceFirst: true } } } }, 'deny'],
  ['passes in balanced mode', {}, 'pass'],
  ['passes after a read', { ...strict, steps: [prompt, { read: 'a.js' }] }, 'pass'],
  [
    'passes after a read in an earlier run',
    { ...strict, steps: [prompt, { read: 'a.js' }, { stop: 'Seen.' }, prompt] },
    'pass',
  ],
  ['is not any other tool', { ...strict, tool: 'Skill' }, 'pass'],
])('a list of tasks %s', async ([, { steps = [prompt], tool = 'TodoWrite', ...setup }, expected]) => {
  const harness = new Harness([gates], { files: { 'a.js': '' }, ...setup });
  onTestFinished(() => harness.dispose());
  await harness.play(steps);
  const call = { id: 'board', tool, kind: 'other', paths: [] };
  const action = { host: 'test', session: 'session', cwd: harness.project.root, type: 'tool.before', call };
  expect((await harness.handle(action)).outcome).toBe(expected);
});
