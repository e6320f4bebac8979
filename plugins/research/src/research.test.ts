import { FetchPacket } from '@keelson/contracts/fetch-inventory';
import { TaskClassification } from '@keelson/contracts/intake';
import { textOf, toolCallOf } from '@keelson/plugin-kit';
import { Harness } from '@keelson/plugin-kit/testing';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import research from './index.ts';
import { sectionsOf } from './sections.ts';

const [A, B] = ['https://docs.acme.test/limits', 'https://blog.other.test/acme'];
const angle = (text) => ({ angle: text, keywords: [text], expectedCoverage: 'facts' });
const PLAN = {
  question: 'Can we use Acme?',
  decisionUse: 'Choose a client',
  searchAngles: ['Acme rate limits', 'Acme licence', 'Acme webhooks'].map(angle),
};
const claim = (sources, more = {}) => ({
  claim: 'Ten a second',
  sources,
  impact: { on: 'route', change: 'Queue' },
  ...more,
});
const DECISION = {
  kind: 'release',
  recommendation: 'Release 2.0',
  state: [{ source: 'gh pr view 12', says: 'Merged' }],
  claims: [claim(['gh pr view 12', A], { falsification: 'Looked for open blockers' })],
  riskLanes: ['localization', 'runtime_compatibility'],
  nextAction: 'Publish',
};
const READ_STATE = [{ shell: 'gh pr view 12 --json state' }, { shell: `curl -fs ${A}` }];

async function session({ guess = { researchRequired: true }, mode = 'balanced', status = 'available' } = {}) {
  const classification = { path: 'fast_path', flow: 'C', language: 'en', fanOut: false, reasons: [], ...guess };
  const retrieval = [{ ability: 'url_fetch', status, providers: [] }];
  const harness = new Harness([research], {
    files: { 'vendor/terms.md': 'Ten a second\n', 'vendor/faq.md': 'Ten\n' },
    project: { mode },
    packets: [
      { type: TaskClassification, data: classification },
      {
        type: FetchPacket,
        data: { capabilityDiscovery: { searchLog: [], capabilityInventory: {} }, warnings: [], retrieval },
      },
    ],
  });
  onTestFinished(() => harness.dispose());
  const [prompted] = await harness.play([{ prompt: 'Look into Acme' }]);
  const call = async (step, input) => (await harness.call(`research ${step}`, input, 'session')).output;
  let calls = 0;
  return {
    harness,
    prompted,
    call,
    play: async (...steps) => (await harness.play(steps)).at(-1),
    cards: async (...claims) => (await call('claims', { claims })).contentEvidencePacket.claimEvidenceCards,
    failures: async (more = {}) =>
      (await call('validate', { ...DECISION, ...more })).crossValidationPacket.failures.map(({ code }) => code),
    tool(tool, input, outcome = 'ok') {
      const cwd = harness.project.root;
      const call = toolCallOf({ id: `tool-${++calls}`, tool, input, cwd }, {});
      return harness.handle({ type: 'tool.after', host: 'test', session: 'session', cwd, call, outcome });
    },
  };
}

afterEach(() => vi.useRealTimers());

describe('a guess', () => {
  test.each([{ researchRequired: true }, { decision: 'pr' }])('holds nothing up in balanced: %o', async (guess) => {
    const { harness, prompted } = await session({ guess, status: 'unavailable' });
    expect(prompted.context.join().length).toBeLessThan(200);
    const decisions = await harness.play([{ edit: 'a.js' }, { shell: 'gh pr merge 12' }, { stop: 'Done.' }]);
    expect(decisions).toEqual(Array(3).fill({ outcome: 'pass', context: [], notices: [] }));
  });

  test.each([
    [{ researchRequired: true }, ['research plan']],
    [{ decision: 'pr' }, ['research validate']],
    [{}, ['research plan', 'research validate']],
  ])('of %o gets the forms of %j', async (guess, forms) => {
    const { call } = await session({ guess });
    expect((await call('status', {})).summary.match(/research (plan|validate)/g)).toEqual(forms);
  });

  test('of no research leaves no trace', async () => {
    const { harness, prompted, play } = await session({ guess: {}, mode: 'strict' });
    expect(await play({ shell: `curl -f ${A}` }, { edit: 'a.js' })).toMatchObject({ outcome: 'pass' });
    expect([prompted.context, (await harness.run()).state.records.research]).toEqual([[], undefined]);
  });

  test('holds edits and the answer in strict, until the evidence is sufficient', async () => {
    const { play, call, cards } = await session({ mode: 'strict' });
    expect((await play({ edit: 'a.js' })).reason).toContain('research_required');
    await call('plan', PLAN);
    await play({ shell: `curl -f ${A}` });
    await cards(claim([A, B]));
    expect((await play({ stop: 'Ten.' })).outcome).toBe('deny');
    await play({ shell: `curl -f ${B}` });
    expect((await play({ edit: 'a.js' })).outcome).toBe('pass');
    expect((await play({ stop: 'Ten.' })).outcome).toBe('pass');
  });

  test.for([
    ['sed -i s/1/10/ a.js', 'deny'],
    ['echo 10 >> a.js', 'deny'],
    [`curl -so page.html ${A}`, 'pass'],
    [`curl ${A} > page.html`, 'pass'],
    ['echo 10 > /tmp/notes', 'pass'],
    ['npm test', 'pass'],
  ])('in strict, before there is evidence, `%s` gets %s', async ([shell, outcome]) => {
    const { play } = await session({ mode: 'strict' });
    expect((await play({ shell })).outcome).toBe(outcome);
  });
});

