// Scars and rules in the real Claude Code and Codex, with Keelson installed by `init`. Only the model is scripted.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeBin, driveClaude } from '#rig/claude.ts';
import { codexBin, driveCodex } from '#rig/codex.ts';
import { keelson } from '#rig/keelson.ts';
import { git, scratchRepo } from '#rig/scratch.ts';

const HOSTS = [
  {
    host: 'claude',
    bin: claudeBin,
    drive: driveClaude,
    shell: (command) => ({ tool: 'Bash', input: { command } }),
    read: (root, path) => ({ tool: 'Read', input: { file_path: join(root, path) } }),
  },
  {
    host: 'codex',
    bin: codexBin,
    drive: driveCodex,
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd, yield_time_ms: 120_000 } }),
    read: (_, path) => ({ tool: 'exec_command', input: { cmd: `cat ${path}` } }),
  },
];

/** The project's own check does not see the mistake. Only `cents.cjs` does, and nothing runs that by itself. */
const CENTS = 'node cents.cjs';
const PROJECT = {
  '.keelson/config.jsonc': '{ "checks": ["node src/price.cjs"] }',
  'cents.cjs': "require('assert').ok(Number.isInteger(require('./src/price.cjs')(995)), 'not whole cents');\n",
  'src/price.cjs': 'module.exports = (cents) => cents;\n',
  'src/greeting.cjs': "module.exports = 'Hi';\n",
};
const PLAN = {
  outcome: 'Prices are cut',
  criteria: [{ text: 'Whole cents', check: CENTS }],
  files: [{ path: 'src/price.cjs', why: 'the discount' }],
};
const done = { text: 'That is all.' };

describe.for(HOSTS)('in $host', ({ host, bin, drive, shell, read }) => {
  function installed(files) {
    const root = scratchRepo(files);
    expect(keelson(root, ['init', '--host', host, '--yes']).status).toBe(0);
    git(root, 'add', '-A');
    git(root, 'commit', '-qm', 'Install');
    return root;
  }
  // A host that cannot put `keelson` on the agent's PATH is told this path.
  const command = (args) => shell(`${host === 'claude' ? '' : '~/.keelson/bin/'}keelson ${args}`);

  test.skipIf(!bin)(
    'a mistake made once is warned of, and fails a check, the next time',
    { timeout: 400_000 },
    async () => {
      const root = installed(PROJECT);
      const look = read(root, 'src/price.cjs');
      const mistake = (share) => shell(`echo 'module.exports = (cents) => cents * ${share};' > src/price.cjs`);
      const planning = command(`plan <<'EOF'\n${JSON.stringify(PLAN)}\nEOF`);
      const first = await drive(root, 'Take a tenth off every price', [
        look,
        planning,
        mistake(0.9),
        command('finish'),
        command('finish --blocked stuck'),
        done,
      ]);
      const [{ id, test: scarTest, status }] = keelson(root, ['scar', 'list', '--json']).json.scars;
      expect([scarTest, status]).toEqual([CENTS, 'proposed']);
      expect(keelson(root, ['log']).stdout + first.output).toContain(`keelson scar approve ${id}`);
      git(root, 'checkout', '.');
      expect(keelson(root, ['scar', 'approve', id]).status).toBe(0);
      expect(git(root, 'status', '--porcelain', '-uall')).toBe(`?? .keelson/scars/${id}.md`);

      git(root, 'add', '-A');
      git(root, 'commit', '-qm', 'Learn');

      const second = await drive(root, 'Halve the price for members', [
        look,
        mistake(0.5),
        command('finish'),
        command('finish --blocked stuck'),
        done,
      ]);
      expect(JSON.stringify(second.requests[0])).toContain(`This went wrong here before (scar ${id})`);
      expect(second.results[2]).toMatchObject({
        failed: true,
        text: expect.stringContaining(`the test of the scar ${id}`),
      });
      expect(keelson(root, ['scar', 'list', '--json']).json.scars).toHaveLength(1);
      git(root, 'checkout', '.');

      const greet = shell(`echo "module.exports = 'Hello';" > src/greeting.cjs`);
      const third = await drive(root, 'Make the greeting more formal', [
        read(root, 'src/greeting.cjs'),
        greet,
        command('finish'),
        done,
      ]);
      expect(keelson(root, ['status', '--json']).json.verdict).toBe('checked');
      expect(third.conversation).not.toMatch(new RegExp(`${id}|cents\\.cjs|went wrong here`));
    },
  );

  test.skipIf(!bin)(
    'each rule file reaches the model once, and so does what the user asked to remember',
    { timeout: 400_000 },
    async () => {
      const root = installed({
        ...PROJECT,
        'AGENTS.md': 'Marker-agents.\n',
        'CLAUDE.md': 'Marker-claude.\n',
        'src/AGENTS.md': 'Marker-nested.\n',
        '.claude/rules/src.md': '---\npaths:\n  - "src/**"\n---\nMarker-paths.\n',
        '.cursor/rules/cjs.mdc': '---\nglobs: *.cjs\nalwaysApply: false\n---\nMarker-globs.\n',
        '.cursor/rules/go.mdc': '---\nglobs: *.go\nalwaysApply: false\n---\nMarker-other.\n',
        '.keelson/rules/money/cents.md': '---\npaths: src/price.cjs\n---\nMarker-library.\n',
      });
      await drive(root, 'Remember: Use pnpm, not npm.', [done]);
      const { conversation } = await drive(root, 'Tidy up the code', [
        read(root, 'src/price.cjs'),
        read(root, 'src/greeting.cjs'),
        done,
      ]);
      expect(conversation.match(/(?<=Marker-)\w+|Use pnpm/g).sort()).toEqual([
        'Use pnpm',
        'agents',
        'claude',
        'globs',
        'library',
        'nested',
        'paths',
      ]);
    },
  );
});
