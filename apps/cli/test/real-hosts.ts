// Claude Code and Codex, as the shared scenarios drive them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { driveClaude } from '#rig/claude.ts';
import { driveCodex } from '#rig/codex.ts';
import { ENTRY, exampleRepo, keelson } from '#rig/keelson.ts';
import { git, read } from '#rig/scratch.ts';
import type { RealHost } from './host-scenarios.ts';

/** As a hook tells the agent of a host that cannot put it on the PATH. */
export const LAUNCHER = `"${join(process.env.HOME, '.keelson/bin/keelson')}"`;

export const COMMAND = [process.execPath, ENTRY];

export function installedIn(host: string, prefix?: string): string {
  const root = exampleRepo({}, prefix);
  expect(keelson(root, ['init', '--host', host, '--yes'])).toMatchObject({ status: 0 });
  git(root, 'add', '-A');
  git(root, 'commit', '-q', '--allow-empty', '-m', 'Install');
  return root;
}

export const claude: RealHost = {
  command: COMMAND,
  project: (prefix) => installedIn('claude', prefix),
  drive: (root, prompt, script, id) => driveClaude(root, prompt, script, id ? ['--resume', id] : []),
  async driveCompacted(root, prompt, script, id) {
    await claude.drive(root, '/compact', () => ({ text: '<summary>Some work.</summary>' }), id);
    return claude.drive(root, prompt, script, id);
  },
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  read: (root, path) => ({ tool: 'Read', input: { file_path: join(root, path) } }),
  write: (root, path, content) => ({ tool: 'Write', input: { file_path: join(root, path), content } }),
  delegate: (prompt) => [
    {
      tool: 'Agent',
      input: { description: 'Fix', prompt, subagent_type: 'general-purpose', run_in_background: false },
    },
  ],
  keelson: 'keelson',
  refusesStops: true,
};

export function patchOf(root: string, path: string, content: string): string {
  const marked = (sign: string, text: string) => text.replace(/^(?=.*\n)/gm, sign);
  const change = existsSync(join(root, path))
    ? `Update File: ${path}\n@@\n${marked('-', read(root, path))}`
    : `Add File: ${path}\n`;
  return `*** Begin Patch\n*** ${change}${marked('+', content)}*** End Patch\n`;
}

const AGENTS = 'multi_agent_v1';

export const codex: RealHost = {
  command: COMMAND,
  project: (prefix) => installedIn('codex', prefix),
  drive: (root, prompt, script, id) => driveCodex(root, prompt, script, id ? ['resume', id] : []),
  driveCompacted: (root, prompt, script, id) =>
    driveCodex(root, prompt, script, ['-c', 'model_auto_compact_token_limit=1', 'resume', id]),
  // Codex returns to the model after this time, whether or not the command has ended.
  shell: (cmd) => ({ tool: 'exec_command', input: { cmd, yield_time_ms: 30_000 } }),
  read: (_, path) => codex.shell(`sed -n 1,200p ${path}`),
  write: (root, path, content) => ({ tool: 'apply_patch', input: patchOf(root, path, content) }),
  delegate: (message) => [
    { tool: 'spawn_agent', namespace: AGENTS, input: { message } },
    ({ input }) => {
      const { agent_id } = JSON.parse(input.findLast(({ output }) => output).output);
      return { tool: 'wait_agent', namespace: AGENTS, input: { targets: [agent_id], timeout_ms: 100_000 } };
    },
  ],
  keelson: LAUNCHER,
  refusesStops: true,
};