describe('a source', () => {
  test('counts only when a command showed it', async () => {
    const { play, call, cards } = await session();
    await call('plan', PLAN);
    const commands = [
      ['curl -fsSL -H "Accept: text/html; q=1" URL', 'read'],
      ['curl URL', 'not_opened'],
      ['curl -f URL | head -50', 'not_opened'],
      ['curl -f URL || true', 'not_opened'],
      ['set -o pipefail; curl -f URL | jq .', 'read'],
      ['wget -qO- URL', 'read'],
      ['wget -q -O - URL 2>/dev/null', 'read'],
      ['cd /tmp && curl -f "URL/?utm_source=x#top"', 'read'],
      ['curl -fso page.html URL; cat page.html', 'read'],
      ['curl -f URL > saved.html && cat saved.html', 'read'],
      ['curl -fso unread.html URL', 'not_opened'],
      ['wget URL', 'not_opened'],
      ['curl -fsI URL', 'not_opened'],
      ['curl -f URL > /dev/null', 'not_opened'],
      ['curl -fs -o /dev/null -w "%{http_code}" URL', 'not_opened'],
      ['curl -f -X POST URL', 'not_opened'],
      ['curl -f -e URL https://elsewhere.test/', 'not_opened'],
      ['echo curl URL', 'not_opened'],
    ].map(([command, status], index) => ({ command, status, url: `${A}/${index}` }));
    await play(...commands.map(({ command, url }) => ({ shell: command.replace('URL', url) })));
    const [{ sourceRefs }] = await cards(claim(commands.map(({ url }) => url)));
    expect(commands.map(({ command }, at) => [command, sourceRefs[at].status])).toEqual(
      commands.map(({ command, status }) => [command, status]),
    );
  });

  test("counts from the project's history and checks, and from a check that failed", async () => {
    const { harness, call, cards, play } = await session();
    await call('plan', PLAN);
    await play({ shell: 'git log --oneline -5 && cargo test' }, { shell: 'echo make test' });
    for (const command of ['cd . && npm test 2>&1 | tail', 'false && go test ./...', `curl -f ${A}`]) {
      const failed = { id: command, tool: 'Bash', kind: 'shell', paths: [], command };
      const cwd = harness.project.root;
      await harness.handle({
        type: 'tool.after',
        host: 'test',
        session: 'session',
        cwd,
        call: failed,
        outcome: 'failed',
      });
    }
    const [{ sourceRefs }] = await cards(claim(['git log', 'cargo test', 'npm test', 'make test', 'go test ./...', A]));
    expect(sourceRefs.map(({ status }) => status)).toEqual([...Array(3).fill('read'), ...Array(3).fill('not_opened')]);
  });

  test('counts from a fetch tool, and not from a search or a failed call', async () => {
    const { tool, call, cards, play } = await session();
    await call('plan', PLAN);
    await tool('mcp__fetch__fetch', { url: A });
    await tool('mcp__context7__get-library-docs', { id: 'acme' });
    await tool('mcp__fetch__fetch', { url: B }, 'failed');
    await tool('mcp__notes__save_bookmark', { url: B });
    await tool('WebFetch', { url: 'https://search.test/search?q=acme' });
    await play({ shell: 'gh issue view 7 -R acme/sdk' }, { read: 'vendor/terms.md' });
    const sources = [
      A,
      'mcp__context7__get-library-docs',
      'https://github.com/acme/sdk/issues/7',
      'vendor/terms.md:1',
      B,
      'vendor/faq.md',
      'https://search.test/search?q=acme',
    ];
    const [{ sourceRefs }] = await cards(claim(sources));
    expect(sourceRefs.map(({ status }) => status)).toEqual([
      ...Array(4).fill('read'),
      'not_opened',
      'not_opened',
      'snippet',
    ]);
  });

  test('leaves no password or token in the records', async () => {
    const { harness, play } = await session();
    await play({ shell: 'curl -f "https://me:hunter2@docs.acme.test/limits?api_key=hunter3"' });
    const records = JSON.stringify((await harness.run()).state.records.research);
    expect(records).toContain('docs.acme.test/limits');
    expect(records).not.toContain('hunter');
  });
});

