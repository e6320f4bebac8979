// Routing in the real Claude Code, with a real MCP server. Only the model is scripted.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { claudeBin, driveClaude } from '#rig/claude.ts';
import { CHECKOUT, exampleRepo, keelson } from '#rig/keelson.ts';
import { git, write } from '#rig/scratch.ts';

const SPEC = {
  name: 'sommelier',
  description: 'Pairs wine with food for dinners and menus.',
  recurrence: 'Every menu needs it',
  responsibilities: ['Choose a wine for each dish'],
  boundaries: ['Never place an order'],
  handoff: { inputs: ['A menu'], outputs: ['A wine for each course'] },
  verificationPolicy: 'Each dish has a wine and a reason',
};
const bash = (command) => ({ tool: 'Bash', input: { command } });
const done = { text: 'Done.' };

function project(files = {}) {
  const root = exampleRepo(files);
  expect(keelson(root, ['init', '--host', 'claude', '--yes']).status).toBe(0);
  git(root, 'add', '-A');
  git(root, 'commit', '-qm', 'Install');
  return { root, json: (...args) => keelson(root, [...args, '--json']).json };
}

describe.skipIf(!claudeBin)('in Claude Code', () => {
  test('an agent goes from a gap to invoked, and only the user can approve it', async () => {
    const { root, json } = project();
    const file = join(process.env.HOME, '.claude/agents/sommelier.md');
    const propose = bash(`keelson agent propose <<'EOF'\n${JSON.stringify(SPEC)}\nEOF`);
    const first = await driveClaude(root, 'Write the wine list for the dinner, as we do every week', [
      propose,
      bash('keelson agent approve sommelier'),
      done,
    ]);
    expect(JSON.stringify(first.requests[0].messages)).toContain('keelson agent propose');
    expect(first.results[0].text).toContain('Create the agent sommelier?');
    expect([first.results[1].failed, existsSync(file)]).toEqual([true, false]);

    expect(keelson(root, ['agent', 'approve', 'sommelier']).status).toBe(0);
    expect(existsSync(file)).toBe(true);

    const call = {
      tool: 'Agent',
      input: {
        subagent_type: 'sommelier',
        description: 'Pair',
        prompt: 'Pair a wine with trout',
        run_in_background: false,
      },
    };
    const second = await driveClaude(root, 'Write down a wine pairing for the dinner menu', [
      call,
      { text: 'Riesling.' },
      done,
    ]);
    expect(JSON.stringify(second.requests[1].system)).toContain('Choose a wine for each dish');
    expect(json('route', 'calls').families[0]).toMatchObject({
      family: 'agent',
      state: 'invoked',
      names: ['sommelier'],
    });
    expect(json('agent', 'list').agents[0].steps.map(({ step }) => step)).toEqual([
      'defined',
      'approved',
      'discovered',
      'invoked',
    ]);
  });

  test('a probed server is selected, and counts as invoked once it is called', async () => {
    const servers = {
      mcpServers: { skies: { command: process.execPath, args: [join(CHECKOUT, 'plugins/route/test/server.mjs')] } },
    };
    const { root, json } = project({ '.mcp.json': JSON.stringify(servers) });
    write(root, {
      '.claude/settings.local.json': JSON.stringify({
        enableAllProjectMcpServers: true,
        permissions: { allow: ['mcp__skies'] },
      }),
    });
    expect(json('route', 'probe', 'skies').probes).toMatchObject([{ status: 'passed', tools: [{ name: 'forecast' }] }]);

    const task = 'Write down the weather forecast for the city';
    await driveClaude(root, task, [{ text: 'I asked the skies server.' }]);
    expect(json('route', 'calls').requests).toMatchObject([{ family: 'mcp', name: 'skies' }]);
    await driveClaude(
      root,
      task,
      [{ tool: 'mcp__skies__forecast', input: {} }, done],
      ['--allowedTools', 'mcp__skies'],
    );
    expect(json('route', 'calls').families).toContainEqual(
      expect.objectContaining({ family: 'mcp', state: 'invoked' }),
    );
  });

  test('work that nothing owns is degraded, and the user is told', async () => {
    const { root, json } = project();
    const itinerary = { tool: 'Write', input: { file_path: join(root, 'trip.md'), content: 'Day one: Belém.\n' } };
    const session = await driveClaude(root, 'Write an itinerary for a holiday trip to Lisbon', [itinerary, done]);
    expect(session.output).toMatch(/no installed owner covers work on travel/);
    expect(json('status').degraded).toBe(true);
    expect(json('route', 'calls').degradedMode).toMatchObject({ degradationReason: 'no_matching_owner' });
  });
});
