// Drives the real Codex, in the test's scratch home and its default sandbox, against a scripted model.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { installedCodex } from '../scripts/hosts.mjs';
import { type Model, type Script, startModel } from './model.ts';
import { type Chooser, converse, type Line, labelsOf, runHost, type Session, sessionOf } from './session.ts';

/** Undefined until `npm test` has installed it. Tests that need it skip visibly: `test.skipIf(!codexBin)`. */
export const codexBin: string | undefined = installedCodex();

/** All that a Codex needs, as lines of `config.toml` or values of `-c`, to talk to this model and to nothing else. */
export const codexSettings = (model: Pick<Model, 'url'>): string[] => [
  'model="gpt-5.5"',
  'model_provider="scripted"',
  `model_providers.scripted={name="scripted",base_url="${model.url}/v1",wire_api="responses"}`,
  'features.plugins=false',
  'analytics.enabled=false',
  'check_for_update_on_startup=false',
];

/** Also stands for the user's trust in the project. */
function codexFlags(model: Pick<Model, 'url'>, cwd: string): string[] {
  mkdirSync(join(process.env.HOME ?? '', '.codex'), { recursive: true });
  const trust = `projects={${JSON.stringify(cwd)}={trust_level="trusted"}}`;
  return [...codexSettings(model), trust].flatMap((setting) => ['-c', setting]);
}

/** `args` come just before the prompt: `['resume', id]` goes on with a session. `wrapper` comes before the program. */
export async function driveCodex(
  cwd: string,
  prompt: string,
  script: Script,
  args: string[] = [],
  wrapper: string[] = [],
): Promise<Session> {
  if (!codexBin) throw new Error('Codex is not installed. `npm test` installs it.');
  const model = await startModel(script);
  const exec = ['exec', '--json', '--dangerously-bypass-hook-trust', '-s', 'workspace-write'];
  const output = await runHost([...wrapper, codexBin, ...exec, ...codexFlags(model, cwd), ...args, prompt], cwd, {});
  model.close();
  return sessionOf(/"thread_id":"([^"]+)"/.exec(output)?.[1] ?? '', model, output);
}

/** With a user present, through the server behind Codex's editors. They trust the hooks, and answer each dialog. */
export async function attendCodex(cwd: string, prompt: string, script: Script, choose: Chooser): Promise<Session> {
  const model = await startModel(script);
  const dialogs = ['-c', 'features.default_mode_request_user_input=true'];
  const command = [codexBin ?? '', 'app-server', ...codexFlags(model, cwd), ...dialogs];
  const call = (method: string, params: object): Line => ({ id: method, method, params });
  const trust = ({ key, currentHash }: Line) => [key, { trusted_hash: currentHash }];
  let id = '';
  /** By the request whose result has come: the next one. */
  const steps: Record<string, (result: Line) => Line> = {
    initialize: () => call('hooks/list', { cwds: [cwd] }),
    'hooks/list': ({ data }) => {
      const value = Object.fromEntries(data[0].hooks.map(trust));
      return call('config/value/write', { keyPath: 'hooks.state', value, mergeStrategy: 'upsert' });
    },
    'config/value/write': () => call('thread/start', { cwd, sandbox: 'workspace-write' }),
    'thread/start': ({ thread }) => {
      id = thread.id;
      return call('turn/start', { threadId: id, input: [{ type: 'text', text: prompt }] });
    },
  };
  const opening = call('initialize', {
    clientInfo: { name: 'test', version: '1' },
    capabilities: { experimentalApi: true },
  });
  const output = await converse(command, cwd, {}, opening, (line, say) => {
    const next = line.result && steps[line.id]?.(line.result);
    if (next) say(next);
    if (line.method === 'item/tool/requestUserInput') {
      const answers = line.params.questions.map((asked: Line) => [asked.id, { answers: [choose(labelsOf(asked))] }]);
      say({ id: line.id, result: { answers: Object.fromEntries(answers) } });
    }
    return line.method === 'turn/completed' || line.error !== undefined;
  });
  model.close();
  return sessionOf(id, model, output);
}
