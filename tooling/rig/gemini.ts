// Drives the real Gemini CLI, in the test's scratch home, against a scripted model.
import { geminiEntry } from '../scripts/hosts.mjs';
import { type Script, startModel } from './model.ts';
import { write } from './scratch.ts';
import { runHost, type Session, sessionOf } from './session.ts';

/** It is installed when a test first imports this. */
export const geminiBin: string | undefined = geminiEntry();

/** So that it talks to the scripted model and to nothing else. */
const SETTINGS = {
  security: { auth: { selectedType: 'gemini-api-key' } },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  tools: { useRipgrep: false },
};

export async function driveGemini(
  cwd: string,
  prompt: string,
  script: Script,
  args: string[] = [],
  settings = {},
): Promise<Session> {
  const model = await startModel(script);
  write(process.env.HOME ?? '', { '.gemini/settings.json': JSON.stringify({ ...SETTINGS, ...settings }) });
  const flags = ['--output-format', 'stream-json', '--approval-mode', 'yolo', '--model', 'gemini-2.5-pro', ...args];
  const output = await runHost([process.execPath, geminiBin ?? '', '-p', prompt, ...flags], cwd, {
    GOOGLE_GEMINI_BASE_URL: model.url,
    GEMINI_API_KEY: 'scripted',
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GEMINI_CLI_NO_RELAUNCH: 'true',
  });
  model.close();
  return sessionOf(/"session_id":"([^"]+)"/.exec(output)?.[1] ?? '', model, output);
}
