// What `init` writes, as the real Claude Code and Codex read it.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { claudeBin, driveClaude } from '#rig/claude.ts';
import { codexBin, driveCodex } from '#rig/codex.ts';
import { keelson } from '#rig/keelson.ts';
import { read, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { listHooks } from '../../../plugins/host-codex/src/install-app-server.ts';

const DONE = { text: 'Done.' };
const SETTINGS = '.claude/settings.json';

/** Marks each prompt that Keelson handles, and offers an agent whose text is awkward in every format. */
const PROBE = `export default {
  name: 'probe',
  contribute: { prompt: () => ({ context: ['PROMPT-HEARD'] }) },
  assets: () => [{ kind: 'agent', name: 'probe-agent', readOnly: true, description: 'Reads: "quotes" # and\\nmore',
    body: 'AGENT-BRIEF """ \\\\n' }],
};`;

/** Beside the temp folder, since Codex keeps no helper for its sandbox inside that. */
const newHome = () => {
  process.env.HOME = mkdtempSync(join(dirname(tmpdir()), 'a home '));
};
beforeEach(newHome);

function project(files = {}) {
  const root = scratchRepo({ 'probe.mjs': PROBE, ...files }, 'my project (1) ');
  expect(keelson(root, ['plugin', 'add', './probe.mjs']).status).toBe(0);
  return root;
}

const init = (root, host, ...flags) =>
  expect(keelson(root, ['init', '--yes', '--host', host, ...flags]).status).toBe(0);
const timesHeard = ({ conversation }) => conversation.match(/PROMPT-HEARD/g)?.length ?? 0;

function withProgram(name, path) {
  const bin = scratchFolder();
  symlinkSync(path, join(bin, name));
  return { PATH: [bin, dirname(process.execPath), '/usr/bin', '/bin'].join(':') };
}
const failures = (root, env) =>
  keelson(root, ['doctor', '--json'], { env }).json.checks.filter(({ status }) => status === 'fail');

describe.for([
  ['claude', claudeBin, driveClaude, '/', { tool: 'Bash', input: { command: 'echo hello' } }],
  ['codex', codexBin, driveCodex, '$', { tool: 'exec_command', input: { cmd: 'echo hello' } }],
])('%s', ([host, bin, drive, sigil, echo]) => {
  test.skipIf(!bin)(
    'installed for the user and in the project, it hears a prompt once, and loads every asset',
    async () => {
      const root = project({ 'AGENTS.md': 'OWN-INSTRUCTIONS\n' });
      init(root, host);
      init(root, host, '--global');
      const session = await drive(root, `${sigil}keelson-remember the sky is blue`, [DONE]);
      const request = JSON.stringify(session.requests[0]);
      expect(timesHeard(session)).toBe(1);
      for (const text of ['OWN-INSTRUCTIONS', '## Keelson', 'self-contained sentence']) expect(request).toContain(text);
    },
  );

  test.skipIf(!bin)('a teammate without Keelson works as before', async () => {
    const root = scratchRepo();
    init(root, host);
    newHome();
    const session = await drive(root, 'Say hello', [echo, DONE]);
    expect(session.results).toEqual([{ text: expect.stringContaining('hello'), failed: false }]);
    expect(session.output).not.toMatch(/hook\w*[ _](error|failed)|"outcome":"error"/i);
  });
});

test.skipIf(!claudeBin)('Claude Code starts a projected agent, without its tools for editing', async () => {
  const root = project();
  init(root, 'claude');
  const start = { tool: 'Agent', input: { subagent_type: 'probe-agent', description: 'Look', prompt: 'Look around' } };
  const { requests } = await driveClaude(root, 'What is here?', [start, DONE]);
  const agent = requests.find(({ system }) => JSON.stringify(system).includes('AGENT-BRIEF'));
  expect(agent.tools.map(({ name }) => name).filter((name) => ['Read', 'Edit', 'Write'].includes(name))).toEqual([
    'Read',
  ]);
});

test.skipIf(!codexBin)('Codex starts a projected agent, and calls the MCP server', async () => {
  const root = project();
  init(root, 'codex');
  const namespace = 'multi_agent_v1';
  const script = ({ input }) => {
    if (JSON.stringify(input).includes('AGENT-BRIEF')) return DONE;
    const [recalled, started, waited] = input.filter(({ type }) => type === 'function_call_output');
    if (!recalled) return { tool: 'recall', namespace: 'mcp__keelson', input: { query: 'sky' } };
    if (!started) return { tool: 'spawn_agent', namespace, input: { agent_type: 'probe-agent', message: 'Look' } };
    const targets = [JSON.parse(started.output).agent_id];
    return waited ? DONE : { tool: 'wait_agent', namespace, input: { targets, timeout_ms: 100_000 } };
  };
  // Codex waits for a server to start only if it is required.
  const waiting = ['required=true', 'startup_timeout_sec=100'].flatMap((each) => ['-c', `mcp_servers.keelson.${each}`]);
  const { requests, results } = await driveCodex(root, 'What is here?', script, waiting);
  expect(JSON.stringify(requests)).toContain(JSON.stringify('AGENT-BRIEF """ \\n').slice(1, -1));
  expect(results[0].text).not.toMatch(/unsupported|unknown/i);
});

test.skipIf(!claudeBin)('doctor fails exactly when Claude Code drops the hooks', async () => {
  const [root, env] = [project(), withProgram('claude', claudeBin)];
  init(root, 'claude');
  // As in a teammate's clone, only the shared file holds the hooks.
  rmSync(join(root, '.claude/settings.local.json'));
  const installed = JSON.parse(read(root, SETTINGS));
  for (const [setting, works] of [
    [{ model: 5 }, false],
    [{ permissions: { allow: ['Bash(('] } }, true],
  ]) {
    write(root, { [SETTINGS]: JSON.stringify({ ...installed, ...setting }) });
    expect(timesHeard(await driveClaude(root, 'What is here?', [DONE])) > 0).toBe(works);
    expect(failures(root, env)).toMatchObject(
      works ? [] : [{ message: expect.stringContaining('model: Expected string') }],
    );
  }
});

test.skipIf(!codexBin)("doctor follows the user's trust in Codex, step by step", async () => {
  const [root, env] = [project(), withProgram('codex', codexBin)];
  init(root, 'codex');
  const config = join(process.env.HOME, '.codex/config.toml');
  mkdirSync(dirname(config), { recursive: true });
  expect(failures(root, env)).toMatchObject([
    { name: 'trust', message: expect.stringContaining('folder is not trusted') },
  ]);

  appendFileSync(config, `[projects.${JSON.stringify(root)}]\ntrust_level = "trusted"\n`);
  expect(failures(root, env)).toMatchObject([{ name: 'trust', message: expect.stringContaining('preToolUse') }]);

  const { hooks } = await listHooks({ project: { root }, env: { ...process.env, ...env } });
  for (const { key, currentHash } of hooks) {
    appendFileSync(config, `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`);
  }
  expect(failures(root, env)).toEqual([]);

  write(root, { '.codex/hooks.json': `\uFEFF${readFileSync(join(root, '.codex/hooks.json'))}` });
  expect(failures(root, env)).toMatchObject([{ fix: expect.stringContaining('byte-order mark') }]);
});

test.skipIf(!claudeBin)(
  'it installs as a Claude Code plugin from a local marketplace, alone or beside init',
  async () => {
    const root = project({ 'a.js': '' });
    const env = { ...process.env, ...withProgram('claude', claudeBin), CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
    const { folder, commands } = keelson(root, ['marketplace', '--json']).json;
    for (const [program, ...args] of [['claude', 'plugin', 'validate', folder], ...commands]) {
      expect(spawnSync(program, args, { cwd: root, env, encoding: 'utf8' })).toMatchObject({ status: 0 });
    }
    const plan = { outcome: 'a is one', criteria: [{ text: 'It is one' }], files: [{ path: 'a.js', why: 'holds a' }] };
    const session = await driveClaude(
      root,
      '/keelson:meta-theory set a to one',
      [{ tool: 'mcp__plugin_keelson_keelson__plan', input: plan }, DONE],
      ['--allowedTools', 'mcp__plugin_keelson_keelson'],
    );
    expect([timesHeard(session), session.results]).toEqual([
      1,
      [{ text: expect.stringContaining('Plan recorded'), failed: false }],
    ]);
    expect(session.conversation).toContain('The task: set a to one');
    expect(failures(root, env)).toEqual([]);

    init(root, 'claude');
    expect(timesHeard(await driveClaude(root, 'What is here?', [DONE]))).toBe(1);
  },
);