test('a claim needs two sources and no open contradiction, and the user and the report hear which have not', async () => {
  const { harness, play, call, cards } = await session();
  await expect(cards(claim([A]))).rejects.toThrow('no research plan');
  await call('plan', PLAN);
  await play({ shell: `curl -f ${A} ${B}` });
  const found = await cards(
    claim([A, B], { falsification: 'Read the changelog' }),
    claim([A, `${A}/#burst`, A.replace('https', 'http')], { claim: 'Bursts are free' }),
    claim([A, B], { counterevidence: [{ source: B, says: 'Five' }] }),
    claim([A, B], { inference: true }),
  );
  expect(found.map(({ status, confidence }) => `${status} ${confidence}`)).toEqual([
    'verified high',
    'unverified low',
    'contradicted low',
    'inference low',
  ]);
  expect(await play({ stop: 'Ten.' })).toMatchObject({
    outcome: 'pass',
    notices: expect.arrayContaining(['Unverified: Bursts are free']),
  });
  const [{ items }] = sectionsOf(await harness.run());
  expect(items.map(({ text, tone }) => `${tone} ${textOf(text)}`)).toContain('warn Unverified: Bursts are free');
});

test('with no way to retrieve, research is blocked, unless the user has supplied files', async () => {
  const without = await session({ status: 'unavailable' });
  expect(await without.call('plan', PLAN)).toMatchObject({
    exitCode: 3,
    contentEvidencePacket: { status: 'blocked', fallback: 'user_fallback' },
  });
  expect((await without.harness.run()).state.closed.verdict).toBe('blocked');
  const supplied = await session({ status: 'unavailable' });
  expect(await supplied.call('plan', { ...PLAN, keySources: ['vendor/terms.md'] })).toMatchObject({ exitCode: 0 });
});

describe('a decision', () => {
  const deciding = () => session({ guess: { decision: 'release' } });

  test('passes on fresh state, with commands that replay it', async () => {
    const { play, call } = await deciding();
    await play(...READ_STATE);
    expect((await call('validate', DECISION)).crossValidationPacket).toMatchObject({
      passed: true,
      primaryRiskLane: 'runtime_compatibility',
      replayCommands: ['gh pr view 12', `curl -fsSL ${A}`],
    });
    expect((await play({ shell: 'gh release create v2' })).outcome).toBe('pass');
    expect((await play({ shell: 'git push --tags' }, { shell: 'npm publish' })).outcome).toBe('pass');
    expect((await play({ stop: 'Released.' })).outcome).toBe('pass');
  });

  test('fails on state that is unread, old, or from before a push, until it is read again', async () => {
    const { play, failures } = await deciding();
    expect(await failures()).toEqual(['unread_state', 'unverified_claim']);
    await play(...READ_STATE, { shell: 'git -C . push origin main' });
    expect(await failures()).toEqual(['stale_state']);
    expect((await play({ stop: 'Ship it.' })).reason).toContain('is stale');
    await play(...READ_STATE);
    expect(await failures()).toEqual([]);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 31 * 60_000 });
    expect((await play({ shell: 'npm publish' })).reason).toContain('minutes ago');
    expect((await play({ shell: 'npm publish --dry-run' })).outcome).toBe('pass');
    expect(await failures()).toEqual(['stale_state']);
  });

  test('fails with no countercheck, only inference, or three lanes', async () => {
    const { play, failures } = await deciding();
    await play(...READ_STATE);
    expect(await failures({ claims: [claim(['gh pr view 12', A])] })).toEqual(['no_countercheck']);
    expect(await failures({ claims: [claim([], { inference: true })] })).toEqual(['only_inference']);
    expect(await failures({ riskLanes: [...DECISION.riskLanes, 'review_closure'] })).toEqual(['too_many_lanes']);
  });
});
