// Drives the real GitHub Copilot CLI, in the test's scratch home, against a scripted model.
import { copilotProgram } from '../scripts/hosts.mjs';
import { type Script, startModel } from './model.ts';
import { runHost, type Session, sessionOf } from './session.ts';

/** It is installed when a test first imports this. */
export const copilotBin: string | undefined = copilotProgram();

export async function driveCopilot(cwd: string, prompt: string, script: Script, args: string[] = []): Promise<Session> {
  const model = await startModel(script);
  const output = await runHost(
    [copilotBin ?? '', '-p', prompt, '--output-format', 'json', '--allow-all-tools', '--allow-all-paths', ...args],
    cwd,
    {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_ALLOW_ALL: 'true',
      COPILOT_PROVIDER_BASE_URL: `${model.url}/v1`,
      COPILOT_MODEL: 'scripted',
    },
  );
  model.close();
  return sessionOf(/"sessionId":"([^"]+)"/.exec(output)?.[1] ?? '', model, output);
}
