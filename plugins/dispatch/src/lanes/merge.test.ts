import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Workspace } from '@keelson/workspace';
import { expect, test } from 'vitest';
import { git, scratchFolder, scratchRepo, write } from '#rig/scratch.ts';
import { Merger } from './merge.ts';

const text = (first = 1, last = 9) => `${first}\r\n2\r\n3\r\n4\r\n5\r\n${last}\r\n`;
const workspace = new Workspace(scratchRepo({ text: text(), 'dir/file': 'file', binary: '\0a' }));
const origin = workspace.snapshot();

/** Null deletes, and a number is a mode. */
function treeWith(...changes) {
  for (const [path, change] of changes.flatMap(Object.entries)) {
    if (change === null) rmSync(join(workspace.root, path), { recursive: true });
    else if (typeof change === 'number') chmodSync(join(workspace.root, path), change);
    else write(workspace.root, { [path]: change });
  }
  const tree = workspace.snapshot();
  git(workspace.root, 'clean', '-qfd');
  git(workspace.root, 'checkout', '-q', '.');
  return tree;
}

const merge = (...changes) =>
  new Merger(workspace, scratchFolder()).merge(
    origin,
    changes.map((change, at) => ({ id: `t${at}`, from: origin, to: treeWith(change) })),
  );

test.for([
  ['other lines of one file', { text: text('a') }, { text: text(1, 'b') }, { text: text('a', 'b') }],
  ['the same new file', { 'new :1': 'x' }, { 'new :1': 'x' }, { 'new :1': 'x' }],
  ['a mode and a line', { text: 0o755 }, { text: text('a') }, { text: text('a') }, { text: 0o755 }],
  ['a deletion and an addition', { dir: null }, { 'dir/新': 'x' }, { dir: null }, { 'dir/新': 'x' }],
])('%s merge', ([, first, second, ...both]) => {
  expect(merge(first, second)).toEqual({ tree: treeWith(...both), clashes: [] });
});

test.for([
  ['one line', { text: text('a') }, { text: text('b') }],
  ['a deletion and an edit', { text: null }, { text: text('b') }],
  ['two new files', { new: 'a' }, { new: 'b' }],
  ['a binary file', { binary: '\0b' }, { binary: '\0c' }],
  ['a file and a folder', { new: 'a' }, { 'new/file': 'b' }],
])('%s clash, and the later change is left out whole', ([, first, second]) => {
  expect(merge(first, { ...second, other: 'x' })).toMatchObject({
    tree: treeWith(first),
    clashes: [{ id: 't1', lanes: ['t0'] }],
  });
});
