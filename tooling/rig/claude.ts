// Drives the real Claude Code, in the test's scratch home, against a scripted model.
import { installedClaude } from '../scripts/hosts.mjs';
import { type Model, type Script, startModel } from './model.ts';
import { type Chooser, converse, type Line, labelsOf, runHost, type Session, sessionOf } from './session.ts';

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

/** Permissions cannot be skipped as root, so the tools are allowed by name. */
const PERMISSIONS = ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash,Agent,mcp__keelson'];

export async function driveClaude(cwd: string, prompt: string, script: Script, args: string[] = []): Promise<Session> {
  if (!claudeBin) throw new Error('Claude Code is not installed. `npm test` installs it.');
  const model = await startModel(script);
  const rights = args.includes('--allowedTools') ? PERMISSIONS.slice(0, 2) : PERMISSIONS;
  const command = [claudeBin, '-p', prompt, '--output-format', 'stream-json', '--verbose', ...args, ...rights];
  const output = await runHost(command, cwd, claudeEnv(model));
  model.close();
  return sessionOf(/"session_id":"([^"]+)"/.exec(output)?.[1] ?? '', model, output);
}

/** With a user present, who answers each dialog and refuses each request for permission. */
export async function attendClaude(cwd: string, prompt: string, script: Script, choose: Chooser): Promise<Session> {
  const model = await startModel(script);
  const streams = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];
  const command = [claudeBin ?? '', '-p', ...streams, '--permission-prompt-tool', 'stdio', ...PERMISSIONS];
  const opening = { type: 'user', message: { role: 'user', content: prompt } };
  const output = await converse(command, cwd, claudeEnv(model), opening, ({ type, request_id, request }, say) => {
    if (type !== 'control_request') return type === 'result';
    const answers = request.input.questions?.map((asked: Line) => [asked.question, choose(labelsOf(asked))]);
    const response = answers
      ? { behavior: 'allow', updatedInput: { ...request.input, answers: Object.fromEntries(answers) } }
      : { behavior: 'deny', message: 'No.' };
    return say({ type: 'control_response', response: { subtype: 'success', request_id, response } });
  });
  model.close();
  return sessionOf(/"session_id":"([^"]+)"/.exec(output)?.[1] ?? '', model, output);
}
