import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CHECKOUT } from '#rig/keelson.ts';
import { git, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { storePath } from '../store/place.ts';
import { FILES, updated } from './update.cases.ts';

it('builds on threads, at once with others and after a kill, what one thread builds', async () => {
  const module = (at) => [
    `m${at}.ts`,
    `import { f${at >> 1} } from './m${at >> 1}'; export const f${at} = () => f${at >> 1}()`,
  ];
  const root = scratchRepo(Object.fromEntries(Array.from({ length: 300 }, (_, at) => module(at + 1))));
  const env = { PATH: process.env.PATH, HOME: scratchFolder({}) };
  const build = () =>
    spawn(process.execPath, [join(CHECKOUT, 'apps/cli/dist/keelson.cjs'), 'graph', 'build'], {
      cwd: root,
      env,
      stdio: 'ignore',
    });
  const [killed, ...others] = [build(), build(), build()];
  const ends = Promise.all(others.map((child) => once(child, 'exit')));
  await expect.poll(() => existsSync(storePath(root, 'history.json')), { timeout: 60_000 }).toBe(true);
  killed.kill('SIGKILL');
  expect((await ends).map(([status]) => status)).toEqual([0, 0]);
  const { graph, read } = await updated(root);
  expect(read).toBe(0);
  expect(JSON.parse(readFileSync(join(root, 'graphify-out/graph.json'), 'utf8')).links).toHaveLength(
    graph.edges.length,
  );
  expect(graph).toEqual((await updated(root, { force: true })).graph);
}, 180_000);

it('equals a fresh build after any edits, renames, deletions and branch switches', async () => {
  const path = fc.constantFrom('a.ts', 'b.ts', 'b/index.ts', 'd.py', 'tsconfig.json', '.gitignore', '.graphifyignore');
  const text = fc.constantFrom(
    ...Object.values(FILES),
    "export * from 'a'",
    '{"compilerOptions":{"baseUrl":"."}}',
    'b*',
  );
  const commit = (root) => git(root, 'add', '-A') + git(root, 'commit', '-q', '--allow-empty', '-m', 'One step');
  const steps = {
    write: (root, file, content) => write(root, { [file]: content }),
    edit: (root, file, content) => write(root, { [file]: `${content}\n` }),
    delete: (root, file) => rmSync(join(root, file), { force: true }),
    rename: (root, file) => existsSync(join(root, file)) && renameSync(join(root, file), join(root, 'c.ts')),
    stage: (root) => git(root, 'add', '-A'),
    commit,
    undo: (root) => git(root, 'stash', '-qu'),
    switch: (root) => commit(root) + git(root, 'checkout', '-q', '-'),
  };
  const step = fc.tuple(fc.constantFrom(...Object.keys(steps)), path, text);
  const property = fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 8 }), async (taken) => {
    const root = scratchRepo(FILES);
    git(root, 'checkout', '-qb', 'other');
    const results = [];
    for (const [name, file, content] of taken) {
      steps[name](root, file, content);
      results.push(await updated(root));
    }
    rmSync(storePath(root), { recursive: true });
    expect(results.at(-1).graph).toEqual((await updated(root)).graph);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 25) });
}, 300_000);
