// Drives the real Claude Code, in the test's scratch home, against a scripted model.
import { installedClaude } from '../scripts/hosts.mjs';
import { type Model, type Script, startModel } from './model.ts';
import { runHost, type Session, sessionOf } from './session.ts';

export { type Reply, type Script, startModel } from './model.ts';
export type { Session };

/** Undefined until `npm test` has installed it. Tests that need it skip visibly: `test.skipIf(!claudeBin)`. */
export const claudeBin: string | undefined = installedClaude();

/** All that a Claude Code needs in its environment to talk to this model and to nothing else. */
export const claudeEnv = (model: Pick<Model, 'url'>): Record<string, string> => ({
  ANTHROPIC_BASE_URL: model.url,
  ANTHROPIC_API_KEY: 'scripted',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
  DISABLE_TELEMETRY: '1',
  DISABLE_ERROR_REPORTING: '1',
});

export async function driveClaude(cwd: string, prompt: string, script: Script, args: string[] = []): Promise<Session> {
  if (!claudeBin) throw new Error('Claude Code is not installed. `npm test` installs it.');
  const model = await startModel(script);
  // Permissions cannot be skipped as root, so the tools are allowed by name.
  const permissions = ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash,Agent,mcp__keelson'];
  const command = [claudeBin, '-p', prompt, '--output-format', 'stream-json', '--verbose', ...args, ...permissions];
  const output = await runHost(command, cwd, claudeEnv(model));
  model.close();
  return sessionOf(/"session_id":"([^"]+)"/.exec(output)?.[1] ?? '', model, output);
}
