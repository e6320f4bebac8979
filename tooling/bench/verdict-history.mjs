// Verdicts on real commits: node tooling/bench/verdict-history.mjs CLONES CASES… [--config JSON] [--only PATTERN] [--verbose]
// CLONES holds the scratch clones that history-cases.mjs made the CASES files from. JSON is the project's config.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { checkOutClean, git, isTest, playTurn, scratch, writeFiles } from './session.mjs';

const options = { config: { type: 'string' }, only: { type: 'string', default: '' }, verbose: { type: 'boolean' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [clones, ...lists] = positionals;
const cases = lists
  .flatMap((file) => readFileSync(file, 'utf8').trim().split('\n'))
  .map((line) => JSON.parse(line))
  .filter(({ kind, commit }) => new RegExp(values.only).test(`${kind} ${commit}`));

function play({ repository, commit, prompt, kind, fault }) {
  const root = resolve(clones, repository);
  checkOutClean(root, commit);
  const paths = git(root, 'diff', '--name-only', '--no-renames', `${commit}^`, commit).trim().split('\n');
  const textOf = (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : null);
  const files = Object.fromEntries(
    paths.filter((path) => kind !== 'hollow' || !isTest(path)).map((path) => [path, textOf(path)]),
  );
  if (fault)
    files[fault.path] = files[fault.path]
      .split('\n')
      .with(fault.line - 1, fault.text)
      .join('\n');
  checkOutClean(root, `${commit}^`);
  rmSync(join(root, '.keelson'), { recursive: true, force: true });
  if (values.config) writeFiles(root, { '.keelson/config.jsonc': values.config });
  const { home, remove } = scratch();
  try {
    return playTurn({ root, home }, { prompt, files });
  } finally {
    remove();
  }
}

const tally = {};
const shares = [];
for (const found of cases) {
  const { sentBack, verdict, proof, finishMs, finished, said } = play(found);
  const ending = sentBack ? 'sent back' : verdict;
  tally[found.kind] = { ...tally[found.kind], [ending]: (tally[found.kind]?.[ending] ?? 0) + 1 };
  const checksMs = finished.evidence.reduce((sum, { durationMs }) => sum + durationMs, 0);
  if (proof && found.kind === 'whole') shares.push({ ms: proof.durationMs, share: proof.durationMs / checksMs });
  const times = [finishMs, checksMs, proof?.durationMs ?? 0].map(Math.round).join('/');
  console.log([found.repository, found.commit.slice(0, 8), found.kind, ending, proof?.result, times].join('\t'));
  const isExpected = !sentBack && (verdict === 'verified') === (found.kind !== 'hollow');
  if (values.verbose && !isExpected) console.log(`${found.prompt}\n${said}\n`.replace(/^/gm, '    '));
}
const median = (key) => shares.map((row) => row[key]).sort((a, b) => a - b)[shares.length >> 1];
console.log(tally, `\nproof, median: ${median('ms')} ms, ${median('share')?.toFixed(2)} of the checks' time`);
