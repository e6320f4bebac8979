// The built command, in real hosts and in several processes at once. Only the model is scripted.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claudeBin, driveClaude } from '#rig/claude.ts';
import { codexBin, driveCodex } from '#rig/codex.ts';
import { exampleRepo, keelson, startKeelson } from '#rig/keelson.ts';
import { git, read, write } from '#rig/scratch.ts';
import { MUTABLES, mutable, PRD } from '../test/project.ts';

const HOSTS = {
  claude: {
    bin: claudeBin,
    drive: driveClaude,
    shell: (command) => ({ tool: 'Bash', input: { command } }),
    write: (root, path) => ({ tool: 'Write', input: { file_path: join(root, path), content: 'Cents.\n' } }),
  },
  codex: {
    bin: codexBin,
    drive: driveCodex,
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
    write: (_, path) => ({
      tool: 'apply_patch',
      input: `*** Begin Patch\n*** Add File: ${path}\n+Cents.\n*** End Patch`,
    }),
  },
};

for (const [host, { bin, drive, shell, write }] of Object.entries(HOSTS)) {
  test.skipIf(!bin)(`in ${host}, an unknown holds write, commit and stop until it has real evidence`, async () => {
    const root = exampleRepo({ [MUTABLES]: mutable() });
    expect(keelson(root, ['init', '--host', host, '--yes']).status).toBe(0);
    const head = git(root, 'rev-parse', 'HEAD');
    const { results, conversation } = await drive(root, 'Write down that the amounts are cents', [
      write(root, 'early.md'),
      shell('git commit --allow-empty -m early'),
      { text: 'Done.' },
      shell(`sed -i 's|""|src/money.js:12|; s|unknown|witnessed|' ${MUTABLES}`),
      { text: 'Done.' },
      shell('~/.keelson/bin/keelson mutable witness cents "src/split.js:900"'),
      shell('~/.keelson/bin/keelson mutable witness cents "src/split.js:1"'),
      write(root, 'late.md'),
      { text: 'Done.' },
    ]);
    expect(results.slice(0, 2).map(({ text }) => /is still unknown/.test(text))).toEqual([true, true]);
    expect(conversation).toMatch(/marked witnessed, but that does not hold.*has no line 900.*Witnessed cents/s);
    expect([existsSync(join(root, 'early.md')), read(root, 'late.md')]).toEqual([false, 'Cents.\n']);
    expect(git(root, 'rev-parse', 'HEAD')).toBe(head);
    expect(keelson(root, ['status', '--json']).json.degraded).toBe(false);
  });
}

test('agents that update the plan at once lose nothing, and take different items', async () => {
  const ids = (prefix) => [1, 2, 3, 4].map((number) => prefix + number);
  const root = exampleRepo({ [PRD]: `# ours\n${[...ids('old'), 'kept'].map((id) => `- id: ${id}\n`).join('')}` });
  const atOnce = (commands) => Promise.all(commands.map((args) => startKeelson(root, [...args, '--json']).ended));
  const edits = await atOnce([
    ...ids('new').map((id) => ['prd', 'add', id]),
    ...ids('old').map((id) => ['prd', 'done', id]),
  ]);
  expect(edits.map(({ status }) => status)).toEqual(Array(8).fill(0));
  const taken = await atOnce(Array(5).fill(['prd', 'start']));
  expect(taken.map(({ json }) => json.id).sort()).toEqual(['kept', ...ids('new')]);
  expect(read(root, PRD)).toMatch(/^# ours\n/);
  expect(read(root, PRD).match(/in_progress/g)).toHaveLength(5);
});

test('an unknown holds `finish` and `run`, but not `check`', () => {
  const root = exampleRepo({ [MUTABLES]: mutable() });
  const held = { status: 1, stdout: expect.stringContaining('is still unknown') };
  expect(keelson(root, ['run', 'Add a file', '--exec', 'touch ran.js', '--yes'])).toMatchObject(held);
  write(root, { 'src/new.js': 'export {};\n' });
  expect(keelson(root, ['finish'])).toMatchObject(held);
  expect(keelson(root, ['check', '--no-verify']).stdout).not.toContain('unknown');
});
