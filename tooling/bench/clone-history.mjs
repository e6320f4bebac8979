// What the clone plugin says of real commits, nearly all of which passed their CI. Read each finding that it prints.
// Usage: node tooling/bench/clone-history.mjs DATA_FOLDER [COMMITS_EACH]
// The folder holds throwaway checkouts. Only history is read, so the rules about files on disk have nothing to see.
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { git } from './session.mjs';

const [data, each = '10'] = process.argv.slice(2);
// The grammars are found from the folder of the package that loads them.
const scratch = mkdtempSync(fileURLToPath(new URL('../../packages/syntax/node_modules/.bench-', import.meta.url)));
buildSync({
  stdin: {
    contents: `export { inspect } from './inspect.ts'; export { Workspace } from '@keelson/workspace';
      export { textOf } from '@keelson/plugin-kit';`,
    resolveDir: fileURLToPath(new URL('../../plugins/clone/src', import.meta.url)),
  },
  ...{ bundle: true, platform: 'node', format: 'esm', conditions: ['keelson-source'], mainFields: ['module', 'main'] },
  banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
  external: ['web-tree-sitter'],
  outfile: join(scratch, 'inspect.mjs'),
  logLevel: 'error',
});
const { inspect, textOf, Workspace } = await import(pathToFileURL(join(scratch, 'inspect.mjs')));

const total = { repositories: 0, commits: 0, sentBack: 0 };
for (const name of readdirSync(data).filter((entry) => existsSync(join(data, entry, '.git')))) {
  const workspace = new Workspace(resolve(data, name));
  Object.defineProperty(workspace, 'head', { value: undefined });
  const commits = git(workspace.root, 'log', '--no-merges', '--min-parents=1', '--format=%H', `-${each}`).split('\n');
  for (const commit of commits.filter(Boolean)) {
    const base = workspace.treeOf(`${commit}~1`);
    const changes = workspace.changes(base, workspace.treeOf(commit));
    const run = {
      folder: scratch,
      state: { base, touched: [], openedAt: new Date().toISOString() },
      changes: () => changes,
      packet: () => undefined,
    };
    const findings = await inspect({ workspace, run });
    for (const { file, message } of findings) console.log(name, commit.slice(0, 8), file, textOf(message));
    total.commits++;
    total.sentBack += Number(findings.length > 0);
  }
  total.repositories++;
}
rmSync(scratch, { recursive: true });
console.log(total);
