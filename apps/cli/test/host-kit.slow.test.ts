// The host kit as a third party uses it: with a plugin of their own, and an agent that Keelson does not know.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ENTRY, keelson } from '#rig/keelson.ts';
import { basicScenarios, exampleProject, sessionOf, startModel } from '../../../packages/host-kit/src/index.ts';

function act(cwd, tool, { path, content, command }) {
  if (tool === 'read') return readFileSync(path, 'utf8');
  if (tool === 'write') return writeFileSync(path, content) ?? 'Written';
  const env = { ...process.env, TOY_SESSION: 'one' };
  const { status, stdout } = spawnSync(command, { cwd, env, shell: true, encoding: 'utf8' });
  return `${status === 0 ? '' : 'Error: '}${stdout}`;
}

async function agent(cwd, text, url, obeys) {
  const hook = (type, fields) =>
    keelson(cwd, ['hook', 'toy'], { input: JSON.stringify({ type, session: 'one', cwd, ...fields }) }).json;
  const messages = [{ role: 'user', content: [text, ...hook('prompt', { text }).context].join('\n') }];
  for (;;) {
    const answer = await fetch(`${url}/chat/completions`, {
      method: 'POST',
      body: JSON.stringify({ messages, tools: [{}] }),
    });
    const { delta } = JSON.parse(/^data: (.*)/.exec(await answer.text())[1]).choices[0];
    messages.push(delta);
    if (delta.content) {
      const { refused } = hook('stop', { reply: delta.content, backgroundWork: false });
      if (!refused || !obeys) return;
      messages.push({ role: 'user', content: refused });
      continue;
    }
    const [{ id, function: made }] = delta.tool_calls;
    const call = { id, tool: made.name, input: JSON.parse(made.arguments) };
    const { refused } = hook('tool.before', call);
    const run = () => [act(cwd, call.tool, call.input), ...hook('tool.after', { ...call, outcome: 'ok' }).context];
    messages.push({ role: 'tool', content: refused && obeys ? `Error: ${refused}` : run().join('\n') });
  }
}

function install(root) {
  cpSync(new URL('fixtures/toy-host.mjs', import.meta.url), join(root, 'toy.mjs'));
  keelson(root, ['plugin', 'add', './toy.mjs', '--yes']);
}

const toy = (obeys) => ({
  command: [process.execPath, ENTRY],
  keelson: ENTRY,
  refusesStops: true,
  project: (prefix) => exampleProject(install, prefix),
  async drive(root, prompt, script) {
    const model = await startModel(script);
    await agent(root, prompt, model.url, obeys).finally(model.close);
    return sessionOf('one', model, '', /^Error/);
  },
  shell: (command) => ({ tool: 'shell', input: { command } }),
  read: (root, path) => ({ tool: 'read', input: { path: join(root, path) } }),
  write: (root, path, content) => ({ tool: 'write', input: { path: join(root, path), content } }),
});

basicScenarios(test, toy(true));

test('a host that ignores a refusal fails', async () => {
  const scenarios = new Map();
  basicScenarios((name, run) => scenarios.set(name, run), toy(false));
  await expect(scenarios.get('a fourth file is refused until there is a plan')()).rejects.toThrow('The calls ended so');
});
