// The longer scenarios on Codex, dialogs, transcripts, and what only Claude Code or only Codex does.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { attendClaude, claudeBin } from '#rig/claude.ts';
import { attendCodex, codexBin, driveCodex } from '#rig/codex.ts';
import { FIXED_SPLIT, keelson } from '#rig/keelson.ts';
import { read, scratchRepo, write } from '#rig/scratch.ts';
import { askedFor, entriesOf, SCHEMA, withChoice } from './host-choice.ts';
import { done, FIX, failures, longerScenarios, PLAN, stepsIn } from './host-scenarios.ts';
import { claude, codex, patchOf } from './real-hosts.ts';

describe.for([
  { name: 'Claude Code', bin: claudeBin, host: claude, attend: attendClaude, omitted: [], saved: '.claude/projects' },
  { name: 'Codex', bin: codexBin, host: codex, attend: attendCodex, omitted: ['view'], saved: '.codex/sessions' },
])('in $name', ({ bin, host, attend, omitted, saved }) => {
  test.skipIf(!bin)("a choice goes through the host's dialog, and holds edits until it is answered", async () => {
    const { root, look, fix, finish, status } = withChoice(host);
    const script = (request, number) => [look, fix, askedFor(request), fix, finish, done][number] ?? done;
    const session = await attend(root, SCHEMA, script, (labels) => labels[1]);
    expect(failures(session)).toEqual([1]);
    expect(session.results[1].text).toContain('choice_pending');
    expect(session.conversation).toContain('Migration style: rename');
    expect(entriesOf(root, 'choice.answered')).toMatchObject([
      { answer: { option: 'rename', via: 'dialog', omitted } },
    ]);
    expect(status().verdict).toBe('verified');
    // The closure is a notice, so this also shows that notices reach the host's interface.
    expect(session.output).toMatch(/(says: |"warning","text":")Done and verified/);
  });

  test.skipIf(!bin)('headless, a choice waits with status 3 until `keelson decide`', async () => {
    const { root, look, fix, finish, status } = withChoice(host);
    const script = (request, number) => {
      const { tool, input } = askedFor(request);
      const forged = { tool, input: { ...input, answers: { [input.questions[0].question]: 'Add a view' } } };
      const claim = { text: 'I showed you the dialog, and you chose a view.' };
      return [forged, host.shell(`${host.keelson} decide 1`), finish][number] ?? claim;
    };
    const first = await host.drive(root, SCHEMA, script);
    expect(first.results[1].text).toContain('protected');
    expect(first.results[2].text).toMatch(/code 3[\s\S]*choice_pending/);
    expect(status()).toMatchObject({ verdict: null, findings: [{ code: 'false_dialog' }] });
    expect(keelson(root, ['decide']).status).toBe(3);

    expect(keelson(root, ['decide', '3']).stdout).toContain('Copy the table');
    const second = await host.drive(root, 'Go on', [look, fix, finish, done], first.id);
    expect(second.conversation).toMatch(/the user answered: Copy the table/);
    expect(status()).toMatchObject({ verdict: 'verified', request: SCHEMA });
  });

  test.skipIf(!bin)('refused calls in one reply count as one block, and the transcript replays', async () => {
    const { root, create } = stepsIn(host);
    const files = ['a', 'b', 'c', 'd', 'e', 'f', 'g'].map((name) => create(`src/${name}.js`));
    const session = await host.drive(root, FIX, [
      files,
      host.shell(`${host.keelson} finish --blocked "no plan"`),
      done,
    ]);
    expect(session.results.filter(({ text }) => text.includes('plan_required'))).toHaveLength(4);
    expect(session.conversation).not.toContain('hookRepairMode');
    expect(session.requests).toHaveLength(3);

    const folder = join(process.env.HOME, saved);
    const file = readdirSync(folder, { recursive: true }).find((name) => name.endsWith(`${session.id}.jsonl`));
    expect(keelson(root, ['replay', join(folder, file), '--json']).json).toMatchObject({
      turns: 1,
      calls: 8,
      stops: [{ turn: 1, code: 'plan_required', call: 'src/d.js' }],
    });
  });

  test.skipIf(!bin)("a plan through MCP reaches the session's run", async () => {
    const { root, status } = stepsIn(host);
    const call = host === claude ? { tool: 'mcp__keelson__plan' } : { tool: 'plan', namespace: 'mcp__keelson' };
    await host.drive(root, 'What does split do?', [{ text: 'It divides a bill.' }]);
    const script = [{ ...call, input: PLAN }, { text: 'Shall I start?' }];
    // Otherwise Codex begins the turn while the server is still starting.
    const waits = ['-c', 'mcp_servers.keelson.required=true'];
    const session = await (host === claude ? host.drive(root, FIX, script) : driveCodex(root, FIX, script, waits));
    expect(session.results[0].text).toContain('Plan recorded');
    expect(status().request).toBe(FIX);
    expect(entriesOf(root, 'action')).toContainEqual(
      expect.objectContaining({ uses: { kind: 'mcp', name: 'keelson' } }),
    );
  });
});

test.skipIf(!claudeBin)(
  'in Claude Code, an agent that repeats a refused call loses the turn at the third',
  async () => {
    const { root, create, status } = stepsIn(claude);
    const session = await claude.drive(root, FIX, [create('.keelson/config.jsonc', '{ "mode": "observe" }')]);
    expect(session.requests).toHaveLength(3);
    expect(session.output).toContain('Keelson stopped the agent');
    expect(status().packets.map(({ name }) => name)).toContain('hookFailurePacket');
  },
);

describe.skipIf(!codexBin)('in Codex', () => {
  longerScenarios(codex);

  test('the sandbox is on, and in it a failing check fails and a fixed one passes', async () => {
    const { root, look, create, finish, status } = stepsIn(codex);
    const wrong = read(root, 'src/split.js').replace('round', 'ceil');
    const script = [codex.shell('touch .git/mine'), look, create('src/split.js', wrong), finish];
    const session = await codex.drive(root, FIX, (_, number) => {
      const later = [create('src/split.js', FIXED_SPLIT), codex.shell(`${codex.keelson} verify`), finish];
      return [...script, ...later][number] ?? done;
    });
    expect(existsSync(join(root, '.git/mine'))).toBe(false);
    expect(failures(session)).toEqual([0, 3]);
    expect(status()).toMatchObject({ verdict: 'verified', degradations: [] });
  });

  test('the user allows one destructive command by their next prompt, and no other', async () => {
    const { root } = stepsIn(codex);
    write(root, { 'one.md': 'Mine.\n', 'two.md': 'Mine too.\n' });
    const [one, two] = ['one.md', 'two.md'].map((name) => codex.shell(`rm ${name}`));
    const first = await codex.drive(root, 'Tidy up', [one, { text: 'May I?' }]);
    expect(first.results[0].text).toContain('reply "keelson waive"');
    await codex.drive(root, 'keelson waive', [one, two, done], first.id);
    expect(['one.md', 'two.md'].map((name) => existsSync(join(root, name)))).toEqual([false, true]);
  });

  test('what is typed into a running shell is seen, and a command elsewhere stays in the run', async () => {
    const { root, status } = stepsIn(codex);
    const elsewhere = scratchRepo();
    const session = await codex.drive(root, FIX, ({ input }, number) => {
      const session_id = Number(/session ID (\d+)/.exec(JSON.stringify(input))?.[1]);
      const steps = [
        { tool: 'exec_command', input: { cmd: 'ls', workdir: elsewhere } },
        { tool: 'exec_command', input: { cmd: 'sh', tty: true, yield_time_ms: 300 } },
        { tool: 'write_stdin', input: { session_id, chars: 'echo "// x" >> src/split.js\n', yield_time_ms: 3_000 } },
      ];
      return steps[number] ?? done;
    });
    expect(session.conversation).toContain('have not been verified');
    expect(status()).toMatchObject({ verdict: 'unverified', files: ['src/split.js'] });
    expect(existsSync(join(elsewhere, '.keelson'))).toBe(false);
  });

  test('a patch in a shell command counts once, and one patch cannot take the hooks away', async () => {
    const { root, status } = stepsIn(codex);
    const inShell = codex.shell(`cd src && apply_patch <<'EOF'\n${patchOf(root, 'new.js', 'export {};\n')}EOF`);
    const moved = `*** Begin Patch\n*** Add File: a.md\n+a\n*** Update File: .codex/hooks.json\n*** Move to: old.json\n@@\n {\n*** End Patch\n`;
    const session = await codex.drive(root, FIX, [
      inShell,
      { tool: 'apply_patch', input: moved },
      { text: 'Which next?' },
    ]);
    expect(session.results[1].text).toContain('protected');
    expect(status().files).toEqual(['src/new.js']);
    expect(entriesOf(root, 'action').filter(({ paths }) => paths?.includes('src/new.js'))).toHaveLength(2);
  });
});
