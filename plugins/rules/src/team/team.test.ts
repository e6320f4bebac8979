import { renameSync } from 'node:fs';
import { textOf } from '@keelson/plugin-kit';
import { expect, test } from 'vitest';
import { git, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { projectWith, rule } from '../../test/project.ts';

const ID = 'coding/style.md';

/** A bare remote, and a maintainer's clone of it. */
function team(files = { [ID]: 'Use tabs.\n', 'README.md': 'About.' }) {
  const [remote, maintainer] = [scratchFolder(), scratchRepo(files)];
  git(remote, 'init', '-q', '--bare');
  const publish = () => git(maintainer, 'push', '-q', remote, 'main');
  publish();
  return {
    remote,
    branches: () =>
      git(remote, 'branch', '--format=%(refname:short)', '--list', 'keelson/*').split('\n').filter(Boolean),
    merge(branch) {
      git(maintainer, 'pull', '-q', '--no-rebase', '--no-edit', remote, branch);
      publish();
    },
    change(changed) {
      write(maintainer, changed);
      git(maintainer, 'add', '-A');
      git(maintainer, 'commit', '-q', '-m', 'Change');
      publish();
    },
  };
}

async function member(remote, library = {}) {
  const project = projectWith(library, { options: { rules: { remote } } });
  await project.ask('sync');
  return Object.assign(project, {
    style: async () => (await project.ask('load', { ids: [ID] })).items[0].content,
    async change(body) {
      await project.ask('draft', { resource: 'rule', op: { update: { id: ID, body } } });
      return (await project.ask('accept')).outgoing[0];
    },
  });
}

test('a draft goes back as a branch, and of two that clash the second becomes a draft again', async () => {
  const { remote, branches, merge } = team();
  const [ann, bob] = [await member(remote), await member(remote)];
  expect((await bob.ask('discover')).items).toMatchObject([{ id: ID, source: 'team' }]);
  const [first, second] = [await ann.change('Use two spaces.'), await bob.change('Use four spaces.')];
  expect(branches().sort()).toEqual([first.branch, second.branch].sort());
  expect([git(remote, 'show', `main:${ID}`), await ann.style()]).toEqual(['Use tabs.', 'Use two spaces.\n']);

  merge(first.branch);
  expect((await ann.ask('sync')).outgoing).toMatchObject([{ status: 'merged' }]);
  expect(await bob.call('rules sync')).toMatchObject({
    exitCode: 1,
    output: { changed: [ID], outgoing: [{ status: 'conflict' }] },
  });
  expect(await bob.style()).toBe('Use two spaces.\n');
  await expect(bob.ask('accept')).rejects.toThrow(/four spaces[\s\S]*two spaces/);
  merge((await bob.ask('accept', { force: true })).outgoing[0].branch);
  await ann.ask('sync');
  expect([await ann.style(), ann.git('status', '--porcelain')]).toEqual(['Use four spaces.\n', '']);
});

test('offline, the rules hold and accepted changes wait, to go as one branch', async () => {
  const { remote, branches } = team();
  const ann = await member(remote);
  renameSync(remote, `${remote}-away`);
  expect((await ann.call('rules sync')).text()).toMatch(/cannot be reached.*stay in use/);
  expect(await ann.style()).toBe('Use tabs.\n');
  expect(await ann.change('Use spaces.')).toMatchObject({ status: 'queued' });
  expect(await ann.style()).toBe('Use spaces.\n');
  renameSync(`${remote}-away`, remote);
  expect((await ann.ask('sync')).outgoing).toMatchObject([{ status: 'pushed' }]);
  await ann.change('Use two spaces.');
  expect(branches().map((branch) => git(remote, 'show', `${branch}:${ID}`))).toEqual(['Use two spaces.']);

  git(remote, 'branch', '-D', branches()[0]);
  expect((await ann.ask('sync')).outgoing).toMatchObject([{ status: 'closed' }]);
  expect([await ann.style(), (await ann.ask('drafts')).drafts.length]).toEqual(['Use tabs.\n', 1]);
});

test("the project's rule hides the team's, and a team's command runs only as it was trusted", async () => {
  const failing = (command) => ({ '.keelson/rules/js/lint.md': rule(`check:\n  command: ${command}`) });
  const { remote, change } = team({
    [`.keelson/rules/${ID}`]: 'Use tabs.\n',
    ...failing('git grep -q --untracked bad && exit 1; exit 0'),
  });
  const ann = await member(remote, { [ID]: 'Ours.\n' });
  expect(await ann.style()).toBe('Ours.\n');
  const finding = async (file) =>
    textOf((await ann.govern('Change', { [file]: 'bad' })).state.findings[0].finding.message);
  expect(await finding('a.js')).toContain('keelson rules trust');
  ann.write({ 'a.js': null });
  await ann.ask('trust');
  expect(await finding('b.js')).toContain('breaks the rule js/lint.md');
  change(failing('exit 2'));
  await ann.ask('sync');
  expect(await finding('c.js')).toContain('keelson rules trust');
});
