import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { git, scratchFolder } from '#rig/scratch.ts';
import { projectRoot } from '../src/root.ts';

test('a project is its work tree, and an empty .git above a folder makes none', () => {
  const top = scratchFolder({ 'app/src/a.js': '' });
  mkdirSync(join(top, '.git'));
  expect(projectRoot(join(top, 'app'))).toBe(join(top, 'app'));
  git(join(top, 'app'), 'init', '-q');
  mkdirSync(join(top, 'app/src/.git'));
  expect(projectRoot(join(top, 'app/src'))).toBe(join(top, 'app'));
});
