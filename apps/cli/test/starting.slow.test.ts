// Ways in which people really start a host, after a plain `init`.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { programOnPath } from '@keelson/plugin-kit/install';
import { describe, expect, test } from 'vitest';
import { claudeBin, driveClaude } from '#rig/claude.ts';
import { codexBin, driveCodex } from '#rig/codex.ts';
import { keelson } from '#rig/keelson.ts';
import { git, scratchFolder, write } from '#rig/scratch.ts';
import { done, FIX, failures, stepsIn } from './host-scenarios.ts';
import { claude, codex } from './real-hosts.ts';

const [bwrap, socat] = ['bwrap', 'socat'].map((name) => programOnPath(name, process.env));

describe.skipIf(!claudeBin)('Claude Code', () => {
  test('in a subfolder is governed, and the local settings that do it stay out of git', async () => {
    const { root, look, fix, finish, status } = stepsIn(claude);
    const session = await driveClaude(join(root, 'src'), FIX, [look, fix, done, finish, done]);
    expect(session.conversation).toContain('have not been verified');
    expect(JSON.stringify(session.requests[0])).not.toContain('not governing');
    expect(status().verdict).toBe('verified');
    expect(git(root, 'ls-files', '.claude')).toBe('.claude/settings.json');
  });

  test('in a subfolder of a clone that has had no `init`, the agent and `doctor` say so', async () => {
    const { root } = stepsIn(claude);
    rmSync(join(root, '.claude/settings.local.json'));
    const session = await driveClaude(join(root, 'src'), 'Hello', [done]);
    expect(JSON.stringify(session.requests[0])).toContain('Keelson is not governing this session');
    const { status, json } = keelson(join(root, 'src'), ['doctor', '--host', 'claude', '--json']);
    expect([status, json.checks.filter(({ ok }) => !ok)]).toMatchObject([1, [{ name: 'reach' }]]);
  });

  test.skipIf(!bwrap || !socat)('in its sandbox, a fix is verified', async () => {
    const { root, look, fix, finish, status } = stepsIn(claude);
    const sandbox = { enabled: true, failIfUnavailable: true, enableWeakerNestedSandbox: true };
    const script = [look, fix, claude.shell('test -c .bashrc'), finish, done];
    const session = await driveClaude(root, FIX, script, ['--settings', JSON.stringify({ sandbox })]);
    expect(session.results.filter(({ failed }) => failed)).toEqual([]);
    expect(status()).toMatchObject({ verdict: 'verified', files: ['src/split.js'], degradations: [] });
  });

  test('headless and not allowed to run `finish`, it stops at once, and the user is told why', async () => {
    const { root, look, fix, finish, status } = stepsIn(claude);
    const session = await driveClaude(root, FIX, [look, fix, finish, done], ['--allowedTools', 'Read,Edit']);
    expect([failures(session), session.requests.length]).toEqual([[2], 4]);
    expect(session.output).toContain('did not let the agent run `keelson finish`');
    expect(keelson(root, ['finish']).status).toBe(0);
    expect(status()).toMatchObject({ verdict: 'verified', request: FIX });
  });
});

describe.for(['zsh', 'fish'])('Codex, for a user whose login shell is %s', (name) => {
  const shell = programOnPath(name, process.env);

  test.skipIf(!codexBin || !bwrap || !shell)('refuses a patch of a file that was not read', async () => {
    const { root, fix } = stepsIn(codex);
    // The login shell comes from the system's list of users, so the host is given a list of its own.
    const folder = scratchFolder();
    write(folder, { passwd: readFileSync('/etc/passwd', 'utf8').replace(/:[^:\n]*$/gm, `:${shell}`) });
    const inside = [bwrap, '--dev-bind', '/', '/', '--ro-bind', join(folder, 'passwd'), '/etc/passwd'];
    const session = await driveCodex(root, FIX, [fix, { text: 'May I read it?' }], [], inside);
    expect(session.results[0].text).toContain('unread');
  });
});
