// What the user of a real host is shown, as its own interface receives it.
import { describe, expect, test } from 'vitest';
import { attendClaude, claudeBin } from '#rig/claude.ts';
import { attendCodex, codexBin } from '#rig/codex.ts';
import { keelson } from '#rig/keelson.ts';
import { write } from '#rig/scratch.ts';
import type { Line } from '#rig/session.ts';
import { done, FIX, failures, stepsIn } from './host-scenarios.ts';
import { claude, codex } from './real-hosts.ts';

const inClaude = ({ type, content }: Line): string[] =>
  type === 'system' && /^\S+ says: /.test(content) ? [content.replace(/^\S+ says: /gm, '')] : [];
const inCodex = ({ method, params }: Line): string[] =>
  method === 'hook/completed' ? params.run.entries.flatMap(({ kind, text }) => (kind === 'warning' ? text : [])) : [];

const planOf = (...more: string[]) => ({
  outcome: 'Shares add up',
  criteria: [{ text: 'The tests pass', check: 'npm test' }],
  files: ['src/split.js', 'src/a.js', ...more].map((path) => ({ path, why: 'the fix' })),
  tasks: [
    { id: 'split', subject: 'Repair split', files: ['src/split.js'] },
    { id: 'helper', subject: 'Add the helper', files: ['src/a.js'] },
  ],
});

describe.for([
  { name: 'Claude Code', bin: claudeBin, host: claude, attend: attendClaude, shownBy: inClaude },
  { name: 'Codex', bin: codexBin, host: codex, attend: attendCodex, shownBy: inCodex },
])('in $name', ({ bin, host, attend, shownBy }) => {
  async function shown(root: string, prompt: string, script): Promise<string[]> {
    const session = await attend(root, prompt, script, ([first]) => first);
    expect(failures(session)).toEqual([]);
    const events = session.output.trim().split('\n');
    return events.flatMap((line) => shownBy(JSON.parse(line))).flatMap((text) => text.split('\n'));
  }

  test.skipIf(!bin)('a planned run tells each step once, in order', async () => {
    const { root, look, fix, create, finish } = stepsIn(host);
    const plan = (...more: string[]) => host.shell(`${host.keelson} plan '${JSON.stringify(planOf(...more))}'`);
    const work = [fix, create('src/a.js'), plan('src/b.js'), create('src/b.js'), create('src/c.js')];
    const lines = await shown(root, FIX, [look, plan(), ...work, finish, done]);
    const headlines = [
      'Starting: Shares add up',
      'Looked through the project first.',
      'Route: 2 tasks for subagents.',
      'Tasks written: 1 of 2. The checks come at the end.',
      'Tasks written: 2 of 2. The checks come at the end.',
      'The plan has changed.',
      'The work went beyond its plan.',
      'Done and verified: Shares add up',
    ];
    expect(
      lines.filter((line) => headlines.includes(line)),
      lines.join('\n'),
    ).toEqual(headlines);
    expect(lines).toEqual(
      expect.arrayContaining([
        '- Repair split: changed src/split.js.',
        '- It will also change src/b.js.',
        '- Changed, but not planned: src/c.js.',
      ]),
    );
    expect(lines.map((line) => line[0]).join('')).not.toContain('----');
    expect(lines.join('\n')).not.toMatch(/packet|[a-z][A-Z][a-z]|\w_\w/);
  });

  test.skipIf(!bin)("a small fix gets one line, in the user's language", async () => {
    const { root, look, fix, finish } = stepsIn(host);
    expect(await shown(root, 'split の合計が合うように直して', [look, fix, finish, done])).toEqual([
      expect.stringMatching(/^完了（検証済み）。src\/split\.js を変更しました。/),
    ]);
  });

  test.skipIf(!bin)('a part that fails during the finish is told', async () => {
    const { root, look, fix } = stepsIn(host);
    write(root, {
      'faulty.mjs': "export default { name: 'faulty', contribute: { Review() { throw Error('Out of ink'); } } };",
    });
    expect(keelson(root, ['plugin', 'add', './faulty.mjs']).status).toBe(0);
    const lines = await shown(root, FIX, [look, fix, host.shell(`${host.keelson} finish || true`), done]);
    expect(lines.filter((line) => line.startsWith('Keelson is running degraded'))).toEqual([
      expect.stringContaining('Out of ink'),
    ]);
  });
});
