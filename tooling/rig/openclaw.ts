// Drives the real OpenClaw for one turn, in the test's scratch home, against a scripted model.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { installedOpenClaw, installOpenClaw } from '../scripts/hosts.mjs';
import { type Script, startModel } from './model.ts';
import { write } from './scratch.ts';
import { runHost, type Session, sessionOf } from './session.ts';

/** Installs it on first use, which takes about a minute. Undefined where that fails. */
export function openClaw(): { node: string; entry: string } | undefined {
  installOpenClaw();
  return installedOpenClaw();
}

/** The user's own config stays as `init` left it: this one includes it, and adds the model and the workspace. */
function configFor(url: string, workspace: string): string {
  const model = { id: 'scripted', name: 'scripted', contextWindow: 200_000, maxTokens: 8_000 };
  return JSON.stringify({
    $include: './openclaw.json',
    models: {
      mode: 'replace',
      providers: { scripted: { baseUrl: url, apiKey: 'scripted', api: 'anthropic-messages', models: [model] } },
    },
    agents: { defaults: { workspace, skipBootstrap: true, model: { primary: 'scripted/scripted' } } },
    update: { checkOnStart: false },
  });
}

export async function driveOpenClaw(cwd: string, prompt: string, script: Script, id = randomUUID()): Promise<Session> {
  const host = openClaw();
  if (!host) throw new Error('OpenClaw could not be installed.');
  const model = await startModel(script);
  const folder = join(process.env.HOME ?? '', '.openclaw');
  write(folder, { [`${id}.json`]: configFor(model.url, cwd) });
  const command = [host.node, host.entry, 'agent', '--local', '--json', '--session-id', id, '--message', prompt];
  const output = await runHost(command, cwd, { OPENCLAW_CONFIG_PATH: join(folder, `${id}.json`), DO_NOT_TRACK: '1' });
  model.close();
  return sessionOf(id, model, output);
}
