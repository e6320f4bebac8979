// The shared scenarios on the real Gemini CLI.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { driveGemini, geminiBin } from '#rig/gemini.ts';
import { keelson } from '#rig/keelson.ts';
import { write } from '#rig/scratch.ts';
import { basicScenarios, done, longerScenarios, type RealHost, stepsIn } from './host-scenarios.ts';
import { COMMAND, installedIn, LAUNCHER } from './real-hosts.ts';

const gemini: RealHost = {
  command: COMMAND,
  project: (prefix) => installedIn('gemini', prefix),
  drive: (root, prompt, script, id) => driveGemini(root, prompt, script, id ? ['--resume', id] : []),
  driveCompacted: (root, prompt, script, id) =>
    driveGemini(root, prompt, script, ['--resume', id], { model: { compressionThreshold: 1e-9 } }),
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  read: (_, file_path) => ({ tool: 'read_file', input: { file_path } }),
  write: (_, file_path, content) => ({ tool: 'write_file', input: { file_path, content } }),
  delegate: (prompt) => [{ tool: 'invoke_agent', input: { agent_name: 'generalist', prompt } }],
  subagentEnd: { tool: 'complete_task', input: { result: { response: 'Repaired.' } } },
  keelson: LAUNCHER,
  refusesStops: true,
};

describe.skipIf(!geminiBin)('in Gemini CLI', { timeout: 300_000 }, () => {
  basicScenarios(gemini);

  test('the server, the skill and the agents reach the model, and `doctor` knows where no hook runs', async () => {
    const { root } = stepsIn(gemini);
    const { requests, output } = await gemini.drive(root, 'Hello', [done]);
    expect(JSON.stringify(requests[0].tools)).toContain('mcp_keelson_plan');
    expect(JSON.stringify(requests[0])).toContain('<name>keelson</name>');
    expect(output).not.toMatch(/error|invalid/i);
    const failing = (folder) =>
      keelson(folder, ['doctor', '--host', 'gemini', '--json']).json.checks.flatMap(({ ok, name }) => (ok ? [] : name));
    expect(failing(root)).toEqual(['trust']);
    write(process.env.HOME, { '.gemini/trustedFolders.json': JSON.stringify({ [root]: 'TRUST_FOLDER' }) });
    expect([failing(root), failing(join(root, 'src'))]).toEqual([[], ['reach']]);
  });

  test('in a subfolder the model is told to warn the user, and has no sign of the hooks', async () => {
    const { root } = stepsIn(gemini);
    const heard = async (folder) => {
      const request = JSON.stringify((await gemini.drive(folder, 'Hello', [done])).requests[0]);
      return [request.includes('Keelson is not governing'), /<hook_context>\W*Keelson is connected/.test(request)];
    };
    expect([await heard(root), await heard(join(root, 'src'))]).toEqual([
      [true, true],
      [true, false],
    ]);
  });

  longerScenarios(gemini);
});
