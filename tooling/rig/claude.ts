// Drives the real Claude Code, in the test's scratch home, against a scripted model.
import { spawn } from 'node:child_process';
import { dirname } from 'node:path';
import { installedClaude } from '../scripts/hosts.mjs';
import { type Model, type ModelRequest, type Script, startModel } from './model.ts';

export { type Reply, type Script, startModel } from './model.ts';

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

export interface Session {
  id: string;
  requests: ModelRequest[];
  /** What the model was told of each of its calls, in order. */
  results: { text: string; failed: boolean }[];
  /** All that the model was sent in its last request, but the system prompt and the tools. */
  conversation: string;
  /** The host's own stream of events, which holds what the user was shown. */
  output: string;
}

export async function driveClaude(cwd: string, prompt: string, script: Script, args: string[] = []): Promise<Session> {
  if (!claudeBin) throw new Error('Claude Code is not installed. `npm test` installs it.');
  const model = await startModel(script);
  const { HOME, TMPDIR, GIT_CONFIG_NOSYSTEM } = process.env;
  const PATH = [dirname(process.execPath), '/usr/local/bin', '/usr/bin', '/bin'].join(':');
  // Permissions cannot be skipped as root, so the tools are allowed by name.
  const permissions = ['--permission-mode', 'acceptEdits', '--allowedTools', 'Bash,Agent,mcp__keelson'];
  const child = spawn(
    claudeBin,
    ['-p', prompt, '--output-format', 'stream-json', '--verbose', ...args, ...permissions],
    {
      cwd,
      env: { HOME, TMPDIR, GIT_CONFIG_NOSYSTEM, PATH, ...claudeEnv(model) },
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: 110_000,
    },
  );
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text));
  await new Promise((closed) => child.on('close', closed));
  model.close();

  const messages = model.requests.at(-1)?.messages ?? [];
  const results = messages
    .flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .filter(({ type }) => type === 'tool_result')
    .map(({ content, is_error }) => ({
      text: typeof content === 'string' ? content : content.map(({ text }: { text?: string }) => text).join('\n'),
      failed: is_error === true,
    }));
  const id = /"session_id":"([^"]+)"/.exec(output)?.[1] ?? '';
  return { id, requests: model.requests, results, conversation: JSON.stringify(messages), output };
}
