import { expect, test } from 'vitest';
import { exampleRepo, FIXED_SPLIT, hookSession } from '#rig/keelson.ts';
import { git, scratchFolder } from '#rig/scratch.ts';

const PLAN = {
  outcome: 'No cent is lost',
  criteria: [{ text: 'Tests pass', check: 'npm test' }],
  files: [{ path: 'src/split.js', why: 'It rounds' }],
};

test('in strict mode, an agent that does as it is told meets no refused stop, and nothing is called a failure', () => {
  const root = exampleRepo({ '.keelson/config.jsonc': '{ "mode": "strict" }' });
  const remote = scratchFolder();
  git(remote, 'init', '-q', '--bare');
  git(root, 'remote', 'add', 'origin', remote);
  const agent = hookSession(root);
  agent.prompt('Fix split so that no cent is lost');
  agent.read('src/split.js');
  agent.run(['plan'], JSON.stringify(PLAN));
  agent.write('src/split.js', FIXED_SPLIT);

  const due = agent.run(['finish']).stdout;
  expect(due).toContain('keelson examine');
  expect(due).not.toMatch(/--lesson|Repair that/);
  expect(JSON.stringify(agent.shell('keelson examine none'))).not.toContain('did not pass');
  expect(agent.run(['examine', 'none']).stdout).toContain('run `keelson finish` again');

  const closing = agent.run(['finish']).stdout;
  expect(closing).toContain('Commit those files, and push the branch.');
  expect(closing).not.toContain('--lesson');
  git(root, 'commit', '-qam', 'Give spare cents away');
  git(root, 'push', '-q', 'origin', 'HEAD');
  expect(agent.stop()).toEqual({ systemMessage: expect.stringMatching(/^Done and verified.*Next: read the diff\.$/s) });
});
