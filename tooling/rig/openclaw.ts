// Drives a real OpenClaw gateway on loopback, in the test's scratch home, against a scripted model. It takes half a
// minute to start, so one gateway, with one workspace, serves a whole test file.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { installedOpenClaw, installOpenClaw } from '../scripts/hosts.mjs';
import { type ModelRequest, playing, type Script, startModel } from './model.ts';
import { write } from './scratch.ts';
import { hostEnv, runHost, type Session, sessionOf } from './session.ts';

export interface Gateway {
  /** One turn. Give an earlier session's `id` to go on with it. */
  drive(prompt: string, script: Script, id?: string): Promise<Session>;
  /** Runs `openclaw` with these arguments against this gateway, and returns what it printed. */
  command(cwd: string, args: string[]): Promise<string>;
  close(): Promise<void>;
}

const OFFLINE = { DO_NOT_TRACK: '1', OPENCLAW_DISABLE_BONJOUR: '1', OPENCLAW_NO_AUTO_UPDATE: '1' };
const LEAN = { OPENCLAW_NO_RESPAWN: '1', OPENCLAW_SKIP_CHANNELS: '1', OPENCLAW_SKIP_CRON: '1' };

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** The user's own config stays as `init` left it: this one includes it. */
const configFor = (url: string, port: number, token: string, workspace: string) => ({
  $include: './openclaw.json',
  gateway: {
    ...{ mode: 'local', bind: 'loopback', port, auth: { mode: 'token', token } },
    controlUi: { enabled: false },
    http: { endpoints: { chatCompletions: { enabled: true } } },
  },
  models: {
    mode: 'replace',
    catalogRefresh: { enabled: false },
    providers: {
      scripted: {
        ...{ baseUrl: url, apiKey: 'scripted', api: 'anthropic-messages' },
        models: [{ id: 'scripted', name: 'scripted', contextWindow: 200_000, maxTokens: 8_000 }],
      },
    },
  },
  agents: {
    defaults: {
      workspace,
      skills: [],
      skipBootstrap: true,
      model: { primary: 'scripted/scripted' },
      heartbeat: { every: '0m' },
    },
  },
  tools: { profile: 'coding' },
  plugins: { allow: ['keelson'], slots: { memory: 'none' } },
  update: { checkOnStart: false },
});

/** On a busy machine a start can miss one of OpenClaw's own time limits. A service manager would then start it again. */
async function started([node = '', ...args]: string[], cwd: string, env: Record<string, string>, url: string) {
  for (let attempt = 1; ; attempt++) {
    const child = spawn(node, args, { cwd, env: hostEnv(env), stdio: ['ignore', 'pipe', 'pipe'], timeout: 1_800_000 });
    const ended = once(child, 'exit');
    const gateway = { log: '', stop: () => child.kill('SIGKILL') && ended };
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text) => (gateway.log += text));
    while (child.exitCode === null && child.signalCode === null) {
      if ((await fetch(`${url}/readyz`).catch(() => undefined))?.ok) return gateway;
      await setTimeout(250);
    }
    if (attempt === 3) throw new Error(`OpenClaw did not start:\n${gateway.log}`);
  }
}

/** Installs OpenClaw on first use, which takes about a minute. */
export async function startOpenClaw(workspace: string): Promise<Gateway> {
  installOpenClaw();
  const host = installedOpenClaw();
  if (!host) throw new Error('OpenClaw could not be installed.');
  let turn = { play: playing([{ text: 'ok' }]), requests: [] as ModelRequest[] };
  const model = await startModel((request) => turn.play(request, turn.requests), Number.POSITIVE_INFINITY);
  const [port, token, folder] = [await freePort(), randomUUID(), join(process.env.HOME ?? '', '.openclaw')];
  write(folder, { 'test.json': JSON.stringify(configFor(model.url, port, token, workspace)) });
  const env = { OPENCLAW_CONFIG_PATH: join(folder, 'test.json'), ...OFFLINE, ...LEAN };

  const url = `http://127.0.0.1:${port}`;
  const gateway = await started([host.node, host.entry, 'gateway', 'run'], folder, env, url);

  return {
    async drive(prompt, script, id = `agent:main:${randomUUID()}`) {
      turn = { play: playing(script), requests: [] };
      const logged = gateway.log.length;
      const response = await fetch(`${url}/v1/chat/completions`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', 'x-openclaw-session-key': id },
        body: JSON.stringify({ model: 'openclaw', messages: [{ role: 'user', content: prompt }] }),
      });
      const answer = await response.text();
      return sessionOf(id, turn, gateway.log.slice(logged) + answer);
    },
    command: (cwd, args) => runHost([host.node, host.entry, ...args], cwd, env),
    async close() {
      await gateway.stop();
      model.close();
    },
  };
}
