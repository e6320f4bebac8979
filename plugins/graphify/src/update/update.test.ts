import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { git, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { hasOwnGraph, storePath } from '../store/place.ts';
import { FILES, updated } from './update.cases.ts';

it('reads only what changed, and leaves git as it was', async () => {
  const root = scratchRepo(FILES);
  const index = readFileSync(join(root, '.git/index'));
  expect((await updated(root)).read).toBe(3);
  write(root, { 'a.ts': FILES['a.ts'], 'c.py': 'import e' });
  expect((await updated(root)).read).toBe(1);
  expect(readFileSync(join(root, '.git/index'))).toEqual(index);
  git(root, 'commit', '-qam', 'Change');
  expect(git(root, 'status', '--porcelain')).toBe('');
  expect((await updated(root)).read).toBe(0);
  expect((await updated(root, { force: true })).read).toBe(3);
});

it('leaves out what is ignored, built, locked, secret or linked', async () => {
  const paths = 'out/a.ts vendor/a.ts keep.old.ts dist/a.js ui/dist/a.js pnpm-lock.yaml .env api.gen.ts ui/a.old.ts';
  const root = scratchRepo({
    '.gitignore': 'out/\n',
    '.graphifyignore': '\uFEFF# note\r\nvendor/\r\n*.old.ts\r\n!keep.old.ts\r\n',
    ...Object.fromEntries(paths.split(' ').map((path) => [path, 'a'])),
  });
  write(root, { 'new.old.ts': '', 'né w\t.ts': '' });
  symlinkSync('api.gen.ts', join(root, 'link.ts'));
  git(root, 'worktree', 'add', '-q', 'nested');
  const expected = ['.gitignore', '.graphifyignore', 'api.gen.ts', 'keep.old.ts', 'né w\t.ts'];
  expect((await updated(root)).files).toEqual(expected);
  write(root, { 'ui/.graphifyignore': '!a.old.ts' });
  expect((await updated(root)).files).toEqual([...expected, 'ui/.graphifyignore', 'ui/a.old.ts']);
});

it('works without git, and reads no binary, minified or huge file', async () => {
  const root = scratchFolder({
    'huge.js': 'a();\n'.repeat(300_000),
    'node_modules/x/index.js': '',
    'packed.js': 'a();'.repeat(5_000),
    'utf16.py': Buffer.from('\uFEFFdef f(): pass', 'utf16le'),
    'video.ts': Buffer.from([0x47, 0, 0xff, 0xfe]),
  });
  const { skipped, graph } = await updated(root);
  expect(skipped).toEqual(['huge', 'minified', undefined, 'binary']);
  expect(graph.nodes.map(({ id }) => id)).toContain('utf16.py#f');
  expect((await updated(root)).read).toBe(0);
});

it('sees an edit that git was told not to look for', async () => {
  const root = scratchRepo(FILES);
  git(root, 'update-index', '--assume-unchanged', 'b.ts');
  await updated(root);
  write(root, { 'b.ts': 'export const z = () => {}' });
  expect((await updated(root)).graph.nodes.map(({ id }) => id)).toContain('b.ts#z');
});

it('goes on from where it was stopped, and has no graph until it is whole', async () => {
  const root = scratchRepo(FILES);
  let asked = 0;
  expect(await updated(root, { shouldStop: () => ++asked > 2 })).toBeUndefined();
  expect(hasOwnGraph(root)).toBe(false);
  write(root, { 'b.ts': 'export const changed = 1' });
  const resumed = await updated(root);
  expect(resumed.read).toBe(2);
  expect(resumed.graph).toEqual((await updated(root, { force: true })).graph);
});

it.each([
  ['manifest', (path) => writeFileSync(path, '{"v":2,"sour')],
  ['manifest', (path) => writeFileSync(path, '{"v":2}')],
  ['history', (path) => writeFileSync(path, 'null')],
  ['.pack', (path) => rmSync(path)],
  ['.pack', (path) => truncateSync(path, 200)],
  ['.pack', (path) => writeFileSync(path, readFileSync(path, 'latin1').replace('{"outline"', '?"outline"'), 'latin1')],
  ['index-', (path) => writeFileSync(path, 'not an index')],
])('builds again over a damaged %s (%#)', async (part, damage) => {
  const root = scratchRepo(FILES);
  const { graph } = await updated(root);
  for (const name of readdirSync(storePath(root)).filter((each) => each.includes(part))) damage(storePath(root, name));
  expect((await updated(root)).graph).toEqual(graph);
});

it('is not misled by an edit in mid-build that is then undone', async () => {
  const root = scratchRepo(FILES);
  const editOnce = () => void (existsSync(join(root, 'x')) || write(root, { x: '', 'b.ts': 'export const other = 1' }));
  await updated(root, { shouldStop: editOnce });
  write(root, { 'b.ts': FILES['b.ts'] });
  expect((await updated(root)).graph.nodes.map(({ id }) => id)).toContain('b.ts#b');
});

it('is right after builds that overlap', async () => {
  const root = scratchRepo(FILES);
  await updated(root);
  const builds = [1, 2, 3].map((count) => {
    write(root, { [`new${count}.ts`]: "import './a'" });
    return updated(root);
  });
  await Promise.all(builds);
  expect((await updated(root)).graph).toEqual((await updated(root, { force: true })).graph);
});

it('knows no commit that HEAD does not descend from', async () => {
  const root = scratchRepo(FILES);
  write(root, { 'c.py': 'import e' });
  git(root, 'commit', '-qam', 'Mend the zebra');
  expect((await updated(root)).graph.history.subjects[0]).toBe(' mend zebra ');
  git(root, 'checkout', '-q', 'HEAD~');
  expect((await updated(root)).graph.history.subjects.join()).not.toContain('zebra');
});
