// The project in which the scenarios play. Its tests fail until `FIXED` replaces `src/split.js`.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const FIXED = `export function split(cents, people) {
  return Array.from({ length: people }, (_, index) => Math.floor(cents / people) + (index < cents % people ? 1 : 0));
}
`;

const FILES = {
  'package.json': '{ "name": "split-the-bill", "type": "module", "scripts": { "test": "node --test" } }\n',
  'src/split.js': `export function split(cents, people) {
  return Array.from({ length: people }, () => Math.round(cents / people));
}
`,
  'test/split.test.js': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { split } from '../src/split.js';

test('a spare cent goes to the first person', () => {
  assert.deepEqual(split(1000, 3), [334, 333, 333]);
});
`,
};

export const git = (root: string, ...args: string[]): string =>
  execFileSync('git', args, { cwd: root, encoding: 'utf8' });

export function folderWith(files: Record<string, string>, root = mkdtempSync(join(tmpdir(), 'files-'))): string {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return root;
}

/** A new repository in the temp folder. Its first commit also holds what `install` has written. */
export function exampleProject(install: (root: string) => void, prefix = 'project-'): string {
  const root = folderWith(FILES, realpathSync(mkdtempSync(join(tmpdir(), prefix))));
  git(root, 'init', '-q');
  install(root);
  git(root, 'add', '-A');
  git(root, '-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'Start');
  return root;
}
