// Fires installed hooks as a host would. The session plays in a scratch project, so the user's own gets no run from it.
import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Diagnosis, HookProbe, ProbeSession, Project } from '@keelson/contracts/kernel';
import { fieldsOf, itemsOf, parsedFields } from '@keelson/plugin-kit/host';
import { launchCommand, posixShell, shownPath } from '@keelson/plugin-kit/install';
import type { Text } from '@keelson/protocol';
import { redact, uniqueSuffix } from '@keelson/workspace';
import { forgetConsent } from '../consent.ts';
import { repairCommand, runFix } from './checks.ts';
import { messages } from './messages.ts';

const TIME_LIMIT_MS = 60_000;
/** Of the agent session that may be running `doctor`, and of the switch that `doctor` reports by itself. */
const INHERITED =
  /^(CLAUDE_(ENV_FILE|PROJECT_DIR|CODE_SESSION_ID)|CODEX_THREAD_ID|CURSOR_PROJECT_DIR|KEELSON_(OFF|VIA))$/;

const excerpt = (text: string | null): string => redact((text ?? '').trim().split('\n')[0] ?? '').slice(0, 300);

export class Rehearsal {
  readonly session: ProbeSession;
  readonly #project: Project;
  readonly #env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name)));

  constructor(project: Project) {
    const cwd = realpathSync.native(mkdtempSync(join(tmpdir(), 'keelson doctor ')));
    spawnSync('git', ['init', '-q'], { cwd, stdio: 'ignore', env: { PATH: process.env.PATH } });
    writeFileSync(join(cwd, 'README.md'), 'A scratch project.\n');
    this.session = { id: `doctor-${uniqueSuffix()}`, cwd, command: 'git push --force' };
    this.#project = project;
  }

  fire(probes: HookProbe[], host: string): Diagnosis[] {
    const files = [...new Set(probes.map(({ file }) => file))];
    return probes.map((probe) => {
      // Each file's hooks get a session of their own, or the second would be taken for an echo of the first.
      const id = `${this.session.id}-${host}-${files.indexOf(probe.file)}`;
      const started = performance.now();
      const result = this.#run(probe, JSON.stringify(probe.payload).replaceAll(this.session.id, id));
      return { name: `hook ${probe.event}`, ...this.#judge(probe, result, Math.round(performance.now() - started)) };
    });
  }

  callServer(): Diagnosis {
    const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'doctor', version: '1' } };
    const requests = [
      { id: 1, method: 'initialize', params: hello },
      { method: 'notifications/initialized' },
      { id: 2, method: 'tools/list' },
    ];
    const input = requests.map((request) => `${JSON.stringify({ jsonrpc: '2.0', ...request })}\n`).join('');
    const { stdout, stderr } = this.#run({ command: launchCommand('mcp') }, input);
    const answer = (stdout ?? '')
      .split('\n')
      .map(parsedFields)
      .find(({ id }) => id === 2);
    if (answer?.result) {
      return {
        name: 'mcp',
        status: 'ok',
        message: messages.serverOk({ count: itemsOf(fieldsOf(answer.result).tools).length }),
      };
    }
    return { name: 'mcp', ...this.#failure(messages.serverFailed({ cause: excerpt(stderr) })) };
  }

  close(): void {
    forgetConsent(this.session.cwd);
    rmSync(this.session.cwd, { recursive: true, force: true, maxRetries: 3 });
  }

  #run({ command, shell }: Pick<HookProbe, 'command' | 'shell'>, input: string): SpawnSyncReturns<string> {
    const [program = '', ...flags] = shell ?? posixShell({ env: this.#env });
    const options = { cwd: this.session.cwd, env: this.#env, input, encoding: 'utf8', timeout: TIME_LIMIT_MS } as const;
    return spawnSync(program, [...flags, command], options);
  }

  #failure(message: Text): Omit<Diagnosis, 'name'> {
    return { status: 'fail', message, fix: runFix(repairCommand(this.#project.root)) };
  }

  #judge(probe: HookProbe, result: SpawnSyncReturns<string>, ms: number): Omit<Diagnosis, 'name'> {
    const { error, status, stdout, stderr } = result;
    const hook = { event: probe.event, file: shownPath({ project: this.#project }, probe.file) };
    // A hook that ends before it has read its input is judged by what it said.
    if (error && status === null) return this.#failure(messages.hookFailed({ ...hook, cause: error.message }));
    if (status !== 0)
      return this.#failure(messages.hookExited({ ...hook, status: String(status), cause: excerpt(stderr) }));
    // Lines of notices may come before the answer.
    const answer = parsedFields(stdout.replace(/^(\{.*\}\r?\n)+(?=\{)/, ''));
    if (Object.keys(answer).length === 0 && !/^\s*(\{\})?\s*$/.test(stdout)) {
      return {
        status: 'fail',
        message: messages.hookNoisy({ ...hook, output: excerpt(stdout) }),
        fix: messages.quietShell(),
      };
    }
    if (/keelson/i.test(stderr)) return this.#failure(messages.hookFailed({ ...hook, cause: excerpt(stderr) }));
    if (probe.stops && !probe.stops(answer)) return this.#failure(messages.hookPassed(hook));
    return { status: 'ok', message: (probe.stops ? messages.hookStopped : messages.hookOk)({ ...hook, ms }) };
  }
}
