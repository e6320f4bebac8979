// The shared scenarios on the real GitHub Copilot CLI.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { copilotBin, driveCopilot } from '#rig/copilot.ts';
import { keelson } from '#rig/keelson.ts';
import { read } from '#rig/scratch.ts';
import { entriesOf } from './host-choice.ts';
import { basicScenarios, done, FIX, longerScenarios, type RealHost, stepsIn } from './host-scenarios.ts';
import { COMMAND, installedIn, LAUNCHER } from './real-hosts.ts';

const copilot: RealHost = {
  command: COMMAND,
  project: (prefix) => installedIn('copilot', prefix),
  drive: (root, prompt, script, id) => driveCopilot(root, prompt, script, id ? ['--resume', id] : []),
  async driveCompacted(root, prompt, script, id) {
    await copilot.drive(root, '/compact', () => ({ text: 'Some work.' }), id);
    return copilot.drive(root, prompt, script, id);
  },
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run', initial_wait: 100 } }),
  read: (root, path) => ({ tool: 'view', input: { path: join(root, path) } }),
  write: (root, path, text) =>
    existsSync(join(root, path))
      ? { tool: 'edit', input: { path: join(root, path), old_str: read(root, path), new_str: text } }
      : { tool: 'create', input: { path: join(root, path), file_text: text } },
  delegate: (prompt) => [
    { tool: 'task', input: { agent_type: 'general-purpose', name: 'fix', description: 'Fix', prompt, mode: 'sync' } },
  ],
  keelson: LAUNCHER,
  refusesStops: true,
};

describe.skipIf(!copilotBin)('in Copilot CLI', () => {
  basicScenarios(copilot);

  test.for([[['claude']], [['claude', 'copilot']]])(
    'with the hooks of %s, and in a subfolder, each event counts once',
    async ([hosts]) => {
      const { root, look, fix, status } = stepsIn({ ...copilot, project: () => installedIn('claude') });
      keelson(root, ['init', '--yes', ...hosts.flatMap((host) => ['--host', host])]);
      const session = await driveCopilot(join(root, 'src'), FIX, [look, fix, done]);
      expect([session.requests.length, status().verdict]).toEqual([5, 'unverified']);
      const actions = entriesOf(root, 'action').map(({ action }) => action);
      expect(actions.filter((action) => /prompt|tool/.test(action))).toHaveLength(5);
      expect(session.output).toContain('work is unverified');
    },
  );

  test('the server and the skill reach the model, and `doctor` asks for trust', async () => {
    const { root } = stepsIn(copilot);
    const { requests } = await copilot.drive(root, 'Hello', [done]);
    expect(JSON.stringify(requests[0].tools)).toContain('keelson-plan');
    expect(JSON.stringify(requests[0])).toContain('<name>keelson</name>');
    const failing = (env) =>
      keelson(root, ['doctor', '--host', 'copilot', '--json'], { env }).json.checks.flatMap(({ ok, name }) =>
        ok ? [] : name,
      );
    expect([failing({}), failing({ COPILOT_ALLOW_ALL: 'true' })]).toEqual([['trust'], []]);
  });

  test("a subagent's command finds its parent's run", async () => {
    const { root, look, fix, finish, status } = stepsIn(copilot);
    await copilot.drive(root, FIX, [look, fix, ...copilot.delegate('Finish it'), finish, done]);
    expect(status()).toMatchObject({ verdict: 'verified', request: FIX });
  });

  longerScenarios(copilot);
});
