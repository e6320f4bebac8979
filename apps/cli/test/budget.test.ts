// What Keelson costs, measured in the requests that real hosts send to the scripted model.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeBin, driveClaude } from '#rig/claude.ts';
import { codexBin, driveCodex } from '#rig/codex.ts';
import { exampleRepo, FIXED_SPLIT, hookSession, keelson } from '#rig/keelson.ts';
import { git, read, write } from '#rig/scratch.ts';

const ALWAYS_LOADED_CHARACTERS = 12_000;
const TURN_TOKENS = 300;
const PLAN_TOKENS = 1_500;
const CHARACTERS_A_TOKEN = 4;

/** Its text is the project's own. What Keelson adds for it is the protocol's tools and a slash command. */
const LIBRARY = {
  '.keelson/rules/coding/money.md': '---\ndescription: Money\npaths: billing/**\n---\n## Cents\n- Count in cents.\n',
  '.keelson/rules/workflow/release.md': '---\ndescription: Cut a release\n---\n1. Tag it.\n',
};

const SOURCE = 'src/split.js';
const marked = (mark, text) => text.trimEnd().replace(/^/gm, mark);

const HOSTS = {
  claude: {
    bin: claudeBin,
    // The worst case: without tool search, every MCP tool is in every request.
    drive: (...session) => driveClaude(...session, ['--settings', '{"env":{"ENABLE_TOOL_SEARCH":"false"}}']),
    shows: ['How to plan, verify and finish', '"name":"mcp__keelson__plan"'],
    showsOfLibrary: ['"name":"mcp__keelson__memory_load"', '"name":"mcp__keelson__draft"'],
    shell: (command) => ({ tool: 'Bash', input: { command } }),
    fix: (root) => [
      { tool: 'Read', input: { file_path: join(root, SOURCE) } },
      { tool: 'Write', input: { file_path: join(root, SOURCE), content: FIXED_SPLIT } },
    ],
  },
  codex: {
    bin: codexBin,
    drive: driveCodex,
    shows: ['keelson/SKILL.md'],
    showsOfLibrary: [],
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd, yield_time_ms: 30_000 } }),
    fix: (root) => [
      { tool: 'exec_command', input: { cmd: `cat ${SOURCE}` } },
      {
        tool: 'apply_patch',
        input: `*** Begin Patch\n*** Update File: ${SOURCE}\n@@\n${marked('-', read(root, SOURCE))}\n${marked('+', FIXED_SPLIT)}\n*** End Patch`,
      },
    ],
  },
};

/** Only what the model reads counts, and not the ids around it. */
function sizeOf({ system, instructions, messages, input }) {
  const words = (value) => {
    if (typeof value === 'string') return value.length;
    const parts = Array.isArray(value) ? value : value && [value.text, value.content, value.output];
    return (parts ?? []).reduce((sum, part) => sum + words(part), 0);
  };
  return words([system, instructions, messages, input]);
}

describe.for(Object.entries(HOSTS))('%s', ([name, { bin, drive, shows, showsOfLibrary, shell, fix }]) => {
  test.skipIf(!bin)(
    'what is always loaded, and what a question or a small fix adds, stay within their budgets',
    async ({ annotate }) => {
      const root = exampleRepo();
      const done = { text: 'Done.' };
      const ask = () => drive(root, 'How does split round its shares?', [shell(`cat ${SOURCE}`), done]);
      const repair = async (...ending) => {
        const session = await drive(root, 'Fix split so that no cent is lost', [...fix(root), ...ending, done]);
        git(root, 'checkout', '-q', '.');
        return session;
      };
      const bare = { question: await ask(), fix: await repair() };

      expect(keelson(root, ['init', '--host', name, '--yes']).status).toBe(0);
      git(root, 'add', '-A');
      git(root, 'commit', '-q', '--amend', '--no-edit');
      keelson(root, ['off']);
      const idle = (await ask()).requests.at(-1);
      keelson(root, ['on']);
      const governed = { question: await ask(), fix: await repair(shell('~/.keelson/bin/keelson finish')) };
      write(root, LIBRARY);
      expect(keelson(root, ['init', '--yes']).status).toBe(0);
      keelson(root, ['off']);
      const idleWithLibrary = (await ask()).requests.at(-1);

      const plain = bare.question.requests.at(-1);
      const standing = sizeOf(idle) - sizeOf(plain);
      const whole = (request) => sizeOf(request) + JSON.stringify(request.tools).length;
      const [always, withLibrary] = [idle, idleWithLibrary].map((request) => whole(request) - whole(plain));
      const [question, smallFix] = ['question', 'fix'].map((turn) => {
        const added = sizeOf(governed[turn].requests.at(-1)) - sizeOf(bare[turn].requests.at(-1)) - standing;
        return Math.round(added / CHARACTERS_A_TOKEN);
      });
      await annotate(
        `always ${always} characters (${withLibrary} with rules), a question ${question} tokens, a small fix ${smallFix} tokens`,
      );

      // The figures mean something only if the host did load all of it, and the fix was governed to its end.
      const loaded = JSON.stringify(idle);
      for (const text of ['## Keelson', ...shows]) expect(loaded).toContain(text);
      expect(loaded).not.toContain('keelson-status');
      expect(governed.fix.results.at(-1).text).toMatch(/verified/i);
      for (const text of showsOfLibrary) expect(JSON.stringify(idleWithLibrary)).toContain(text);
      expect(Math.max(always, withLibrary)).toBeLessThan(ALWAYS_LOADED_CHARACTERS);
      expect(Math.max(question, smallFix)).toBeLessThanOrEqual(TURN_TOKENS);
    },
    300_000,
  );
});

test('a regulated run with a large plan is told no more than its brief allows', async ({ annotate }) => {
  const paths = Array.from({ length: 60 }, (_, at) => `src/auth/provider-${at}/session-token.js`);
  const source = "import { split } from '../../split.js';\nexport const refreshToken = split;\n";
  const root = exampleRepo({ ...LIBRARY, ...Object.fromEntries(paths.map((path) => [path, source])) });
  keelson(root, ['graph', 'build']);
  const agent = hookSession(root);
  const atPrompt = agent.prompt('Rotate the auth tokens of every provider').hookSpecificOutput.additionalContext;
  const plan = {
    outcome: 'Every provider rotates its session token',
    criteria: [{ text: 'The tests pass', check: 'npm test' }],
    files: paths.map((path) => ({ path, why: 'It refreshes a token' })),
    tasks: paths.map((path, at) => ({ id: `provider-${at}`, subject: `Rotate the token in ${path}`, files: [path] })),
  };
  const { status, stdout } = agent.run(['plan'], JSON.stringify(plan));
  const tokens = Math.round((atPrompt.length + stdout.length) / CHARACTERS_A_TOKEN);
  await annotate(`${tokens} tokens`);
  expect([status, stdout]).toEqual([0, expect.stringContaining('keelson finish')]);
  expect(tokens).toBeLessThanOrEqual(PLAN_TOKENS);
});
