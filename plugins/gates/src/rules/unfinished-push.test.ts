import { expect, test } from 'vitest';
import { hookSession } from '#rig/keelson.ts';
import { git, scratchRepo } from '#rig/scratch.ts';

function edited(path = 'b.js') {
  const root = scratchRepo({
    'a.js': '',
    '.keelson/config.jsonc': '{"checks": ["node a.js"], "plugins": {"proof": false}}',
  });
  git(root, 'update-ref', 'refs/remotes/origin/main', 'HEAD');
  const session = hookSession(root);
  session.prompt('Tidy up');
  session.write(path, 'exports.b = 1;\n');
  return { root, session };
}

test('a push of unfinished changes is refused once, unless it sends nothing or finishes first', () => {
  const { session } = edited();
  for (const command of ['git push --dry-run', 'git -C /elsewhere push', 'keelson finish && git push'])
    expect(session.shell(command).decision, command).toBe('pass');
  expect(session.shell('git commit -am x && git -c a=b push')).toEqual({
    decision: 'deny',
    reason: expect.stringMatching(/b\.js[\s\S]*`keelson finish`/),
  });
  expect(session.shell('git push').decision).toBe('pass');
});

test('finished work goes out, until it is edited again', () => {
  const { session } = edited();
  session.run(['finish']);
  expect(session.shell('git push').decision).toBe('pass');
  session.write('b.js', 'exports.b = 2;\n');
  expect(session.shell('gh pr create -d --fill').decision).toBe('deny');
});

test('documentation needs no finish', () => {
  expect(edited('README.md').session.use('mcp__github__create_pull_request', {}).decision).toBe('pass');
});

test('what an earlier turn committed and never finished is named', () => {
  const { root, session } = edited();
  session.shell('git add -A && git commit -m B', () => [git(root, 'add', 'b.js'), git(root, 'commit', '-qm', 'B')]);
  while (session.stop()?.decision === 'block');
  session.prompt('Push it');
  expect(session.shell('git push').reason).toMatch(/b\.js[\s\S]*keelson (finish|check --base \w+~1)/);
});
