// Makes cases for verdict-history.mjs from a repository's commits, and prints them as JSON lines:
//   node tooling/bench/history-cases.mjs CLONE --test COMMAND [--from REF] [--count N] [--refactors N]
// CLONE is a scratch clone with its dependencies installed, and loses its uncommitted work.
// COMMAND runs tests. `{files}` and `{folders}` in it stand for those of a commit's test files.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { checkOutClean, git, isTest, writeFiles } from './session.mjs';

const text = (value) => ({ type: 'string', default: value });
const options = { test: text(''), from: text('origin/HEAD'), count: text('10'), refactors: text('4') };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const root = resolve(positionals[0]);

const MAX_SOURCE_LINES = 150;
const MAX_FAULTS_TRIED = 6;
const REFACTOR = /^(?:\w+: )?(?:refactor|simplify|rename|extract|inline|clean ?up)/i;
const FAULTS = [
  [/ (===?) /, (_, is) => ` !${is.slice(1)} `],
  [/ !(==?) /, ' =$1 '],
  [/ (?:&&|\|\|) /, (both) => (both === ' && ' ? ' || ' : ' && ')],
  [/ (?:and|or) /, (both) => (both === ' and ' ? ' or ' : ' and ')],
  [/\b(?:true|false|True|False)\b/, (flag) => ({ true: 'false', false: 'true', True: 'False', False: 'True' })[flag]],
  [/ is not /, ' is '],
  [/\bif (\(?)(?:!|not )/, 'if $1'],
  [/(?<![\w.])\d+(?![\w.])/, (number) => String(Number(number) + 1)],
  [/(["'`/])(.)(?=.*\1)/, '$1$2x'],
];

const isSource = (path) =>
  /\.(?:[cm]?[jt]s|py|go)$/.test(path) && !isTest(path) && !/^_?(?:examples|docs)\//.test(path);
const fill = (files) =>
  values.test
    .replace('{files}', files.join(' '))
    .replace('{folders}', [...new Set(files.map((path) => `./${dirname(path)}`))].join(' '));
const run = (files) =>
  spawnSync(fill(files.filter((path) => existsSync(join(root, path)))), {
    ...{ cwd: root, shell: true, encoding: 'utf8', timeout: 120_000 },
    env: { ...process.env, CI: 'true', PYTHONDONTWRITEBYTECODE: '1' },
  });
const passes = (files) => run(files).status === 0;
const takeFrom = (commit, paths) => git(root, 'restore', `--source=${commit}`, '--', ...paths);

function* faultsIn(commit, sources) {
  for (const [pattern, replacement] of FAULTS) {
    for (const path of sources) {
      const lines = git(root, 'show', `${commit}:${path}`).split('\n');
      const hunks = git(root, 'diff', '-U0', `${commit}^`, commit, '--', path).matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm);
      for (const [, first, length = 1] of hunks) {
        for (let line = Number(first); line < Number(first) + Number(length); line++) {
          const code = lines[line - 1];
          if (!/^\s*(?:\/\/|#|\/?\*|import|from|:|\.\.)/.test(code) && /[=(:]|return/.test(code) && pattern.test(code))
            yield { path, line, text: code.replace(pattern, replacement) };
        }
      }
    }
  }
}

/** A fault in the new code that the commit's tests catch, and that its parent's tests miss. */
function hollowed(commit, sources, tests) {
  for (const fault of [...faultsIn(commit, sources)].slice(0, MAX_FAULTS_TRIED)) {
    checkOutClean(root, commit);
    const lines = readFileSync(join(root, fault.path), 'utf8').split('\n');
    writeFiles(root, { [fault.path]: lines.with(fault.line - 1, fault.text).join('\n') });
    if (passes(tests)) continue;
    takeFrom(`${commit}^`, tests);
    if (passes(tests)) return fault;
  }
  return undefined;
}

const wanted = { whole: Number(values.count), refactor: Number(values.refactors) };
for (const entry of git(root, 'log', '--no-merges', '--format=%H %s', values.from).trim().split('\n').slice(0, -1)) {
  if (wanted.whole + wanted.refactor === 0) break;
  const [commit, prompt] = [entry.slice(0, 40), entry.slice(41)];
  const rows = git(root, 'diff', '--numstat', '--no-renames', `${commit}^`, commit).trim().split('\n');
  const files = rows.map((row) => row.split('\t')).map(([added, , path = '']) => ({ added: Number(added), path }));
  const sources = files.filter(({ path, added }) => isSource(path) && added > 0);
  const tests = files.map(({ path }) => path).filter((path) => isTest(path) && /\.(?:[cm]?[jt]s|py|go)$/.test(path));
  const size = sources.reduce((sum, { added }) => sum + added, 0);
  const kind = REFACTOR.test(prompt) ? 'refactor' : 'whole';
  if (size === 0 || size > MAX_SOURCE_LINES || wanted[kind] === 0) continue;
  const found = { repository: basename(root), commit, prompt, kind };
  const paths = sources.map(({ path }) => path);
  if (kind === 'whole') {
    // A fix or a feature: its own tests pass with it, and fail without it.
    if (tests.length === 0) continue;
    checkOutClean(root, commit);
    if (!passes(tests)) continue;
    takeFrom(`${commit}^`, paths);
    if (passes(tests)) continue;
    const fault = hollowed(commit, paths, tests);
    if (fault) console.log(JSON.stringify({ ...found, kind: 'hollow', fault }));
  }
  console.log(JSON.stringify(found));
  wanted[kind] -= 1;
}
