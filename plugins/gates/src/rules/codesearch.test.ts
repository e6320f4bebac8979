import { resolve } from 'node:path';
import { Graph } from '@keelson/contracts/graphify';
import { provide, textOf } from '@keelson/plugin-kit';
import { Harness } from '@keelson/plugin-kit/testing';
import { expect, onTestFinished, test } from 'vitest';
import gates from '../index.ts';

const graph = { name: 'graph', services: [provide(Graph, () => ({ neighbours() {}, search() {} }))] };
const strict = { project: { mode: 'strict' } };

async function decisionOn({ tool = 'Grep', path, plugins = [graph], ...setup }) {
  const harness = new Harness([gates, ...plugins], { files: { '.gitignore': 'build/\n', 'src/a.js': '' }, ...setup });
  onTestFinished(() => harness.dispose());
  await harness.play([{ prompt: 'Find it' }]);
  const cwd = harness.project.root;
  const call = { id: '1', tool, kind: 'search', paths: [], searched: path && resolve(cwd, path) };
  const { outcome } = await harness.handle({ host: 'test', session: 'session', cwd, type: 'tool.before', call });
  const objection = (await harness.run()).entries().find(({ type }) => type === 'objection');
  return outcome === 'pass' ? outcome : textOf(objection.block.repairAction);
}

test.for([
  ['Grep in strict mode', strict, /keelson codesearch "/],
  ['Glob in strict mode', { ...strict, tool: 'Glob', path: 'src' }, /keelson codesearch --path/],
  ['the rule on alone', { options: { gates: { strict: { codesearchOnly: true } } } }, /keelson codesearch/],
  ['balanced mode', {}, /^pass$/],
  ['a web search', { ...strict, tool: 'WebSearch' }, /^pass$/],
  ['a folder outside the project', { ...strict, path: '..' }, /^pass$/],
  ['an ignored folder', { ...strict, path: 'build/out' }, /^pass$/],
  ['a project without the graph', { ...strict, plugins: [] }, /^pass$/],
])('%s', async ([, row, expected]) => {
  expect(await decisionOn(row)).toMatch(expected);
});
