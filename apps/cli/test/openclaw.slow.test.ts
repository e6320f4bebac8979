// The shared scenarios on a real OpenClaw gateway.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { keelson } from '#rig/keelson.ts';
import { type Gateway, startOpenClaw } from '#rig/openclaw.ts';
import { git } from '#rig/scratch.ts';
import { askedFor, entriesOf, SCHEMA, withChoice } from './host-choice.ts';
import { basicScenarios, done, FIX, longerScenarios, type RealHost, stepsIn } from './host-scenarios.ts';
import { COMMAND, installedIn, LAUNCHER } from './real-hosts.ts';

describe.skipIf(process.platform === 'win32')('in OpenClaw', { timeout: 300_000 }, () => {
  let gateway: Gateway;
  let workspace: string;
  let start: string;
  beforeAll(async () => {
    workspace = installedIn('openclaw', 'my [项目] ');
    start = git(workspace, 'rev-parse', 'HEAD');
    gateway = await startOpenClaw(workspace);
  }, 600_000);
  afterAll(() => gateway?.close());

  const openclaw: RealHost = {
    command: COMMAND,
    project() {
      git(workspace, 'reset', '-q', '--hard', start);
      git(workspace, 'clean', '-fdxq');
      return workspace;
    },
    drive: (_, ...turn) => gateway.drive(...turn),
    async driveCompacted(root, prompt, script, id) {
      await gateway.command(root, ['sessions', 'compact', id, '--max-lines', '1']);
      return gateway.drive(prompt, script, id);
    },
    shell: (command) => ({ tool: 'exec', input: { command, yieldMs: 100_000 } }),
    read: (_, path) => ({ tool: 'read', input: { path } }),
    write: (_, path, content) => ({ tool: 'write', input: { path, content } }),
    delegate: (task) => [
      { tool: 'tool_call', input: { id: 'sessions_spawn', args: { task, context: 'isolated' } } },
      { tool: 'sessions_yield', input: {} },
    ],
    keelson: LAUNCHER,
    refusesStops: false,
  };

  test("a choice goes through OpenClaw's dialog", async () => {
    const { root } = withChoice(openclaw);
    const turn = openclaw.drive(root, SCHEMA, (request, number) => {
      const { tool: id, input: args } = askedFor(request);
      return number === 0 ? { tool: 'tool_call', input: { id, args } } : done;
    });
    const call = (method, params) =>
      gateway.command(root, ['gateway', 'call', method, '--json', '--params', JSON.stringify(params)]);
    const id = await vi.waitUntil(async () => /"id": "([^"]+)"/.exec(await call('question.list', {}))?.[1], {
      timeout: 100_000,
    });
    await call('question.resolve', { id, answers: { answers: { migration_choice_style: ['Add a view'] } } });
    await turn;
    expect(entriesOf(root, 'choice.answered')).toMatchObject([{ answer: { option: 'view', via: 'dialog' } }]);
  });

  test('an exported session replays', async () => {
    const { root, look, fix } = stepsIn(openclaw);
    const { id } = await openclaw.drive(root, FIX, [look, fix, done]);
    await gateway.command(root, ['sessions', 'export-trajectory', '--session-key', id, '--workspace', root]);
    const exports = join(root, '.openclaw/trajectory-exports');
    const file = join(exports, readdirSync(exports)[0], 'session-branch.json');
    expect(keelson(root, ['replay', file, '--mode', 'strict', '--json']).json).toMatchObject({
      turns: 1,
      calls: 2,
      stops: [{ code: 'plan_required', call: 'src/split.js' }, { code: 'unfinished' }],
    });
  });

  basicScenarios(openclaw);
  longerScenarios(openclaw);
});
