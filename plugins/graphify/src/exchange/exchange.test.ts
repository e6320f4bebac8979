import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { Harness } from '@keelson/plugin-kit/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { git } from '#rig/scratch.ts';
import graphify from '../index.ts';

const GRAPH = 'graphify-out/graph.json';
const REPORT = 'graphify-out/GRAPH_REPORT.md';

function project(files) {
  const harness = new Harness([graphify], { files });
  onTestFinished(() => harness.dispose());
  const { root } = harness.project;
  const call = async (name, input) => (await harness.call(`graph ${name}`, input)).output;
  const shown = async (name, input) => (await harness.call(`graph ${name}`, input)).text();
  return { harness, root, call, shown, read: (path) => readFileSync(join(root, path), 'utf8') };
}

describe('ours', () => {
  const group = (name) =>
    [1, 2, 3, 4].map((at) => [
      `${name}/${at}.ts`,
      at === 1
        ? `export function ${name}() {}`
        : `import { ${name} } from './1'; import './2'; function f() { ${name}() }`,
    ]);
  const files = { ...Object.fromEntries([...group('cart'), ...group('user')]), 'README.md': '# Shop\n[a](cart/1.ts)' };

  it('is node-link JSON whose links all end in nodes, and leaves git status clean', async () => {
    const { root, call, read } = project(files);
    const built = await call('build', {});
    const { nodes, links } = JSON.parse(read(GRAPH));
    expect([nodes.length, links.length]).toEqual([built.files + built.symbols, built.edges]);
    expect(nodes).toContainEqual(
      expect.objectContaining({ label: 'cart', file_type: 'code', source_file: 'cart/1.ts', source_location: 'L1' }),
    );
    expect(links).toContainEqual(
      expect.objectContaining({
        source: 'cart/2.ts#f',
        target: 'cart/1.ts#cart',
        relation: 'calls',
        confidence: 'EXTRACTED',
      }),
    );
    expect(nodes.map(({ id }) => id)).toEqual(
      expect.arrayContaining(links.flatMap(({ source, target }) => [source, target])),
    );
    expect(read(REPORT)).toContain('- `cart` at `cart/1.ts:1`, used by 3 files');
    expect(git(root, 'status', '--porcelain')).toBe('');
  });

  it('finds the groups that use each other, and their hubs', async () => {
    const { hubs, communities } = await project(files).call('overview', { limit: 2 });
    expect(communities.map(({ name, size }) => [name, size])).toEqual([
      ['cart (1.ts)', 5],
      ['user (1.ts)', 4],
    ]);
    expect(hubs.map(({ id, users }) => [id, users])).toEqual([
      ['cart/1.ts#cart', 3],
      ['user/1.ts#user', 3],
    ]);
  });

  it('is written again after a change, but a report of another is not', async () => {
    const { harness, call, read } = project({ ...files, [REPORT]: '# Mine' });
    await call('build', {});
    harness.write({ 'tax.ts': '' });
    expect((await call('build', {})).graphJson).toBe('written');
    expect([read(GRAPH).includes('tax.ts'), read(REPORT)]).toEqual([true, '# Mine']);
  });
});

describe("Graphify's", () => {
  const node = (id, label, source_file, source_location = null) => ({
    id,
    label,
    file_type: 'code',
    source_file,
    source_location,
    community: 0,
  });
  const theirs = {
    directed: false,
    nodes: [
      node('auth_digestauth', 'DigestAuth', '/home/build/shop/auth.kt', 'L12'),
      node('auth_digestauth_sign', '.sign()', 'auth.kt', 'L20'),
      node('wire_send', 'send()', 'net\\wire.kt', 'L3'),
      { ...node('paper_nonce', 'Nonce Rotation', 'notes.md'), file_type: 'document' },
    ],
    links: [
      { source: 'auth_digestauth', target: 'auth_digestauth_sign', relation: 'method', confidence: 'EXTRACTED' },
      {
        source: 'wire_send',
        target: 'auth_digestauth_sign',
        _src: 'auth_digestauth_sign',
        _tgt: 'wire_send',
        relation: 'calls',
        confidence: 'INFERRED',
      },
      { source: 'paper_nonce', target: 'auth_digestauth', relation: 'rationale_for', confidence: 'AMBIGUOUS' },
      { source: 'wire_send', target: 'nowhere', relation: 'calls' },
    ],
  };
  const text = JSON.stringify(theirs, null, 2);
  function withGraph(graph = text) {
    const made = project({
      'auth.kt': '',
      'net/wire.kt': '',
      'notes.md': '',
      'own.ts': 'export function mine() {}',
      [GRAPH]: graph,
    });
    const later = new Date(Date.now() + 3_600_000);
    utimesSync(join(made.root, GRAPH), later, later);
    return made;
  }

  it.each([
    ['as written', text],
    ['with a byte-order mark and CRLF', `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['with "edges"', text.replace('"links"', '"edges"').replace('"community": 0', '"community": NaN')],
  ])('answers query, path and explain %s', async (_, graph) => {
    const { call, shown } = withGraph(graph);
    const found = await call('query', { text: 'digest' });
    expect(found).toMatchObject({ source: GRAPH, stale: [] });
    expect([found.files[0], found.nodes[0].label, found.nodes[0].line]).toEqual(['auth.kt', 'DigestAuth', 12]);
    expect(await shown('path', { from: 'DigestAuth', to: 'send' })).toBe(
      `DigestAuth method .sign()\n.sign() calls send() INFERRED\nFrom ${GRAPH}.`,
    );
    expect((await call('path', { from: 'nonce', to: 'DigestAuth.sign' })).edges).toHaveLength(2);
    expect(await shown('explain', { target: 'send' })).toContain(
      'net/wire.kt:3 send() function\n  <- .sign() calls it INFERRED',
    );
  });

  it('is never overwritten, and ours answers what it cannot', async () => {
    const { call, read } = withGraph();
    expect((await call('build', { force: true })).graphJson).toBe('foreign');
    await expect(call('export', {})).rejects.toThrow('not overwritten');
    expect(read(GRAPH)).toBe(text);
    expect((await call('explain', { target: 'mine' })).node.id).toBe('own.ts#mine');
  });

  it('says which files have changed or gone since', async () => {
    const { harness, root, call, shown } = withGraph();
    harness.write({ 'net/wire.kt': null });
    const later = new Date(Date.now() + 7_200_000);
    utimesSync(join(root, 'auth.kt'), later, later);
    expect((await call('explain', { target: 'send' })).stale).toEqual(['net/wire.kt', 'auth.kt']);
    expect(await shown('query', { text: 'send' })).toContain('changed or went since: net/wire.kt');
  });

  it.each(['{"nodes": [', '[]', 'null', ''])('is named and left alone when it is %j', async (graph) => {
    const { call, read } = withGraph(graph);
    const { files, warnings } = await call('query', { text: 'mine' });
    expect([files, read(GRAPH)]).toEqual([['own.ts'], graph]);
    expect(warnings).toEqual([expect.stringContaining(GRAPH)]);
  });
});
