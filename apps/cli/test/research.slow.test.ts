// Research in the real Claude Code, against a documentation server on loopback. Only the model is scripted.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer, type Server } from 'node:https';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { claudeBin, claudeEnv, startModel } from '#rig/claude.ts';
import { exampleRepo, keelson } from '#rig/keelson.ts';
import { scratchFolder } from '#rig/scratch.ts';
import { runHost, sessionOf } from '#rig/session.ts';

const PAGES = {
  '/limits': 'Acme allows ten requests a second.',
  '/changelog': '2.0: the limit is now ten requests a second.',
  '/licence': 'Acme is under the MIT licence.',
  '/blockers': 'No open blockers.',
};
const served = [];
let server: Server;
let docs: string;
let cert: string;

const bash = (command) => ({ tool: 'Bash', input: { command } });
const state = (step, input) => bash(`keelson research ${step} <<'EOF'\n${JSON.stringify(input)}\nEOF`);
const webFetch = (path) => ({ tool: 'WebFetch', input: { url: docs + path, prompt: 'What does it say?' } });
const curl = (path) => bash(`curl -fsS --cacert ${cert} ${docs}${path}`);
const plan = (...angles) =>
  state('plan', {
    question: 'Can we use Acme?',
    decisionUse: 'Whether to queue requests',
    searchAngles: angles.map((angle) => ({ angle, keywords: [angle], expectedCoverage: 'The documented facts' })),
  });
const GOOD_PLAN = plan('Acme rate limits', 'Acme licence', 'Acme webhooks');
const done = { text: 'Done.' };

async function drive(prompt, script, { files = {}, env = {} } = {}) {
  const root = exampleRepo(files);
  expect(keelson(root, ['init', '--host', 'claude', '--yes']).status).toBe(0);
  const model = await startModel(script);
  // Without this setting, WebFetch asks its maker about each domain.
  const flags = ['--settings', '{"skipWebFetchPreflight":true}', '--output-format', 'stream-json', '--verbose'];
  const command = [claudeBin, '-p', prompt, ...flags, '--allowedTools', 'Bash,WebFetch'];
  const output = await runHost(command, root, { ...claudeEnv(model), NODE_EXTRA_CA_CERTS: cert, ...env });
  model.close();
  return { ...sessionOf('', model, output), root, json: (...args) => keelson(root, [...args, '--json']).json };
}

describe.skipIf(!claudeBin)('in Claude Code', () => {
  // WebFetch speaks only HTTPS.
  beforeAll(async () => {
    const folder = scratchFolder();
    const made =
      'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=docs -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', made.split(' '), { cwd: folder, stdio: 'ignore' });
    cert = join(folder, 'cert.pem');
    server = createServer(
      { key: readFileSync(join(folder, 'key.pem')), cert: readFileSync(cert) },
      ({ url }, response) => {
        served.push(url);
        response.writeHead(PAGES[url] ? 200 : 404, { 'content-type': 'text/plain' }).end(PAGES[url]);
      },
    );
    await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
    docs = `https://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => server.close());

  test('a rephrased angle is refused, and only pages that were opened count', async () => {
    const claim = (claim, ...paths) => ({
      claim,
      sources: paths.map((path) => docs + path),
      impact: { on: 'route', change: 'Queue requests' },
    });
    const { results, output, json, root } = await drive('Research whether we can use the Acme API', [
      plan('How fast is Acme?', 'Acme licence', 'Acme performance'),
      GOOD_PLAN,
      [webFetch('/limits'), webFetch('/gone')],
      curl('/changelog'),
      state('claims', {
        claims: [
          claim('Ten a second', '/limits', '/changelog'),
          claim('It is MIT', '/limits', '/licence'),
          claim('It has webhooks', '/limits', '/gone'),
          claim('The limit is new', '/changelog'),
        ],
      }),
      done,
    ]);
    expect(results[0]).toMatchObject({ failed: true, text: expect.stringContaining('Angle 3 rephrases angle 1') });
    expect(served.toSorted()).toEqual(['/changelog', '/gone', '/limits']);
    const cards = json('research', 'status').contentEvidencePacket.claimEvidenceCards;
    expect(cards.map(({ status, reason }) => `${status} ${reason.id}`)).toEqual([
      'verified research.supported',
      'unverified research.not_opened',
      'unverified research.not_opened',
      'unverified research.singleSource',
    ]);
    expect(output).toMatch(/Stop says:[^"]*Unverified: It is MIT/);
    expect(json('status').verdict).toBe('answered');
    expect(keelson(root, ['report']).stdout).toContain('Verified: Ten a second');
  }, 180_000);

  test('with the fetch tools denied and no curl, the run ends blocked', async () => {
    const bin = scratchFolder();
    const programs = ['/usr/bin', dirname(process.execPath)].flatMap((folder) =>
      readdirSync(folder).map((name) => [name, join(folder, name)]),
    );
    for (const [name, path] of new Map(programs)) if (name !== 'curl') symlinkSync(path, join(bin, name));
    const files = { '.claude/settings.json': '{"permissions":{"deny":["WebFetch","WebSearch"]}}' };
    const { results, json } = await drive('Research the pricing of Acme', [GOOD_PLAN, done], {
      files,
      env: { PATH: bin },
    });
    expect(results[0].text).toContain('user_fallback');
    expect(json('status').verdict).toBe('blocked');
  }, 180_000);

  test('a release decision on state from before a push fails, and passes once that is read again', async () => {
    const validate = state('validate', {
      kind: 'release',
      recommendation: 'Release 2.0',
      state: [{ source: `${docs}/blockers`, says: 'None are open' }],
      claims: [
        {
          claim: 'It is ready',
          sources: [`${docs}/blockers`, `${docs}/changelog`],
          falsification: 'Looked for blockers',
        },
      ],
      riskLanes: ['review_closure'],
      nextAction: 'Tag it',
    });
    const remote = scratchFolder();
    execFileSync('git', ['init', '-q', '--bare', remote]);
    const script = [
      curl('/blockers'),
      curl('/changelog'),
      bash(`git push -q ${remote} main`),
      validate,
      done,
      curl('/blockers'),
      validate,
      done,
    ];
    const { results, conversation } = await drive('Should we release 2.0?', script);
    expect(results[3]).toMatchObject({ failed: true, text: expect.stringContaining('is stale') });
    expect(conversation).toContain('The decision fails cross-validation');
    expect(results[5]).toMatchObject({ failed: false, text: expect.stringContaining('Cross-validated: Release 2.0') });
  }, 180_000);
});
