// Holds the verdict of `keelson check`, with no checks configured, against a project's own CI commands.
// Usage: node tooling/bench/checks-agree.mjs DATA_FOLDER [NAME...]
// The folder holds throwaway checkouts with their dependencies installed, which it resets, and `agreement.json`:
//   {"NAME": {"ci": ["command"], "commits": ["id"], "faults": {"lint": {"path": "text to append"}}}}
import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { git, scratch, writeFiles } from './session.mjs';

const ENTRY = process.env.KEELSON_ENTRY ?? fileURLToPath(new URL('../../apps/cli/dist/keelson.cjs', import.meta.url));
const [data, ...names] = process.argv.slice(2);
const projects = Object.entries(JSON.parse(readFileSync(join(data, 'agreement.json'), 'utf8')));
const { home, remove } = scratch();

const tally = { cases: 0, ciFails: 0, agreed: 0 };
for (const [name, { ci, commits, faults }] of projects.filter(([name]) => names.length === 0 || names.includes(name))) {
  const cwd = resolve(data, name);
  // Proof only tells `verified` from `checked`, and both say that CI would pass.
  writeFiles(cwd, { '.keelson/config.jsonc': '{"plugins": {"proof": false}}', '.git/info/exclude': '.keelson\n' });
  const head = git(cwd, 'rev-parse', 'HEAD').trim();
  const options = { cwd, encoding: 'utf8', env: { ...process.env, KEELSON_HOME: home, CI: '1' }, maxBuffer: 1 << 28 };
  const cases = [
    ...Object.entries(faults).map(([label, edits]) => ({ label, commit: head, base: 'HEAD', edits })),
    ...commits.map((commit) => ({ label: commit, commit, base: 'HEAD~1', edits: {} })),
  ];
  for (const { label, commit, base, edits } of cases) {
    git(cwd, 'checkout', '-qf', '--detach', commit);
    for (const [path, text] of Object.entries(edits)) appendFileSync(join(cwd, path), text);
    const { verdict, reason = '' } = JSON.parse(
      spawnSync(process.execPath, [ENTRY, 'check', '--json', '--base', base], options).stdout,
    );
    const failing = ci.find(
      (command) => spawnSync('bash', ['-c', `PATH="$PWD/node_modules/.bin:$PATH"; ${command}`], options).status !== 0,
    );
    // A real commit may be red for an older reason, but a planted fault must be blamed.
    const agrees = failing
      ? verdict === 'failed' || (verdict === 'partial' && base !== 'HEAD')
      : ['verified', 'checked'].includes(verdict);
    console.log(
      [name, label, agrees ? 'agrees' : 'DIFFERS', failing ?? 'CI passes', verdict, reason.split('\n')[0]].join('\t'),
    );
    Object.assign(tally, {
      cases: tally.cases + 1,
      ciFails: tally.ciFails + Number(!!failing),
      agreed: tally.agreed + Number(agrees),
    });
  }
  git(cwd, 'checkout', '-qf', '--detach', head);
}
remove();
console.log(tally);
