import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { RunContext } from '@keelson/plugin-kit';
import { endpointIn, outcomeFile, variablesOf } from './variables.ts';

/** `closings` are the times at which the run closed. The child holds no pipe or folder of ours, so nothing waits for it. */
export function sendInBackground(closings: string[], context: RunContext): void {
  const env = variablesOf(context);
  if (!endpointIn(env)) return;
  const sender = fileURLToPath(new URL(`./sender${extname(import.meta.url)}`, import.meta.url));
  const args = [sender, join(context.run.folder, 'log.jsonl'), outcomeFile(context), ...closings];
  spawn(process.execPath, args, { env, cwd: tmpdir(), detached: true, stdio: 'ignore', windowsHide: true })
    .on('error', () => {})
    .unref();
}
