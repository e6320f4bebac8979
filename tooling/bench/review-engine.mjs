// Review's own code, bundled from source, over a repository that is only ever read.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

export const scratch = mkdtempSync(join(tmpdir(), 'keelson-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const syntax = new URL('../../packages/syntax/package.json', import.meta.url);
const outfile = join(scratch, 'review.cjs');
await build({
  stdin: {
    contents: "export * from './review-diff.ts'; export * from './diff/load.ts'; export * from '@keelson/workspace';",
    resolveDir: fileURLToPath(new URL('../../plugins/review/src', import.meta.url)),
  },
  outfile,
  bundle: true,
  platform: 'node',
  conditions: ['keelson-source'],
  mainFields: ['module', 'main'],
  supported: { 'dynamic-import': false },
  alias: { 'web-tree-sitter': createRequire(syntax).resolve('web-tree-sitter') },
  external: [createRequire(syntax).resolve('web-tree-sitter')],
  define: { 'import.meta.url': JSON.stringify(syntax.href) },
  logLevel: 'error',
});
export const { reviewDiff, loadEdits, surroundingsOf, Workspace } = createRequire(import.meta.url)(outfile);

export const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 }).trimEnd();

/** A clone that borrows the repository's objects and has no files. */
export function open(repository) {
  const root = mkdtempSync(join(scratch, 'clone-'));
  git(scratch, 'clone', '--quiet', '--shared', '--no-checkout', resolve(repository), root);
  return new Workspace(root);
}

/** What reached the main branch, newest first. A merge counts as one change, unless `single`. Bots' version bumps would flatter. */
export function merged({ root }, count, single = false) {
  const rows = git(
    root,
    'log',
    single ? '--no-merges' : '--first-parent',
    `-${count * 10}`,
    '--format=%H%x09%P%x09%an%x09%s',
  ).split('\n');
  return rows
    .map((row) => row.split('\t'))
    .filter(([, parents, author, subject]) => parents && !/\[bot]|dependabot/.test(author + subject))
    .slice(0, count)
    .map(([commit, parents, , subject]) => ({ commit, parent: parents.split(' ')[0], subject }));
}

export const editsOf = (workspace, { parent, commit }) => loadEdits(workspace, workspace.changes(parent, commit)).edits;

/** A rule that throws would look like one that found nothing. */
export async function findingsOf(workspace, edits, base, changes) {
  const { findings, failures } = await reviewDiff(edits, surroundingsOf(workspace, base, changes));
  if (failures.length > 0) throw new Error(`on top of ${base}: ${JSON.stringify(failures)}`);
  return findings;
}
