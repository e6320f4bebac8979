// The plugin as `init` writes it, loaded with a stand-in for OpenClaw's API. The slow tests run it in the real one.
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { read, scratchFolder } from '#rig/scratch.ts';
import { pluginFiles } from './bridge.ts';
import { translate } from './translate.ts';

let loads = 0;

/** `script` stands for the launcher. What it was sent is in `sent()`. */
async function loaded(script: string | undefined) {
  const home = scratchFolder(script ? { keelson: `#!/bin/sh\n(cat; echo) >> "$0.sent"\n${script}` } : {}, "it's ");
  if (script) chmodSync(join(home, 'keelson'), 0o755);
  const folder = scratchFolder(pluginFiles(join(home, 'keelson')));
  const [hooks, log] = [{}, []];
  const plugin = (await import(pathToFileURL(join(folder, 'index.js')).href)).default;
  plugin.register({ on: (name, handler) => (hooks[name] = handler), logger: { warn: (line) => log.push(line) } });
  const context = { sessionKey: `agent:main:${++loads}`, workspaceDir: home, trigger: 'user' };
  const sent = () =>
    read(home, 'keelson.sent')
      .trim()
      .split('\n')
      .map((line) => translate(JSON.parse(line)));
  return {
    fire: (name, event, more?) => hooks[name](event, { ...context, ...more }),
    log,
    sent,
    key: context.sessionKey,
  };
}

const call = { toolName: 'exec', params: { command: 'ls' }, toolCallId: '1' };
const onPosix = test.skipIf(process.platform === 'win32');

onPosix.for([
  ['crashes', 'exit 7', 1],
  ['prints no JSON', 'echo oops', 1],
  ['is uninstalled', undefined, 0],
])('a call goes on when Keelson %s', async ([, script, warnings]) => {
  const { fire, log } = await loaded(script);
  expect(await fire('before_tool_call', call)).toBeUndefined();
  expect(log).toHaveLength(warnings);
});

onPosix("a turn's closing notice goes out once, with its final reply", async () => {
  const { fire, key } = await loaded(`echo '{"notices":["Unverified."]}'`);
  await fire('before_agent_finalize', { lastAssistantMessage: 'Done.' });
  const send = (kind) => fire('reply_payload_sending', { payload: { text: 'Done.' }, kind, sessionKey: key });
  expect(['block', 'final', 'final'].map((kind) => send(kind)?.payload.text)).toEqual([
    undefined,
    'Done.\n\nUnverified.',
    undefined,
  ]);
});

onPosix("only a person's message is a prompt, and a stop waits for a subagent", async () => {
  const { fire, sent, key } = await loaded('true');
  const child = `${key}:subagent:1`;
  await fire('before_prompt_build', { prompt: 'keelson off' }, { trigger: 'heartbeat' });
  await fire('before_prompt_build', { prompt: 'keelson off' }, { inputProvenance: { kind: 'inter_session' } });
  await fire('subagent_spawned', { childSessionKey: child }, { requesterSessionKey: key });
  await fire('before_prompt_build', { prompt: 'keelson off' }, { sessionKey: child });
  await fire('before_agent_finalize', {});
  await fire('subagent_ended', { targetSessionKey: child });
  await fire('before_agent_finalize', {});
  expect(sent().filter((action) => action && action.type !== 'session.start')).toMatchObject([
    { type: 'stop', session: key, backgroundWork: true },
    { type: 'stop', session: key, backgroundWork: false },
  ]);
});
