import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Workspace } from '@keelson/workspace';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { git, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { refresh } from './refresh.ts';
import { hasGraph } from './store.ts';

const FILES = { 'a.ts': "import { b } from './b'; b()", 'b.ts': 'export const b = () => {}', 'c.py': 'import d' };
const SOURCES = '.keelson/cache/graph-v1/sources.json';

const indexOf = (root, limits) => refresh(new Workspace(root), limits);
const pathsOf = ({ sources }) => sources.map(({ path }) => path);

it('reads only what changed, and leaves git status clean', async () => {
  const root = scratchRepo(FILES);
  expect((await indexOf(root)).read).toBe(3);
  expect(git(root, 'status', '--porcelain')).toBe('');
  write(root, { 'a.ts': FILES['a.ts'], 'c.py': 'import e' });
  expect((await indexOf(root)).read).toBe(1);
  expect((await indexOf(root, { force: true })).read).toBe(3);
});

it('leaves out what is ignored, built, locked or secret', async () => {
  const root = scratchRepo({
    '.gitignore': 'out/\n',
    '.graphifyignore': '\uFEFF# note\r\nvendor/\r\n*.old.ts\r\n!keep.old.ts\r\n',
    ...Object.fromEntries(
      'out/a.ts vendor/a.ts keep.old.ts dist/a.js pnpm-lock.yaml .env api.gen.ts'.split(' ').map((path) => [path, 'a']),
    ),
  });
  write(root, { 'new.old.ts': '', 'né w\t.ts': '' });
  git(root, 'worktree', 'add', '-q', 'nested');
  const expected = ['.gitignore', '.graphifyignore', 'api.gen.ts', 'keep.old.ts', 'né w\t.ts'];
  expect(pathsOf(await indexOf(root))).toEqual(expected);
});

it('works without git, and reads no binary, minified or huge file', async () => {
  const root = scratchFolder({
    'huge.js': 'a();\n'.repeat(300_000),
    'node_modules/x/index.js': '',
    'packed.js': 'a();'.repeat(5_000),
    'utf16.py': Buffer.from('\uFEFFdef f(): pass', 'utf16le'),
    'video.ts': Buffer.from([0x47, 0, 0xff, 0xfe]),
  });
  const { sources } = await indexOf(root);
  const outcomes = sources.map(({ skipped, outline }) => skipped ?? outline.definitions[0].name);
  expect(outcomes).toEqual(['huge', 'minified', 'f', 'binary']);
});

it('goes on from where it was stopped, and has no graph until it is whole', async () => {
  const root = scratchRepo(FILES);
  let asked = 0;
  expect(await indexOf(root, { shouldStop: () => ++asked > 3 })).toBeUndefined();
  expect(hasGraph(root)).toBe(false);
  expect((await indexOf(root)).read).toBe(1);
  expect(hasGraph(root)).toBe(true);
});

it.each(['{"v":1,"sour', '{"v":2,"sources":[]}', '{"v":1}', 'null'])('builds again over the index %s', async (text) => {
  const root = scratchRepo(FILES);
  await indexOf(root);
  write(root, { [SOURCES]: text, 'd.py': '' });
  expect((await indexOf(root)).read).toBe(4);
});

it('is not misled by an edit, or by another build, in mid-build', async () => {
  const root = scratchRepo(FILES);
  const first = indexOf(root);
  write(root, { 'b.ts': 'export const renamed = 1' });
  const [early, late] = await Promise.all([first, indexOf(root)]);
  expect([early, late].map(({ graph }) => graph().nodes.has('b.ts#b'))).toEqual([true, false]);
  expect((await indexOf(root)).graph()).toEqual(late.graph());
});

it('stores after any edits what a fresh build stores', async () => {
  const path = fc.constantFrom('a.ts', 'b.ts', 'b/index.ts', 'd.py', 'tsconfig.json');
  const content = fc.constantFrom(
    null,
    ...Object.values(FILES),
    "export * from 'a'",
    '{"compilerOptions":{"baseUrl":"."}}',
  );
  const stored = (root) =>
    ['sources', 'summary'].map((name) => readFileSync(join(root, SOURCES.replace('sources', name)), 'utf8'));
  const property = fc.asyncProperty(
    fc.array(fc.tuple(path, content), { minLength: 2, maxLength: 6 }),
    async (edits) => {
      const root = scratchRepo(FILES);
      for (const [file, text] of edits) {
        if (text === null) rmSync(join(root, file), { force: true });
        else write(root, { [file]: text });
        await indexOf(root);
      }
      const updated = stored(root);
      await indexOf(root, { force: true });
      expect(updated).toEqual(stored(root));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 15 });
});
