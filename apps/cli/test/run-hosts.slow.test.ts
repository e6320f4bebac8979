// The real Claude Code and Codex as workers, and as the hosts of subagents. Only the model is scripted.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { claudeBin, claudeEnv, driveClaude, startModel } from '#rig/claude.ts';
import { codexBin, codexSettings } from '#rig/codex.ts';
import { keelson, startKeelson } from '#rig/keelson.ts';
import { read, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { statusesOf, strays } from './run-rig.ts';

const PLAN = {
  outcome: 'Two greetings exist',
  criteria: [{ text: 'Both are there', check: 'test -f a.js && test -f b.js' }],
  files: ['a.js', 'b.js'].map((path) => ({ path, why: 'a greeting' })),
  tasks: ['a', 'b'].map((id) => ({ id, subject: `Write greeting ${id}`, files: [`${id}.js`] })),
};

const HOSTS = [
  {
    host: 'claude',
    bin: claudeBin,
    shell: (command) => ({ tool: 'Bash', input: { command } }),
    env: claudeEnv,
  },
  {
    host: 'codex',
    bin: codexBin,
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
    // Not in the temp folder, where Codex keeps no helper for its sandbox.
    env(model) {
      write(homedir(), { 'codex/config.toml': codexSettings(model).join('\n') });
      return { CODEX_HOME: join(homedir(), 'codex') };
    },
  },
];

const turnOf = (request) =>
  JSON.stringify(request.messages ?? request.input).match(/"(tool_result|function_call_output)"/g)?.length ?? 0;

for (const { host, bin, shell, env } of HOSTS) {
  test.skipIf(!bin)(`${host} drafts a plan without writing, then works in lanes under Keelson's hooks`, async () => {
    const model = await startModel((request) => {
      const [said, turn] = [JSON.stringify(request.messages ?? request.input), turnOf(request)];
      if (said.includes('Plan this task')) {
        if (!said.includes('was refused'))
          return turn === 0 ? shell('echo x > drafted.js') : { text: '{"outcome": 1}' };
        const tasks = PLAN.tasks.map((task) => ({ ...task, exec: 'exit 9' }));
        return { text: `Here it is:\n\`\`\`json\n${JSON.stringify({ ...PLAN, tasks })}\n\`\`\`` };
      }
      const id = /Your part: Write greeting (\w)/.exec(said)?.[1];
      const steps = [shell('echo {} > .keelson/config.jsonc'), shell(`echo "export const ${id} = 1;" > ${id}.js`)];
      return (id && steps[turn]) || { text: 'Done.' };
    });
    onTestFinished(() => model.close());
    const price = { input: 1e6, output: 2e6 };
    const config = JSON.stringify({ plugins: { dispatch: { hosts: { codex: { price } } } } });
    const root = scratchRepo({ '.keelson/config.jsonc': config });
    // Codex's case has no hooks installed, and Claude Code's has them, so that both ways are covered.
    if (host === 'claude') expect(keelson(root, ['init', '--host', host, '--yes']).status).toBe(0);
    const given = { ...env(model), PATH: [dirname(bin), process.env.PATH].join(delimiter) };
    const { stdout, status } = await startKeelson(root, ['run', 'Add two greetings', '--host', host], { env: given })
      .ended;

    expect(stdout).toMatch(/Plan: Two greetings exist[\s\S]*b: Write greeting b[\s\S]*tokens in and \d+ out for \$/);
    expect([status, read(root, 'b.js'), existsSync(join(root, 'drafted.js'))]).toEqual([
      0,
      'export const b = 1;\n',
      false,
    ]);
    if (given.CODEX_HOME) expect(read(given.CODEX_HOME, 'config.toml')).toBe(codexSettings(model).join('\n'));
    // The project's own instructions ask every agent for a finish.
    expect(JSON.stringify(model.requests.at(-1))).toContain('Do not run `keelson plan` or `keelson finish`');
    const { lanes, usage } = keelson(root, ['lanes', '--json']).json;
    const [draft, ...workers] = lanes;
    expect([draft.schemaValidationAttempts.map(({ passed }) => passed), draft.attempts[0].patch]).toEqual([
      [false, true],
      undefined,
    ]);
    for (const lane of workers) {
      expect(lane).toMatchObject({
        status: 'done',
        worker: host,
        attempts: [{ toolCalls: { shell: 1 }, refusedCalls: 1 }],
      });
      expect(lane.usage).toMatchObject({ inputTokens: 3, outputTokens: 3 });
      expect(lane.usage.costUsd).toBeGreaterThan(0);
    }
    expect([usage.outputTokens, read(root, '.keelson/config.jsonc'), strays(root)]).toEqual([9, config, []]);
  });
}

test.skipIf(!claudeBin)('a host that cannot reach its model fails with its own words', async () => {
  const root = scratchRepo();
  const env = {
    ...claudeEnv({ url: 'http://127.0.0.1:1' }),
    ANTHROPIC_API_KEY: '',
    PATH: [dirname(claudeBin), process.env.PATH].join(delimiter),
  };
  const { status, stderr } = await startKeelson(root, ['run', 'Add a greeting', '--host', 'claude'], { env }).ended;
  expect([status, stderr]).toEqual([1, expect.stringMatching(/No plan could be drafted[\s\S]*log/i)]);
});

test.skipIf(!claudeBin)(
  "inside a host, the board goes to the host's own subagents, whose calls become lanes",
  async () => {
    const root = scratchRepo();
    expect(keelson(root, ['init', '--host', 'claude', '--yes']).status).toBe(0);
    const plan = join(scratchFolder({ 'plan.json': JSON.stringify(PLAN) }), 'plan.json');
    const bash = (command) => ({ tool: 'Bash', input: { command } });
    const agent = (id) => ({
      tool: 'Agent',
      input: { description: id, prompt: `Subagent ${id}`, run_in_background: false },
    });
    const main = [bash(`keelson plan ${plan}`), ['a', 'b'].map(agent), undefined, bash('keelson finish')];
    const { results, requests } = await driveClaude(root, 'Add two greetings', (request) => {
      const id = /Subagent (\w)/.exec(JSON.stringify(request.messages[0]))?.[1];
      const file = {
        tool: 'Write',
        input: { file_path: join(root, `${id}.js`), content: `export const ${id} = 1;\n` },
      };
      // One asks for its brief, and the other is known by its files.
      const steps = id === 'a' ? [bash('keelson lanes --brief a'), file] : id ? [file] : main;
      return (request.tools?.length && steps[turnOf(request)]) || { text: 'Done.' };
    });
    expect(results[0].text).toMatch(/can run in parallel: \[a, b\]/);
    expect(JSON.stringify(requests)).toContain('Your part: Write greeting a');
    const shown = keelson(root, ['lanes', '--json']).json;
    expect(statusesOf(shown)).toEqual({ a: 'done', b: 'done' });
    expect(shown.lanes).toMatchObject([
      { worker: 'subagent', files: ['a.js'], attempts: [{ toolCalls: { shell: 1, edit: 1 } }] },
      { worker: 'subagent', files: ['b.js'], attempts: [{ toolCalls: { edit: 1 } }] },
    ]);
    expect(keelson(root, ['status', '--json']).json.verdict).toBe('checked');
  },
);
