// What research and telemetry add to a hook, as medians of interleaved rounds. Build the telemetry plugin first.
//   node tooling/bench/research.mjs [ROUNDS]
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ROOT } from '../scripts/tools.mjs';
import { median } from './samples.mjs';

const rounds = Number(process.argv[2] ?? 15);
const scratch = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
// A collector that never answers.
const collector = createServer(() => {});
await new Promise((listening) => collector.listen(0, '127.0.0.1', listening));
const env = {
  HOME: scratch,
  PATH: process.env.PATH,
  OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}`,
  OTEL_EXPORTER_OTLP_TIMEOUT: '500',
};
let calls = 0;

function project(name, plugins = {}) {
  const cwd = join(scratch, name);
  mkdirSync(join(cwd, '.keelson'), { recursive: true });
  writeFileSync(join(cwd, '.keelson/config.jsonc'), JSON.stringify({ plugins }));
  spawnSync('git', ['init', '-q'], { cwd, env });
  const keelson = (args, input) => {
    const started = performance.now();
    const { status, stderr } = spawnSync(process.execPath, [join(ROOT, 'apps/cli/dist/keelson.cjs'), ...args], {
      cwd,
      env,
      input,
    });
    if (status !== 0) throw new Error(String(stderr));
    return performance.now() - started;
  };
  if (plugins.telemetry) keelson(['plugin', 'add', 'telemetry']);
  return (hook_event_name, fields) =>
    keelson(['hook', 'claude'], JSON.stringify({ session_id: 'bench', cwd, hook_event_name, ...fields }));
}

function afterRead(hook, prompt) {
  hook('UserPromptSubmit', { prompt });
  return () =>
    hook('PostToolUse', { tool_name: 'Read', tool_use_id: `call_${++calls}`, tool_input: { file_path: 'a.js' } });
}

const stop = (hook) => () => {
  hook('UserPromptSubmit', { prompt: `What does step ${++calls} do?` });
  return hook('Stop', { last_assistant_message: 'It adds.' });
};

const cases = {
  'after a read, research off': afterRead(project('off', { research: false }), 'What does it do?'),
  'after a read, research idle': afterRead(project('idle', { research: true }), 'What does it do?'),
  'after a read, research watching': afterRead(project('watching', { research: true }), 'Research the pricing of Acme'),
  'stop, no telemetry': stop(project('plain')),
  'stop, dead collector': stop(project('traced', { telemetry: true })),
};
const times = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
for (let round = -2; round < rounds; round++) {
  for (const [name, measure] of Object.entries(cases)) {
    const took = measure();
    if (round >= 0) times[name].push(took);
  }
  // Lets the sender end, so that it takes no core from the next round.
  await setTimeout(1_500);
}
for (const [name, samples] of Object.entries(times)) console.log(`${name}: ${median(samples).toFixed(1)} ms`);
collector.close().closeAllConnections();
rmSync(scratch, { recursive: true, force: true });
