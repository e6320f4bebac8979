import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { choicesOf } from '@keelson/contracts/choices';
import { sealOf } from '@keelson/plugin-kit/install';
import { describe, expect, test } from 'vitest';
import { classified, DBA, make, planFor, team } from '../../test/team.ts';
import { ProjectCustomizationPacket } from '../packets.ts';
import { blemishOf } from './identity.ts';

const SPEC = {
  name: 'sommelier',
  description: 'Pairs wine with food for dinners and menus.',
  recurrence: 'Every menu needs it',
  responsibilities: ['Choose a wine for each dish'],
  boundaries: ['Never place an order'],
  handoff: { inputs: ['A menu'], outputs: ['A wine for each course'] },
  verificationPolicy: 'Each dish has a wine and a reason',
};
const TASK = 'We keep needing advice on wine for dinners';
const globalFile = ({ project }) => join(project.userHome, '.claude/agents/sommelier.md');
const stateOf = async (harness) => (await harness.call('agent list')).output.agents[0].state;

async function proposed(spec = SPEC) {
  const installed = [DBA];
  const us = team(installed, { packets: [classified('standard_path', { recurs: 'judgement' })] });
  const { context } = await us.prompt(TASK);
  await us.harness.call('agent propose', spec, 'session');
  const run = await us.harness.run();
  const { id } = choicesOf(run).at(-1);
  return {
    ...us,
    installed,
    context,
    run,
    answer: (answer) => run.contribute({ answers: [{ choice: id, ...answer }] }),
  };
}

test('an agent goes from a gap to invoked', async () => {
  const { harness, installed, context, answer, prompt, use, finish } = await proposed();
  expect(context.join()).toContain('keelson agent propose');
  expect((await harness.call('agent list')).output.agents[0].installProjection).toEqual([
    { host: 'test', path: '~/.claude/agents/sommelier.md' },
  ]);
  expect([await stateOf(harness), existsSync(globalFile(harness))]).toEqual(['defined', false]);

  await answer({ option: 'create', via: 'dialog' });
  expect(sealOf(readFileSync(globalFile(harness), 'utf8')).intact).toBe(true);
  installed.push(make('agent', SPEC.name, SPEC.description));
  await finish();
  expect(await stateOf(harness)).toBe('approved');

  await prompt(TASK, 'next');
  await finish({}, 'next');
  expect(await stateOf(harness)).toBe('discovered');

  await prompt(TASK, 'next');
  await use({ kind: 'subagent', uses: { kind: 'agent', name: 'sommelier' } }, 'ok', { session: 'next' });
  await finish({}, 'next');
  const [{ steps }] = (await harness.call('agent list')).output.agents;
  expect(steps.map(({ step }) => step)).toEqual(['defined', 'approved', 'discovered', 'invoked']);
});

test.each([
  [{ option: 'decline', via: 'dialog' }, 'declined'],
  [{ words: 'sounds fine, maybe', via: 'card' }, 'defined'],
  [{ option: 'create', via: 'default' }, 'defined'],
])('the answer %j writes nothing', async (given, state) => {
  const { harness, answer } = await proposed();
  await answer(given);
  expect([await stateOf(harness), existsSync(globalFile(harness))]).toEqual([state, false]);
});

test('a proposal from a terminal joins none of several open sessions', async () => {
  const { harness, prompt } = team([DBA]);
  for (const session of ['one', 'two']) await prompt('Rename the helpers', session);
  expect((await harness.call('agent propose', SPEC)).output.summary).toContain('keelson agent approve sommelier');
});

test('an answer does not approve a spec that changed since', async () => {
  const { harness, answer } = await proposed();
  await harness.call('agent propose', { ...SPEC, boundaries: ['None'] }, 'session');
  await answer({ option: 'create', via: 'dialog' });
  expect(existsSync(globalFile(harness))).toBe(false);
});

test("with a stated need it goes into the project, and never over the user's own file", async () => {
  const { harness } = await proposed({ ...SPEC, projectNeed: 'It knows our cellar' });
  harness.write({ '.claude/agents/sommelier.md': 'mine' });
  await expect(harness.call('agent approve', { name: 'sommelier' })).rejects.toThrow(/left alone/);
  harness.write({ '.claude/agents/sommelier.md': null });
  expect((await harness.call('agent approve', { name: 'sommelier' })).output.summary).toContain(
    ': .claude/agents/sommelier.md',
  );
  expect(readFileSync(join(harness.project.root, '.keelson/state/route/history.jsonl'), 'utf8')).toContain(
    'It knows our cellar',
  );
});

test.each([
  [{ name: 'dba' }, /already exists/],
  [{ name: 'query-doctor', description: 'Tunes slow database queries and indexes.' }, /dba .* already covers/],
  [{ name: 'general-purpose' }, /kept for hosts/],
  [{ hosts: ['emacs'] }, /any of: test/],
  [{ scopeFiles: ['a.ts'] }, /scopeFiles/],
  [{ boundaries: ['Stay in src/menu.ts'] }, /boundaries has "src\/menu.ts"/],
])('a spec with %j is refused', async (change, message) => {
  await expect(team([DBA]).harness.call('agent propose', { ...SPEC, ...change })).rejects.toThrow(message);
});

test.each([
  ['Edit parser.py', 'path'],
  ['Look in /etc/nginx/sites', 'path'],
  ['Look in C:\\work\\shop', 'path'],
  ['Close SHOP-142', 'ticket'],
  ['Answer #88', 'ticket'],
  ['Revert 4df9178', 'commit'],
  ['Ship it today', 'date'],
  ['Finish this task', 'oneRunWork'],
  ['See https://example.invalid/board', 'link'],
  ['Knows Node.js, CI/CD, input/output and/or UI/UX/a11y, ISO-8601, UTF-8 and C#', undefined],
])('the identity check takes %j for: %s', (line, kind) =>
  expect(blemishOf({ ...SPEC, responsibilities: [line] })?.kind).toBe(kind),
);

describe('a capability that a run adds to the project', () => {
  const SKILL = '.claude/skills/menus/SKILL.md';
  const added = async (path, planned) => {
    const { harness, prompt, finish } = team([make('skill', 'menus', 'Lays out menus.', { path: '~/menus.md' })], {
      packets: planned ? [planFor('A skill', [path])] : [],
    });
    harness.write({ '../home/menus.md': 'Global.\n' });
    await prompt('Add a skill for menus');
    return (text) => finish({ [path]: text });
  };

  test("gets its packet from the plan's reason", async () => {
    const run = await (await added(SKILL, true))('Ours.');
    expect(run.state.findings).toEqual([]);
    expect(run.packet(ProjectCustomizationPacket).customizations).toMatchObject([
      {
        targetPath: SKILL,
        globalCandidateChecked: ['menus'],
        mergePolicy: 'copy_to_project_for_modification',
        customizationReason: 'only this project needs it',
      },
    ]);
  });

  test.each([
    ['customization_missing', SKILL, false, 'Ours.'],
    ['capability_copied', SKILL, true, 'Global.\r\n'],
    ['capability_misplaced', '.meta-kim/agents/menus.md', true, 'Ours.'],
  ])('can be %s', async (code, path, planned, text) => {
    expect((await (await added(path, planned))(text)).state.findings).toMatchObject([
      { finding: { code, file: path } },
    ]);
  });
});
