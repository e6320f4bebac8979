// Traces, from the built plugin to an OTLP receiver on loopback.
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { claudeBin, driveClaude } from '#rig/claude.ts';
import { exampleRepo, FIXED_SPLIT, hookSession, keelson, startKeelson } from '#rig/keelson.ts';
import { read, scratchFolder, write } from '#rig/scratch.ts';

const PATIENCE = { timeout: 60_000, interval: 100 };
vi.setConfig({ testTimeout: 180_000 });

async function receiver({ hangs = false } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    requests.push({ url: request.url, headers: request.headers, body });
    if (!hangs) response.end();
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => server.close().closeAllConnections());
  const spans = () => requests.flatMap(({ body }) => JSON.parse(body).resourceSpans[0].scopeSpans[0].spans);
  return { requests, spans, endpoint: `http://127.0.0.1:${server.address().port}` };
}

function project(variables, home = scratchFolder()) {
  const [root, env] = [exampleRepo(), { KEELSON_HOME: home, ...variables }];
  expect(keelson(root, ['plugin', 'add', 'telemetry'], { env })).toMatchObject({ status: 0, stderr: '' });
  const file = join(home, 'telemetry-last.json');
  /** How the sender ended, once it is gone. */
  async function ended() {
    const last = await vi.waitFor(() => JSON.parse(readFileSync(file, 'utf8')), PATIENCE);
    // Where nothing reaps orphans, one that has ended stays as a zombie.
    const stat = `/proc/${last.pid}/stat`;
    await vi.waitFor(() => expect(existsSync(stat) ? readFileSync(stat, 'utf8') : ') Z').toContain(') Z'), PATIENCE);
    return last;
  }
  return { root, env, ended, file };
}

test('a run arrives as nested spans, with no prompt, path or command', async () => {
  const { endpoint, requests, spans } = await receiver();
  const { root, env, ended } = project({
    OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_HEADERS: 'x-team=core',
    OTEL_SERVICE_NAME: 'our-agents',
    TRACEPARENT: `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`,
  });
  const tasks = ['one', 'two'].map((id) => ({
    id,
    subject: 'Private',
    files: [`private-${id}.js`],
    exec: `echo "// private" > private-${id}.js`,
  }));
  const plan = {
    outcome: 'Private',
    criteria: [{ text: 'Private' }],
    files: tasks.map(({ files: [path] }) => ({ path, why: 'Private' })),
    tasks,
  };
  const planFile = join(scratchFolder({ 'plan.json': JSON.stringify(plan) }), 'plan.json');
  const args = ['run', 'A private wish', '--plan', planFile, '--check', 'node private-one.js', '--yes'];
  await startKeelson(root, args, { env }).ended;
  expect(await ended()).toMatchObject({ spans: spans().length, traceId: 'a'.repeat(32) });

  const parentOf = (span) => spans().find(({ spanId }) => spanId === span.parentSpanId);
  const pathOf = (span) => (span ? [...pathOf(parentOf(span)), span.name.replace('keelson.', '')] : []);
  const paths = spans().map((span) => pathOf(span).join(' > '));
  expect(paths.filter((path) => path === 'run > stage Execution > lane > attempt')).toHaveLength(2);
  expect(paths).toContain('run > stage Verification > check');
  expect(new Set(paths.filter((path) => /^run > stage [\w-]+$/.test(path))).size).toBe(8);
  for (const span of spans().filter(parentOf)) {
    expect(BigInt(span.startTimeUnixNano)).toBeGreaterThanOrEqual(BigInt(parentOf(span).startTimeUnixNano));
    expect(BigInt(span.endTimeUnixNano)).toBeLessThanOrEqual(BigInt(parentOf(span).endTimeUnixNano));
  }
  expect(requests).toMatchObject([
    { url: '/v1/traces', headers: { 'x-team': 'core' }, body: expect.stringContaining('our-agents') },
  ]);
  expect(requests[0].body).not.toMatch(/private/i);
});

test('a hook neither loads the SDK nor waits for a collector that hangs, and the sender gives up', async () => {
  const { endpoint, requests } = await receiver({ hangs: true });
  const spy = scratchFolder({
    'resolve.mjs': `import { appendFileSync } from 'node:fs';
      export function resolve(name, context, next) {
        appendFileSync(context.parentURL?.includes('/telemetry/') ? new URL('loaded', import.meta.url) : '/dev/null', process.pid + ' ' + name + '\\n');
        return next(name, context);
      }`,
    'spy.mjs': "import { register } from 'node:module'; register('./resolve.mjs', import.meta.url);",
  });
  const { root, env, ended, file } = project({
    OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
    OTEL_EXPORTER_OTLP_TIMEOUT: '600000',
  });
  const session = hookSession(root, 'one', { ...env, NODE_OPTIONS: `--import ${join(spy, 'spy.mjs')}` });
  session.prompt('What does split do?');
  session.stop('It splits.');
  expect(existsSync(file)).toBe(false);

  const { pid, problem } = await ended();
  expect(problem).toBe('timeout');
  expect(requests[0].headers['content-type']).toBe('application/x-protobuf');
  const inHooks = read(spy, 'loaded')
    .trim()
    .split('\n')
    .filter((line) => !line.startsWith(`${pid} `));
  expect(inHooks.join()).toContain('./launch.js');
  expect(
    inHooks.filter((line) => !/ (node:|@keelson\/workspace\/decode|\.\/(launch|variables)\.js)/.test(line)),
  ).toEqual([]);
  expect(keelson(root, ['telemetry'], { env }).stdout).toContain('did not answer');
});

test('it is off without an endpoint, and when the SDK is disabled', async () => {
  const { endpoint } = await receiver();
  const { root, env } = project({});
  const endpointWith = (more) => keelson(root, ['telemetry', '--json'], { env: { ...env, ...more } }).json.endpoint;
  expect(endpointWith({})).toBeUndefined();
  write(env.KEELSON_HOME, { 'telemetry.env': `\uFEFF# ours\r\nexport OTEL_EXPORTER_OTLP_ENDPOINT="${endpoint}"\r\n` });
  expect(endpointWith({})).toBe(endpoint);
  expect(endpointWith({ OTEL_SDK_DISABLED: 'true' })).toBeUndefined();
  expect(endpointWith({ OTEL_TRACES_EXPORTER: 'none' })).toBeUndefined();
});

test.skipIf(!claudeBin)('in Claude Code, a finished run is sent once, as the turn ends', async () => {
  const { endpoint, spans } = await receiver();
  const home = join(process.env.HOME, '.keelson');
  write(home, { 'telemetry.env': `OTEL_EXPORTER_OTLP_ENDPOINT=${endpoint}\nOTEL_EXPORTER_OTLP_PROTOCOL=http/json\n` });
  const { root, ended } = project({}, home);
  expect(keelson(root, ['init', '--host', 'claude', '--yes']).status).toBe(0);
  const file_path = join(root, 'src/split.js');
  await driveClaude(root, 'Fix the rounding in split', [
    { tool: 'Read', input: { file_path } },
    { tool: 'Write', input: { file_path, content: FIXED_SPLIT } },
    { tool: 'Bash', input: { command: 'keelson finish' } },
    { text: 'Done.' },
  ]);
  await ended();
  expect(
    spans()
      .filter(({ name }) => name === 'keelson.run')
      .map(({ attributes }) => JSON.stringify(attributes)),
  ).toEqual([expect.stringContaining('"verified"')]);
  expect(spans().map(({ name }) => name)).toContain('keelson.check');
});
